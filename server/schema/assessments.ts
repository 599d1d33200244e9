import { bigint, boolean, index, integer, jsonb, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { LANGUAGES, SOURCE_LANGUAGE } from '@contract/languages';
import { STAGES } from '@contract/lifecycles/assessments';
import { BOOKING_KINDS, type TargetEntry } from '@contract/schemas/assessments';
import { calendarDate, instant, optionalText, recordColumns, versionedColumns } from '../platform/database/columns';
import { customerId, customers } from './companies';
import { member, projectColumns } from './projects';
import { quotes } from './quotes';
import { reportTypeId } from './report-types';
import { subscriptionLines } from './subscriptions';
import { userId } from './users';

export const assessments = pgTable(
  'assessments',
  {
    ...versionedColumns(),
    ...projectColumns(),
    /** Its place among the project's assessments, from 1. */
    number: integer().notNull(),
    name: text().notNull(),
    stage: text({ enum: STAGES }).notNull().default('unscheduled'),
    /** Null if it is unbilled or imported. */
    subscriptionLineId: uuid().references(() => subscriptionLines.id),
    startsOn: calendarDate(),
    endsOn: calendarDate(),
    sourceAddresses: optionalText(),
    proofreaderId: userId(),
    proofreadingDueAt: instant(),
    submittedById: userId(),
    deliveredAt: instant(),
    /** Set while it is on hold. */
    heldAt: instant(),
    heldById: userId(),
    heldByCustomer: boolean().notNull().default(false),
    holdReason: optionalText(),
    cancelReason: optionalText(),
    correctionReason: optionalText(),
    executiveSummary: optionalText(),
    scope: optionalText(),
    methodology: optionalText(),
    reportTypeId: reportTypeId(),
    language: text({ enum: LANGUAGES }).notNull().default(SOURCE_LANGUAGE),
    limitations: optionalText(),
  },
  (table) => [index().on(table.projectId), index().on(table.customerId), index().on(table.subscriptionLineId)],
);

/** An assessment's own Markdown fields in its report. */
export const REPORT_TEXTS = ['executiveSummary', 'scope', 'methodology', 'limitations'] as const;

/** The first columns of a row that belongs to an assessment. */
export const assessmentColumns = () => ({
  customerId: customerId(),
  assessmentId: uuid()
    .notNull()
    .references(() => assessments.id, { onDelete: 'cascade' }),
});

/** Orders rows that were written within one millisecond. */
export const sequence = () => bigint({ mode: 'number' }).generatedByDefaultAsIdentity().notNull();

export const bookings = pgTable(
  'bookings',
  {
    ...versionedColumns(),
    userId: userId().notNull(),
    kind: text({ enum: BOOKING_KINDS }).notNull(),
    startsOn: calendarDate().notNull(),
    endsOn: calendarDate().notNull(),
    isHalfDay: boolean().notNull().default(false),
    /** A tentative booking has one of these, and no `assessmentId`: it gives no access and sets no dates. */
    heldForQuoteId: uuid().references(() => quotes.id, { onDelete: 'cascade' }),
    heldForRoundId: uuid().references(() => assessments.id, { onDelete: 'cascade' }),
    /** Both are null for leave and training. */
    customerId: uuid().references(() => customers.id, { onDelete: 'cascade' }),
    assessmentId: uuid().references(() => assessments.id, { onDelete: 'cascade' }),
  },
  (table) => [
    index().on(table.userId, table.endsOn),
    ...[table.assessmentId, table.heldForQuoteId, table.heldForRoundId].map((column) => index().on(column)),
  ],
);

/** An engineer's days on an assessment as they last heard them. Empty if they had none. */
export const bookingNotices = pgTable(
  'booking_notices',
  { ...assessmentColumns(), userId: member(), days: text().array().notNull() },
  (table) => [primaryKey({ columns: [table.userId, table.assessmentId] })],
);

/** What the customer signed. Never edited: a wider scope or window needs a new one. */
export const authorizations = pgTable(
  'authorizations',
  {
    ...recordColumns(),
    ...assessmentColumns(),
    sequence: sequence(),
    scope: jsonb().$type<TargetEntry[]>().notNull(),
    exclusions: text().notNull(),
    sourceAddresses: text().notNull(),
    emergencyContact: text().notNull(),
    startsOn: calendarDate().notNull(),
    endsOn: calendarDate().notNull(),
    signerName: text().notNull(),
    createdById: userId().notNull(),
    /** Both are set for one that was signed on paper. */
    paperUploadId: uuid(),
    paperSignedOn: calendarDate(),
  },
  (table) => [index().on(table.assessmentId)],
);

/** An authorization's PDF, which a job makes just after the signing. */
export const authorizationFiles = pgTable('authorization_files', {
  authorizationId: uuid()
    .primaryKey()
    .references(() => authorizations.id, { onDelete: 'cascade' }),
  customerId: customerId(),
  storageKey: text().notNull(),
  size: bigint({ mode: 'number' }).notNull(),
  sha256: text().notNull(),
});

export const reviews = pgTable(
  'reviews',
  {
    ...recordColumns(),
    ...assessmentColumns(),
    sequence: sequence(),
    reviewerId: userId().notNull(),
    approved: boolean().notNull(),
    reason: text().notNull(),
  },
  (table) => [index().on(table.assessmentId), index().on(table.reviewerId)],
);

export type AssessmentRow = typeof assessments.$inferSelect;
export type AuthorizationRow = typeof authorizations.$inferSelect;
export type BookingRow = typeof bookings.$inferSelect;
export type ReviewRow = typeof reviews.$inferSelect;
