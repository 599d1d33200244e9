import { t } from '../i18n';
import { defineLifecycle } from '../lifecycle';
import { SELLERS } from '../roles';
import { labelsOf } from '../words/values';

export const QUOTE_STATUSES = [
  'draft',
  'sent',
  'accepted',
  'declined',
  'expired',
  'superseded',
  'withdrawn',
  'converted',
] as const;
export type QuoteStatus = (typeof QUOTE_STATUSES)[number];
export const QUOTE_STATUS_LABELS = labelsOf(QUOTE_STATUSES);

export const quoteLifecycle = defineLifecycle('quote', QUOTE_STATUSES, () => ({
  edit: { from: ['draft'], who: SELLERS, done: t('changed::move') },
  delete: { from: ['draft'], who: SELLERS, done: t('deleted::move') },
  duplicate: { from: QUOTE_STATUSES, who: SELLERS, done: t('duplicated::move') },
  send: { from: ['draft'], to: 'sent', who: SELLERS, done: t('sent::move') },
  accept: { from: ['sent'], to: 'accepted', who: ['customer-admin', ...SELLERS], done: t('accepted::move') },
  decline: { from: ['sent'], to: 'declined', who: ['customer-admin', ...SELLERS], done: t('declined::move') },
  askChange: { from: ['sent'], who: ['customer-admin'], done: t('asked about::move') },
  mailLink: { from: ['sent'], who: SELLERS, done: t('mailed for signing::move') },
  expire: { from: ['sent'], to: 'expired', who: [], done: t('expired::move') },
  revise: { from: ['sent', 'declined', 'expired'], to: 'superseded', who: SELLERS, done: t('revised::move') },
  withdraw: { from: ['sent', 'accepted'], to: 'withdrawn', who: SELLERS, done: t('withdrawn::move') },
  convert: { from: ['accepted'], to: 'converted', who: ['sales', 'vendor-admin'], done: t('converted::move') },
}));
