import { defineRecords } from '../resource/records';
import { ROLES } from '../roles';
import { SavedView } from '../schemas/lists';

export const viewRecords = defineRecords('views', {
  readers: ROLES,
  views: [SavedView],
  only: 'lists',
  filters: ['list'],
  sort: ['name'],
});

declare module '../api' {
  interface Declared {
    viewRecords: typeof viewRecords.calls;
  }
}
