import { index, integer, jsonb, pgSequence, pgTable, text, unique, uuid } from 'drizzle-orm/pg-core';
import { sql } from 'drizzle-orm';
import { QUOTE_STATUSES } from '@contract/lifecycles/quotes';
import type { RecordedAnswer } from '@contract/schemas/catalogue';
import { QUOTE_KINDS } from '@contract/schemas/quotes';
import { calendarDate, decimal, instant, money, optionalText, versionedColumns } from '../platform/database/columns';
import { plans, services } from './catalogue';
import { customerId, vendors } from './companies';
import { userId } from './users';

export const quoteNumbers = pgSequence('quote_numbers', { startWith: 1001 });

export const quotes = pgTable(
  'quotes',
  {
    ...versionedColumns(),
    number: integer()
      .notNull()
      .default(sql`nextval('quote_numbers')`),
    revision: integer().notNull().default(1),
    kind: text({ enum: QUOTE_KINDS }).notNull().default('new'),
    status: text({ enum: QUOTE_STATUSES }).notNull().default('draft'),
    customerId: customerId(),
    /** The vendor that sold it, which stays when the customer moves to another. */
    sellerId: uuid()
      .notNull()
      .references(() => vendors.id),
    createdById: userId(),
    planId: uuid()
      .notNull()
      .references(() => plans.id),
    termMonths: integer().notNull(),
    currency: text().notNull(),
    notes: optionalText(),
    sentAt: instant(),
    validUntil: calendarDate(),
    answeredAt: instant(),
    answeredByName: optionalText(),
    purchaseOrder: optionalText(),
    declineReason: optionalText(),
  },
  (table) => [unique('quotes_number_revision').on(table.number, table.revision), index().on(table.customerId)],
);

/** What was sold, copied from the catalogue so that a later change there leaves it as it was. */
export const soldLineColumns = () => ({
  id: uuid().primaryKey().defaultRandom(),
  customerId: customerId(),
  position: integer().notNull(),
  /** Null for a free-text line. */
  serviceId: uuid().references(() => services.id),
  name: text().notNull(),
  answers: jsonb().$type<RecordedAnswer[]>().notNull(),
  days: decimal().notNull(),
  assessmentsPerTerm: integer().notNull(),
  dayRate: money(),
  listPrice: money(),
  wholesalePrice: money(),
  resalePrice: money(),
});

export const quoteLines = pgTable(
  'quote_lines',
  {
    ...soldLineColumns(),
    quoteId: uuid()
      .notNull()
      .references(() => quotes.id, { onDelete: 'cascade' }),
  },
  (table) => [index().on(table.quoteId)],
);

export type QuoteRow = typeof quotes.$inferSelect;
export type QuoteLineRow = typeof quoteLines.$inferSelect;
