import { FIXERS } from '../lifecycles/findings';
import { defineRecords } from '../resource/records';
import { ROLES } from '../roles';
import { FurtherDocument, Report, StaffReport } from '../schemas/files';

export const reportRecords = defineRecords('reports', {
  readers: ROLES.filter((role) => role !== 'sales'),
  views: [Report, StaffReport],
  under: ['assessments'],
  only: 'nested lists',
  search: ['name'],
  filters: ['kind', 'format', 'status', 'superseded'],
  sort: ['-createdAt', 'name'],
});

export const documentRecords = defineRecords('documents', {
  readers: FIXERS,
  views: [FurtherDocument],
  under: ['assessments'],
  only: 'nested lists',
  search: ['name'],
  filters: ['variant', 'format', 'status'],
  sort: ['-createdAt', 'name'],
});

declare module '../api' {
  interface Declared {
    reportRecords: typeof reportRecords.calls;
    documentRecords: typeof documentRecords.calls;
  }
}
