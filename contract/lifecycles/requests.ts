import { defineLifecycle } from '../lifecycle';
import { SELLERS } from '../roles';
import { labelsOf } from '../text';

/** `quoted` and `scheduled` follow from its quote or its round, so it is `open` again if that goes. */
export const REQUEST_STATUSES = ['invited', 'open', 'quoted', 'scheduled', 'declined', 'withdrawn'] as const;
export type RequestStatus = (typeof REQUEST_STATUSES)[number];
export const REQUEST_STATUS_LABELS = { ...labelsOf(REQUEST_STATUSES), invited: 'Awaiting answers' };

export const requestLifecycle = defineLifecycle('request', REQUEST_STATUSES, {
  quote: { from: ['open'], who: SELLERS, done: 'quoted' },
  passOn: { from: ['open'], who: ['manager'], done: 'passed to the seller' },
  decline: { from: ['open'], to: 'declined', who: [...SELLERS, 'manager'], done: 'declined' },
  withdraw: { from: ['open'], to: 'withdrawn', who: ['customer-admin'], done: 'withdrawn' },
  revoke: { from: ['invited'], to: 'withdrawn', who: SELLERS, done: 'revoked' },
});
export type RequestMove = keyof typeof requestLifecycle.moves;
