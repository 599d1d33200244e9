import { t } from '../i18n';
import { defineLifecycle } from '../lifecycle';
import { SELLERS } from '../roles';
import { labelsOf } from '../words/values';

export const SUBSCRIPTION_STATUSES = ['active', 'expired', 'cancelled'] as const;
export const SUBSCRIPTION_STATUS_LABELS = labelsOf(SUBSCRIPTION_STATUSES);

/** Days before the end of a term on which its reminders go out, earliest first. */
export const REMINDER_DAYS = [60, 30] as const;

export const subscriptionLifecycle = defineLifecycle('subscription', SUBSCRIPTION_STATUSES, () => ({
  change: { from: ['active'], who: SELLERS, done: t('changed::move') },
  renew: { from: ['active', 'expired'], who: SELLERS, done: t('renewed::move') },
  cancel: { from: ['active'], to: 'cancelled', who: ['sales'], done: t('cancelled::move') },
}));
