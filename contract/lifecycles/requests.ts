import { localized, t } from '../i18n';
import { defineLifecycle } from '../lifecycle';
import { SELLERS } from '../roles';
import { labelsOf } from '../words/values';

/** `quoted` and `scheduled` follow from its quote or its round, so it is `open` again if that goes. */
export const REQUEST_STATUSES = ['invited', 'open', 'quoted', 'scheduled', 'declined', 'withdrawn'] as const;
export type RequestStatus = (typeof REQUEST_STATUSES)[number];
export const REQUEST_STATUS_LABELS = localized(() => ({
  ...labelsOf(REQUEST_STATUSES),
  invited: t('Awaiting answers'),
}));

export const requestLifecycle = defineLifecycle('request', REQUEST_STATUSES, () => ({
  quote: { from: ['open'], who: SELLERS, done: t('quoted::move') },
  passOn: { from: ['open'], who: ['manager'], done: t('passed to the seller::move') },
  decline: { from: ['open'], to: 'declined', who: [...SELLERS, 'manager'], done: t('declined::move') },
  withdraw: { from: ['open'], to: 'withdrawn', who: ['customer-admin'], done: t('withdrawn::move') },
  revoke: { from: ['invited'], to: 'withdrawn', who: SELLERS, done: t('revoked::move') },
}));
export type RequestMove = keyof typeof requestLifecycle.moves;
