import { defineLifecycle } from '../lifecycle';
import { labelsOf } from '../text';

export const CUSTOMER_STATUSES = ['prospect', 'live', 'archived'] as const;
export const CUSTOMER_STATUS_LABELS = labelsOf(CUSTOMER_STATUSES);

export const customerLifecycle = defineLifecycle('customer', CUSTOMER_STATUSES, {
  makeLive: { from: ['prospect'], to: 'live', who: ['sales'], done: 'made live' },
  archive: { from: ['prospect', 'live'], to: 'archived', who: ['sales'], done: 'archived' },
  /** To `prospect` or to `live`, as the caller says. */
  restore: { from: ['archived'], who: ['sales'], done: 'made a prospect again' },
  move: { from: ['prospect', 'live', 'archived'], who: ['sales'], done: 'moved' },
});
