import { bigint, index, integer, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { OBSERVATION_STATUSES, SCAN_STATUSES, type ScanFormat } from '@contract/lifecycles/scans';
import type { ScanSummary } from '@contract/schemas/scans';
import { SEVERITIES } from '@contract/severity';
import { instant, recordColumns } from '../platform/database/columns';
import { findings } from './findings';
import { projectColumns } from './projects';
import { userId } from './users';

export const scans = pgTable(
  'scans',
  {
    ...recordColumns(),
    ...projectColumns(),
    name: text().notNull(),
    storageKey: text().notNull(),
    size: bigint({ mode: 'number' }).notNull(),
    sha256: text().notNull(),
    status: text({ enum: SCAN_STATUSES }).notNull().default('queued'),
    error: text(),
    format: text().$type<ScanFormat>(),
    summary: jsonb().$type<ScanSummary>(),
    createdById: userId().notNull(),
    finishedAt: instant(),
  },
  (table) => [index().on(table.projectId)],
);

export const observations = pgTable(
  'observations',
  {
    ...recordColumns(),
    ...projectColumns(),
    scanId: uuid()
      .notNull()
      .references(() => scans.id, { onDelete: 'cascade' }),
    /** Its place in the file. */
    position: integer().notNull(),
    ruleId: text().notNull(),
    title: text().notNull(),
    severity: text({ enum: SEVERITIES }).notNull(),
    host: text().notNull(),
    place: text().notNull(),
    description: text().notNull(),
    remediation: text().notNull(),
    evidence: text().notNull(),
    references: text().array().notNull(),
    cvssVector: text(),
    cwe: integer(),
    status: text({ enum: OBSERVATION_STATUSES }).notNull().default('new'),
    findingId: uuid().references(() => findings.id, { onDelete: 'set null' }),
  },
  (table) => [index().on(table.scanId, table.position), index().on(table.findingId)],
);

export type ScanRow = typeof scans.$inferSelect;
export type ObservationRow = typeof observations.$inferSelect;
