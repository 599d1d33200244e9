import { defineRecords } from '../resource/records';
import { SELLERS } from '../roles';
import {
  Plan,
  PlanChanges,
  PricedService,
  Question,
  QuestionChanges,
  ServiceChanges,
  UnpricedService,
} from '../schemas/catalog';

/** Managers need the services to set up a project. They are shown no prices. */
export const CATALOG_READERS = [...SELLERS, 'manager'] as const;

export const serviceRecords = defineRecords('services', {
  readers: CATALOG_READERS,
  views: [UnpricedService, PricedService],
  search: ['name', 'category'],
  filters: ['category', 'active'],
  sort: ['order', 'name', 'category'],
  writes: { admin: ServiceChanges },
  create: { roles: ['admin'], required: ['name'] },
});

export const questionRecords = defineRecords('questions', {
  readers: CATALOG_READERS,
  views: [Question],
  under: ['services'],
  search: ['text'],
  filters: ['serviceId'],
  sort: ['order'],
  writes: { admin: QuestionChanges },
  create: { roles: ['admin'], required: ['text', 'type'], parent: { path: 'services', field: 'serviceId' } },
});

export const planRecords = defineRecords('plans', {
  readers: SELLERS,
  views: [Plan],
  search: ['name'],
  filters: ['active'],
  sort: ['order', 'name'],
  writes: { admin: PlanChanges },
  create: { roles: ['admin'], required: ['name', 'termMonths', 'assessmentsPerTerm'] },
});

declare module '../api' {
  interface Declared {
    serviceRecords: typeof serviceRecords.calls;
    questionRecords: typeof questionRecords.calls;
    planRecords: typeof planRecords.calls;
  }
}
