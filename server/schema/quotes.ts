import { LANGUAGES, SOURCE_LANGUAGE } from '@contract/languages';
import { ALL_ON_SIGNING } from '@contract/payments';
import type { LegalTerms } from '@contract/schemas/clauses';
import type { PaymentStep } from '@contract/schemas/orders';
import {
  bigint,
  boolean,
  index,
  integer,
  jsonb,
  pgSequence,
  pgTable,
  primaryKey,
  text,
  unique,
  uuid,
} from 'drizzle-orm/pg-core';
import { sql } from 'drizzle-orm';
import { QUOTE_STATUSES } from '@contract/lifecycles/quotes';
import type { PriceTerms } from '@contract/pricing';
import type { RecordedAnswer } from '@contract/schemas/catalog';
import { QUOTE_KINDS, type Override } from '@contract/schemas/quotes';
import {
  calendarDate,
  decimal,
  instant,
  money,
  optionalText,
  recordColumns,
  versionedColumns,
} from '../platform/database/columns';
import { plans, services } from './catalog';
import { clauses } from './clauses';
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
    /** How many lines that subscription had when its renewal last took them over. */
    renewedLines: integer().notNull().default(0),
    currency: text().notNull(),
    discount: decimal().notNull(),
    /** The percentages that its lines were priced with. */
    terms: jsonb().$type<PriceTerms>().notNull(),
    taxRate: decimal().notNull(),
    tax: money(),
    gaps: jsonb().$type<string[]>().notNull(),
    notes: optionalText(),
    deliverables: optionalText(),
    assumptions: optionalText(),
    schedule: jsonb().$type<PaymentStep[]>().notNull().default(ALL_ON_SIGNING),
    legalTermsId: uuid().references(() => clauses.id, { onDelete: 'set null' }),
    /** As they read when it was sent. */
    legalTerms: jsonb().$type<LegalTerms>(),
    /** Its customer's, when it was sent. */
    language: text({ enum: LANGUAGES }).notNull().default(SOURCE_LANGUAGE),
    sentAt: instant(),
    sentByName: optionalText(),
    changeRequest: optionalText(),
    signerEmail: optionalText(),
    signerAddress: optionalText(),
    signedSha256: text(),
    validUntil: calendarDate(),
    answeredAt: instant(),
    answeredByName: optionalText(),
    recordedByName: optionalText(),
    purchaseOrder: optionalText(),
    declineReason: optionalText(),
    withdrawReason: optionalText(),
  },
  (table) => [
    unique('quotes_number_revision').on(table.number, table.revision),
    index().on(table.customerId),
    index().on(table.sellerId),
  ],
);

export const nameOfQuote = ({ number, revision }: QuoteRow): string =>
  `Q-${number}${revision > 1 ? `.${revision}` : ''}`;
export const quoteName = sql<string>`'Q-' || ${quotes.number} || case when ${quotes.revision} > 1 then '.' || ${quotes.revision} else '' end`;

/** What was sold, copied from the catalog so that a later change there leaves it as it was. */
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
  bundle: integer().notNull().default(0),
  recurs: boolean().notNull().default(false),
  discount: decimal().notNull().default(0),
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

const partOfQuote = () => ({
  customerId: customerId(),
  quoteId: uuid()
    .notNull()
    .references(() => quotes.id, { onDelete: 'cascade' }),
});

/** The PDF that was offered, and the countersigned copy of it. Each is made once and never replaced. */
export const quoteFiles = pgTable(
  'quote_files',
  {
    ...partOfQuote(),
    copy: text({ enum: ['offer', 'signed'] }).notNull(),
    storageKey: text().notNull(),
    size: bigint({ mode: 'number' }).notNull(),
    sha256: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.quoteId, table.copy] })],
);

/** Lets one address sign a quote without an account. */
export const signingLinks = pgTable(
  'signing_links',
  {
    ...recordColumns(),
    ...partOfQuote(),
    email: text().notNull(),
    /** Null until it is mailed. */
    tokenHash: text().unique(),
    codeHash: text(),
    codeSentAt: instant(),
    codesSent: integer().notNull().default(0),
    /** At the present code. */
    attempts: integer().notNull().default(0),
  },
  (table) => [index().on(table.quoteId)],
);

export type QuoteRow = typeof quotes.$inferSelect;
export type QuoteLineRow = typeof quoteLines.$inferSelect;
