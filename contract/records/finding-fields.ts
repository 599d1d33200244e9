import { defineRecords } from '../resource/records';
import { ROLES } from '../roles';
import { FieldChanges, FindingField } from '../schemas/finding-fields';

export const fieldRecords = defineRecords('findingfields', {
  readers: ROLES.filter((role) => role !== 'sales'),
  views: [FindingField],
  filters: ['key', 'type', 'builtIn', 'internal', 'retired'],
  sort: ['order', 'label'],
  writes: { admin: FieldChanges },
  create: { roles: ['admin'], required: ['key', 'label', 'type'] },
});

declare module '../api' {
  interface Declared {
    fieldRecords: typeof fieldRecords.calls;
  }
}
