import { bigint, boolean, index, integer, jsonb, pgTable, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { FILE_FORMATS, REPORT_KINDS, REPORT_STATUSES, VARIANTS } from '@contract/schemas/files';
import { instant, recordColumns } from '../platform/database/columns';
import { assessmentColumns, reviews, sequence } from './assessments';
import { projectColumns } from './projects';
import { userId } from './users';

export const uploads = pgTable(
  'uploads',
  {
    ...recordColumns(),
    ...projectColumns(),
    ...assessmentColumns(),
    name: text().notNull(),
    contentType: text().notNull(),
    storageKey: text().notNull(),
    size: bigint({ mode: 'number' }).notNull(),
    sha256: text().notNull(),
    /** Whether the customer may have it. Its own uploads always are. */
    shared: boolean().notNull(),
    /** It is the team's alone, until a tester copies it into a finding or a report. */
    inNotebook: boolean().notNull().default(false),
    createdById: userId().notNull(),
  },
  (table) => [index().on(table.assessmentId)],
);

/** Everything that a report says, frozen when it is asked for. Its formats are all rendered from this. */
export const reportDocuments = pgTable(
  'report_documents',
  {
    ...recordColumns(),
    ...assessmentColumns(),
    /** Set on what was approved: the report's version, from 1. */
    edition: integer(),
    content: jsonb().notNull(),
  },
  (table) => [uniqueIndex().on(table.assessmentId, table.edition)],
);

export const reports = pgTable(
  'reports',
  {
    ...recordColumns(),
    ...projectColumns(),
    ...assessmentColumns(),
    sequence: sequence(),
    /** The approval or rejection of this very report. */
    reviewId: uuid().references(() => reviews.id, { onDelete: 'set null' }),
    /** Null for a report that was written elsewhere and uploaded. */
    documentId: uuid().references(() => reportDocuments.id, { onDelete: 'cascade' }),
    uploaded: boolean().notNull().default(false),
    variant: text({ enum: VARIANTS }).notNull().default('report'),
    edition: integer(),
    progress: integer().notNull().default(0),
    warnings: jsonb().$type<string[]>().notNull().default([]),
    /** Of a letter of attestation. It is printed in the letter and opens only what the letter says, so it is not hashed. */
    checkToken: text().unique(),
    revokedAt: instant(),
    name: text().notNull(),
    kind: text({ enum: REPORT_KINDS }).notNull(),
    format: text({ enum: FILE_FORMATS }).notNull(),
    status: text({ enum: REPORT_STATUSES }).notNull().default('queued'),
    error: text(),
    storageKey: text(),
    size: bigint({ mode: 'number' }),
    sha256: text(),
    createdById: userId(),
  },
  (table) => [index().on(table.assessmentId)],
);

export type UploadRow = typeof uploads.$inferSelect;
export type ReportRow = typeof reports.$inferSelect;
