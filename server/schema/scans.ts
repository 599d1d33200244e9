import { sql } from 'drizzle-orm';
import { bigint, boolean, index, inet, integer, jsonb, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { OBSERVATION_CHANGES, OBSERVATION_STATUSES, SCAN_STATUSES, type ScanFormat } from '@contract/lifecycles/scans';
import type {
  ColumnMapping,
  CsvColumns,
  Matching,
  ObservationDetails,
  RunRequest,
  ScanChanges,
  ScanSummary,
} from '@contract/schemas/scans';
import { SEVERITIES } from '@contract/severity';
import { instant, recordColumns } from '../platform/database/columns';
import { sequence } from './assessments';
import { findings } from './findings';
import { projectColumns } from './projects';
import { userId } from './users';

/** By protocol, the ranges of ports that a scan tried. Null if its tool does not say. */
export type TriedPorts = Record<string, [number, number][]> | null;

export const scans = pgTable(
  'scans',
  {
    ...recordColumns(),
    ...projectColumns(),
    sequence: sequence(),
    name: text().notNull(),
    /** Null until a scan that the portal runs has written its file. */
    storageKey: text(),
    size: bigint({ mode: 'number' }),
    sha256: text(),
    status: text({ enum: SCAN_STATUSES }).notNull().default('queued'),
    progress: integer(),
    error: text(),
    format: text().$type<ScanFormat>(),
    summary: jsonb().$type<ScanSummary>(),
    changes: jsonb().$type<ScanChanges>(),
    columns: jsonb().$type<CsvColumns>(),
    mapping: jsonb().$type<ColumnMapping>(),
    unclearSeverities: text().array().notNull().default([]),
    severities: jsonb().$type<Matching['severities']>().notNull().default({}),
    /** `names` gives the host name that each scanned address was resolved from. */
    run: jsonb().$type<Omit<RunRequest, 'runAt'> & { names?: Record<string, string> }>(),
    runAt: instant(),
    /** When it ran by its file, or else when it came. With `sequence` for a tie, this orders the finished scans. */
    scannedAt: instant(),
    triedPorts: jsonb().$type<TriedPorts>(),
    createdById: userId().notNull(),
    finishedAt: instant(),
  },
  (table) => [index().on(table.projectId)],
);

// An import writes these by the hundred thousand, so the one key to their scan is all that is checked for each.
const partOfScan = () => ({
  scanId: uuid()
    .notNull()
    .references(() => scans.id, { onDelete: 'cascade' }),
  customerId: uuid().notNull(),
});

/** What a scan covered, whether or not it found anything there. */
export const scanSubjects = pgTable(
  'scan_subjects',
  {
    ...partOfScan(),
    /** The tool with the host, or with the image or repository for a tool that knows no hosts. */
    subject: text().notNull(),
    host: text().notNull(),
    ip: inet(),
    /** The scanner gave up on it, so what it did not find there is not gone. */
    isUnfinished: boolean().notNull().default(false),
  },
  (table) => [primaryKey({ columns: [table.scanId, table.subject] }), index().on(table.customerId, table.host)],
);

/** An observation as one scan saw it, or missed it. Its long texts are apart, so that grouping reads little. */
export const observations = pgTable(
  'observations',
  {
    /** Derived from project, tool, rule and location, so it is the same in every scan. */
    id: uuid().notNull(),
    createdAt: instant().notNull(),
    ...partOfScan(),
    projectId: uuid().notNull(),
    subject: text().notNull(),
    ruleId: text().notNull(),
    title: text().notNull(),
    severity: text({ enum: SEVERITIES }).notNull(),
    host: text().notNull(),
    place: text().notNull(),
    port: integer(),
    protocol: text().notNull(),
    service: text().notNull(),
    /** Title, host, place and rule, already folded: folding them for each search takes seconds. */
    searchText: text().notNull(),
    change: text({ enum: OBSERVATION_CHANGES }).notNull(),
    /** A verdict sets these two in every scan's row. */
    status: text({ enum: OBSERVATION_STATUSES }).notNull(),
    findingId: uuid().references(() => findings.id, { onDelete: 'set null' }),
  },
  (table) => [
    primaryKey({ columns: [table.id, table.scanId] }),
    index().on(table.scanId, table.ruleId),
    index().on(table.projectId, table.subject),
  ],
);

export const observationDetails = pgTable(
  'observation_details',
  {
    ...partOfScan(),
    id: uuid().notNull(),
    details: jsonb().$type<Partial<ObservationDetails>>().notNull(),
    /** A scanner repeats a rule's text for every host. It is kept once, in the row of this id. */
    likeId: uuid(),
  },
  (table) => [primaryKey({ columns: [table.scanId, table.id] })],
);

export const newestScanFirst = sql`${scans.scannedAt} desc, ${scans.sequence} desc`;

export type ScanRow = typeof scans.$inferSelect;
export type ObservationRow = typeof observations.$inferSelect;
