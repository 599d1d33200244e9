import { bigint, boolean, index, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { REPORT_FORMATS, REPORT_KINDS, REPORT_STATUSES } from '@contract/schemas/files';
import { recordColumns } from '../platform/database/columns';
import { assessmentColumns, reviews, sequence } from './assessments';
import { customerId } from './companies';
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
    createdById: userId().notNull(),
  },
  (table) => [index().on(table.assessmentId)],
);

/** Everything that a report says, frozen when it is asked for. Its formats are all rendered from this. */
export const reportDocuments = pgTable('report_documents', {
  ...recordColumns(),
  customerId: customerId(),
  content: jsonb().notNull(),
});

export const reports = pgTable(
  'reports',
  {
    ...recordColumns(),
    ...projectColumns(),
    ...assessmentColumns(),
    sequence: sequence(),
    /** The approval or rejection of this very report. */
    reviewId: uuid().references(() => reviews.id, { onDelete: 'set null' }),
    documentId: uuid()
      .notNull()
      .references(() => reportDocuments.id),
    name: text().notNull(),
    kind: text({ enum: REPORT_KINDS }).notNull(),
    format: text({ enum: REPORT_FORMATS }).notNull(),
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
