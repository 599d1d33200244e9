import { boolean, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { calendarDate, recordColumns } from '../platform/database/columns';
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

export type DeletionRow = typeof deletions.$inferSelect;
