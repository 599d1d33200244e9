import { boolean, index, integer, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { CLAUSE_KINDS } from '@contract/schemas/clauses';
import { versionedColumns } from '../platform/database/columns';
import { vendors } from './companies';

export const clauses = pgTable(
  'clauses',
  {
    ...versionedColumns(),
    /** The firm's own belong to the built-in vendor. */
    vendorId: uuid()
      .notNull()
      .references(() => vendors.id),
    kind: text({ enum: CLAUSE_KINDS }).notNull(),
    name: text().notNull(),
    text: text().notNull(),
    edition: integer().notNull().default(1),
    isDefault: boolean().notNull().default(false),
    active: boolean().notNull().default(true),
  },
  (table) => [index().on(table.vendorId)],
);

export type ClauseRow = typeof clauses.$inferSelect;
