import { KEPT_KINDS } from '@contract/schemas/deletions';
import { bigint, boolean, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { calendarDate, instant, optionalText, recordColumns } from '../platform/database/columns';
import { customers, vendors } from './companies';
import { users } from './users';

/** A company that has been deleted. Undoing removes the row. */
export const deletions = pgTable('deletions', {
  ...recordColumns(),
  name: text().notNull(),
  accountType: text({ enum: ['vendor', 'customer'] }).notNull(),
  vendorId: uuid()
    .unique()
    .references(() => vendors.id),
  customerId: uuid()
    .unique()
    .references(() => customers.id, { onDelete: 'cascade' }),
  deletedById: uuid().references(() => users.id, { onDelete: 'set null' }),
  /** Those whom the deletion locked, and whom undoing it lets back in. */
  lockedUserIds: uuid().array().notNull(),
  purgeOn: calendarDate().notNull(),
  /** A purged vendor keeps its name, which other companies' quotes still show. */
  isPurged: boolean().notNull().default(false),
});

/** What an erased customer had signed. It has no `customerId`, so that no purge takes its files. */
export const keptDocuments = pgTable('kept_documents', {
  ...recordColumns(),
  kind: text({ enum: KEPT_KINDS }).notNull(),
  name: text().notNull(),
  customerName: text().notNull(),
  signerName: text().notNull(),
  signedAt: instant().notNull(),
  targets: optionalText(),
  storageKey: text().notNull(),
  size: bigint({ mode: 'number' }).notNull(),
  paperStorageKey: text(),
  paper: jsonb().$type<{ name: string; contentType: string; size: number }>(),
});

export type DeletionRow = typeof deletions.$inferSelect;
