import { defineRecords } from '../resource/records';
import { ROLES } from '../roles';
import { InboxAlert } from '../schemas/alerts';

export const alertRecords = defineRecords('alerts', {
  readers: ROLES,
  views: [InboxAlert],
  only: 'lists',
  search: ['finding', 'project'],
  filters: ['read', 'kind'],
  sort: ['-createdAt'],
});

declare module '../api' {
  interface Declared {
    alertRecords: typeof alertRecords.calls;
  }
}
