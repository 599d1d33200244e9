import { defineRecords } from '../resource/records';
import { SELLERS } from '../roles';
import { Clause, ClauseChanges } from '../schemas/clauses';

export const clauseRecords = defineRecords('clauses', {
  readers: SELLERS,
  views: [Clause],
  under: ['vendors'],
  filters: ['kind', 'active', 'vendorId'],
  sort: ['name', 'kind'],
  writes: { sales: ClauseChanges, 'vendor-admin': ClauseChanges },
  create: { roles: ['sales', 'vendor-admin'], required: ['name', 'kind', 'text'] },
});

declare module '../api' {
  interface Declared {
    clauseRecords: typeof clauseRecords.calls;
  }
}
