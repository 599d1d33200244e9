import { FIXERS } from '../lifecycles/findings';
import { defineRecords } from '../resource/records';
import { Retest } from '../schemas/remediation';

export const retestRecords = defineRecords('retests', {
  readers: FIXERS,
  views: [Retest],
  only: 'lists',
  search: ['finding', 'project', 'customer'],
  filters: ['status', 'findingId', 'projectId', 'engineerId', 'overdue'],
  sort: ['dueOn', 'finding', 'severity', 'engineer', 'status'],
});

declare module '../api' {
  interface Declared {
    retestRecords: typeof retestRecords.calls;
  }
}
