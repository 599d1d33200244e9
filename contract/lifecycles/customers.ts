import { t } from '../i18n';
import { defineLifecycle } from '../lifecycle';
import { labelsOf } from '../words/values';

export const CUSTOMER_STATUSES = ['prospect', 'live', 'archived'] as const;
export const CUSTOMER_STATUS_LABELS = labelsOf(CUSTOMER_STATUSES);

export const customerLifecycle = defineLifecycle('customer', CUSTOMER_STATUSES, () => ({
  makeLive: { from: ['prospect'], to: 'live', who: ['sales'], done: t('made live::move') },
  archive: { from: ['prospect', 'live'], to: 'archived', who: ['sales'], done: t('archived::move') },
  /** To `prospect` or to `live`, as the caller says. */
  restore: { from: ['archived'], who: ['sales'], done: t('made a prospect again::move') },
  move: { from: ['prospect', 'live', 'archived'], who: ['sales'], done: t('moved::move') },
}));
