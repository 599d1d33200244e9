import { defineRecords } from '../resource/records';
import { TEAM } from '../roles';
import { Id } from '../schemas/common';
import { Observation, Scan } from '../schemas/scans';

export const scanRecords = defineRecords('scans', {
  readers: TEAM,
  views: [Scan],
  search: ['name', 'customer', 'project'],
  filters: ['projectId', 'customerId', 'status', 'format'],
  namedFilters: { assetId: Id },
  sort: ['-createdAt', 'name', 'project', 'status'],
});

export const observationRecords = defineRecords('observations', {
  readers: TEAM,
  views: [Observation],
  under: ['scans'],
  only: 'nested lists',
  search: ['title', 'host', 'place', 'ruleId'],
  filters: ['severity', 'status', 'change', 'ruleId', 'host', 'inScope'],
  sort: ['-severity', 'title', 'host', 'status'],
});

declare module '../api' {
  interface Declared {
    scanRecords: typeof scanRecords.calls;
    observationRecords: typeof observationRecords.calls;
  }
}
