import { defineLifecycle } from '../lifecycle';
import { SELLERS } from '../roles';
import { labelsOf } from '../text';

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

export const quoteLifecycle = defineLifecycle('quote', QUOTE_STATUSES, {
  edit: { from: ['draft'], who: SELLERS, done: 'changed' },
  delete: { from: ['draft'], who: SELLERS, done: 'deleted' },
  duplicate: { from: QUOTE_STATUSES, who: SELLERS, done: 'duplicated' },
  send: { from: ['draft'], to: 'sent', who: SELLERS, done: 'sent' },
  accept: { from: ['sent'], to: 'accepted', who: ['customer-admin', ...SELLERS], done: 'accepted' },
  decline: { from: ['sent'], to: 'declined', who: ['customer-admin', ...SELLERS], done: 'declined' },
  askChange: { from: ['sent'], who: ['customer-admin'], done: 'asked about' },
  mailLink: { from: ['sent'], who: SELLERS, done: 'mailed for signing' },
  expire: { from: ['sent'], to: 'expired', who: [], done: 'expired' },
  revise: { from: ['sent', 'declined', 'expired'], to: 'superseded', who: SELLERS, done: 'revised' },
  withdraw: { from: ['sent', 'accepted'], to: 'withdrawn', who: SELLERS, done: 'withdrawn' },
  convert: { from: ['accepted'], to: 'converted', who: ['sales', 'vendor-admin'], done: 'converted' },
});
