import { boolean, index, integer, jsonb, pgSequence, pgTable, text, unique, uuid } from 'drizzle-orm/pg-core';
import { sql } from 'drizzle-orm';
import { QUOTE_STATUSES } from '@contract/lifecycles/quotes';
import type { PriceTerms } from '@contract/pricing';
import type { RecordedAnswer } from '@contract/schemas/catalogue';
import { QUOTE_KINDS, type Override } from '@contract/schemas/quotes';
import { calendarDate, decimal, instant, money, optionalText, versionedColumns } from '../platform/database/columns';
import { plans, services } from './catalogue';
import { customerId, vendors } from './companies';
import { projects } from './projects';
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
    planName: text().notNull(),
    termMonths: integer().notNull(),
    /** The subscription that a renewal or a change is for. */
    forSubscriptionId: uuid(),
    currency: text().notNull(),
    discount: decimal().notNull(),
    /** The percentages that its lines were priced with. */
    terms: jsonb().$type<PriceTerms>().notNull(),
    taxRate: decimal().notNull(),
    tax: money(),
    gaps: jsonb().$type<string[]>().notNull(),
    notes: optionalText(),
    sentAt: instant(),
    validUntil: calendarDate(),
    answeredAt: instant(),
    answeredByName: optionalText(),
    recordedByName: optionalText(),
    purchaseOrder: optionalText(),
    declineReason: optionalText(),
  },
  (table) => [
    unique('quotes_number_revision').on(table.number, table.revision),
    index().on(table.customerId),
    index().on(table.sellerId),
  ],
);

export const quoteName = sql<string>`'Q-' || ${quotes.number} || case when ${quotes.revision} > 1 then '.' || ${quotes.revision} else '' end`;

/** What was sold, copied from the catalogue so that a later change there leaves it as it was. */
export const soldLineColumns = () => ({
  id: uuid().primaryKey().defaultRandom(),
  customerId: customerId(),
  position: integer().notNull(),
  /** Null for a free-text line. */
  serviceId: uuid().references(() => services.id),
  /** Null for a free-text line, and on a quote for a service that will get a new project. */
  projectId: uuid().references(() => projects.id, { onDelete: 'set null' }),
  name: text().notNull(),
  answers: jsonb().$type<RecordedAnswer[]>().notNull(),
  baseDays: decimal().notNull(),
  override: jsonb().$type<Override>(),
  days: decimal().notNull(),
  assessmentsPerTerm: integer().notNull(),
  dayRate: money(),
  listPrice: money(),
  wholesalePrice: money(),
  resalePrice: money(),
  hasOwnResale: boolean().notNull(),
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
