import { integer, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { Commit } from '@contract/calls/imports';
import { IMPORT_STATUSES, type ImportFormat } from '@contract/lifecycles/imports';
import type { Import, ImportPreview, ImportSummary } from '@contract/records/imports';
import { recordColumns } from '../platform/database/columns';
import { customers } from './companies';
import { users } from './users';

/** What an import made beside the rows that name it themselves. */
export type MadeAlong = Record<'customers' | 'assets' | 'fields', string[]>;

export const imports = pgTable('imports', {
  ...recordColumns(),
  name: text().notNull(),
  status: text({ enum: IMPORT_STATUSES }).notNull().default('queued'),
  error: text(),
  format: text().$type<ImportFormat>(),
  summary: jsonb().$type<ImportSummary>(),
  preview: jsonb().$type<ImportPreview>(),
  progress: integer(),
  skipped: integer().notNull().default(0),
  left: jsonb().$type<Import['left']>().notNull().default([]),
  customerId: uuid().references(() => customers.id, { onDelete: 'cascade' }),
  /** The upload until it is read, and then what was read from it. */
  storageKey: text(),
  severities: jsonb().$type<Commit['severities']>().notNull().default({}),
  made: jsonb().$type<MadeAlong>().notNull().default({ customers: [], assets: [], fields: [] }),
  createdById: uuid()
    .notNull()
    .references(() => users.id),
});

export type ImportRow = typeof imports.$inferSelect;

/** Which import made a row, and the key by which a repeat knows it. */
export const importedColumns = () => ({
  importId: uuid().references(() => imports.id, { onDelete: 'set null' }),
  importKey: text(),
});
