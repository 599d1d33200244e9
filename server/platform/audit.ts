import { bigint, index, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { recordColumns } from './database/columns';

/** Append-only, by a trigger. It holds ids and field names, never values, and outlives what it names. */
export const auditEntries = pgTable(
  'audit_entries',
  {
    ...recordColumns(),
    sequence: bigint({ mode: 'number' }).generatedAlwaysAsIdentity(),
    actorId: uuid(),
    /** `noun.what-happened`, such as `quote.sent`. */
    action: text().notNull(),
    recordId: uuid(),
    customerId: uuid(),
    fields: text().array().notNull(),
    ip: text(),
  },
  (table) => [index().on(table.recordId), index().on(table.customerId), index().on(table.createdAt)],
);
