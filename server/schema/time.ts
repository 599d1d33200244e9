import { index, integer, jsonb, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type { WorkPattern } from '@contract/schemas/capacity';
import { calendarDate, decimal, money, optionalText, versionedColumns } from '../platform/database/columns';
import { assessments } from './assessments';
import { keptCustomerId } from './companies';
import { member } from './projects';
import { userId } from './users';

/** An engineer without a row works Monday to Friday, has the firm's holidays and tests everything. */
export const workPatterns = pgTable('work_patterns', {
  userId: member().primaryKey(),
  version: integer().notNull(),
  region: optionalText(),
  week: jsonb().$type<WorkPattern['week']>().notNull(),
  skills: uuid().array().notNull(),
});

/** The firm's own record of its people's time, so it outlives the customer. */
export const timeEntries = pgTable(
  'time_entries',
  {
    ...versionedColumns(),
    userId: userId().notNull(),
    customerId: keptCustomerId(),
    assessmentId: uuid().references(() => assessments.id, { onDelete: 'set null' }),
    /** As in `order_items`. */
    roundKey: uuid().notNull(),
    on: calendarDate().notNull(),
    hours: decimal().notNull(),
    /** The firm's when it was entered, so that a later change leaves past days and costs alone. */
    hoursPerDay: decimal().notNull(),
  },
  (table) => [index().on(table.userId, table.on), index().on(table.assessmentId), index().on(table.on)],
);

export const timesheets = pgTable(
  'timesheets',
  { userId: member(), weekOf: calendarDate().notNull(), confirmedThrough: calendarDate().notNull() },
  (table) => [primaryKey({ columns: [table.userId, table.weekOf] })],
);

export const costRates = pgTable('cost_rates', {
  ...versionedColumns(),
  userId: userId(),
  startsOn: calendarDate().notNull(),
  currency: text().notNull(),
  dayCost: money(),
});

export type TimeEntryRow = typeof timeEntries.$inferSelect;
