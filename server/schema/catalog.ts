import { sql } from 'drizzle-orm';
import { boolean, index, integer, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { MinorUnits } from '@contract/money';
import { QUESTION_TYPES, type Choice } from '@contract/schemas/catalog';
import { decimal, optionalText, versionedColumns } from '../platform/database/columns';
import { checklists } from './checklists';
import { reportTypeId } from './report-types';

/** A new row goes last. */
const placeIn = (table: string) =>
  integer()
    .notNull()
    .$defaultFn(() => sql`(select coalesce(max("order") + 1, 0) from ${sql.identifier(table)})`);

export const services = pgTable('services', {
  ...versionedColumns(),
  name: text().notNull(),
  category: text(),
  description: optionalText(),
  methodology: optionalText(),
  reportTypeId: reportTypeId(),
  checklistId: uuid().references(() => checklists.id, { onDelete: 'set null' }),
  baseDays: decimal().notNull().default(1),
  /** By currency code. */
  dayRates: jsonb().$type<Record<string, MinorUnits>>().notNull().default({}),
  active: boolean().notNull().default(true),
  order: placeIn('services'),
});

export const questions = pgTable(
  'questions',
  {
    ...versionedColumns(),
    serviceId: uuid()
      .notNull()
      .references(() => services.id),
    text: text().notNull(),
    help: optionalText(),
    type: text({ enum: QUESTION_TYPES }).notNull(),
    required: boolean().notNull().default(false),
    daysPerUnit: decimal().notNull().default(0),
    choices: jsonb().$type<Choice[]>().notNull().default([]),
    order: placeIn('questions'),
  },
  (table) => [index().on(table.serviceId)],
);

export const plans = pgTable('plans', {
  ...versionedColumns(),
  name: text().notNull(),
  termMonths: integer().notNull(),
  assessmentsPerTerm: integer().notNull(),
  discount: decimal().notNull().default(0),
  active: boolean().notNull().default(true),
  order: placeIn('plans'),
});

export type ServiceRow = typeof services.$inferSelect;
export type QuestionRow = typeof questions.$inferSelect;
