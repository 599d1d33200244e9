import { defineLifecycle } from '../lifecycle';
import { TEAM } from '../roles';

export const STATUS_UPDATE_STATES = ['open', 'ended'] as const;

export const statusUpdateLifecycle = defineLifecycle('status update', STATUS_UPDATE_STATES, {
  edit: { from: ['open'], who: TEAM, done: 'changed' },
  delete: { from: ['open'], who: TEAM, done: 'deleted' },
  end: { from: ['open'], to: 'ended', who: TEAM, done: 'ended again' },
});
