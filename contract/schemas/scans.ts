import { z } from 'zod';
import { DEFAULT_PAGE_SIZE } from '../constants';
import { t } from '../i18n';
import {
  OBSERVATION_CHANGES,
  OBSERVATION_STATUSES,
  SCAN_COLUMNS,
  SCAN_FORMAT_LABELS,
  SCAN_PROFILE_LABELS,
  SCAN_STATUSES,
  type ScanFormat,
  type ScanProfile,
} from '../lifecycles/scans';
import { LIMITS } from '../limits';
import { storable } from '../text';
import { Id, Instant, Reference, Severity, SeverityCounts, StoredRecord } from './common';

/** Counts of raw results, before those with one rule and location are merged. */
export const ScanSummary = z.object({ observations: z.int(), bySeverity: SeverityCounts, hosts: z.int() });
export type ScanSummary = z.infer<typeof ScanSummary>;

export const ScanChanges = z.record(z.enum(OBSERVATION_CHANGES), z.int());
export type ScanChanges = z.infer<typeof ScanChanges>;

export const CsvColumns = z.array(z.object({ header: z.string(), sample: z.string() }));
export type CsvColumns = z.infer<typeof CsvColumns>;

/** For each field, the index of its column. */
export const ColumnMapping = z
  .partialRecord(z.enum(SCAN_COLUMNS.map(({ name }) => name)), z.int().min(0).max(10_000))
  .refine(({ title }) => title !== undefined, { error: () => t('Choose the column that holds the title.') });
export type ColumnMapping = z.infer<typeof ColumnMapping>;

export const Matching = z.object({
  mapping: ColumnMapping,
  severities: z.record(z.string().max(80), Severity).default({}).describe('What each of `unclearSeverities` means'),
});
export type Matching = z.infer<typeof Matching>;

export const Scan = StoredRecord.extend({
  name: z.string(),
  status: z.enum(SCAN_STATUSES),
  error: z.string().nullable(),
  format: z.enum(Object.keys(SCAN_FORMAT_LABELS) as ScanFormat[]).nullable(),
  summary: ScanSummary.nullable(),
  changes: ScanChanges.nullable(),
  /** The percentage stored so far. Null while the file is being made or read. */
  progress: z.int().nullable(),
  /** Set when a CSV file failed for want of a column matching. */
  columns: CsvColumns.nullable(),
  mapping: z.record(z.string(), z.int()).nullable(),
  /** The values of its severity column that someone must explain. */
  unclearSeverities: z.array(z.string()),
  /** Set for a scan that the portal runs itself. */
  runAt: Instant.nullable(),
  /** When it ran by its file, or else when it was uploaded. Null until it is done. */
  scannedAt: Instant.nullable(),
  size: z.int().nullable(),
  customerId: Id,
  customer: Reference,
  projectId: Id,
  project: Reference,
  createdById: Id,
  createdBy: Reference,
  finishedAt: Instant.nullable(),
});
export type Scan = z.infer<typeof Scan>;

export const ObservationDetails = z.object({
  description: z.string(),
  remediation: z.string(),
  evidence: z.string(),
  request: z.string(),
  response: z.string(),
  references: z.array(z.string()),
  cvssVector: z.string().nullable(),
  cwe: z.int().nullable(),
});
export type ObservationDetails = z.infer<typeof ObservationDetails>;

export const Observation = StoredRecord.extend({
  scanId: Id,
  projectId: Id,
  ruleId: z.string(),
  title: z.string(),
  severity: Severity,
  host: z.string(),
  place: z.string(),
  inScope: z.boolean(),
  change: z.enum(OBSERVATION_CHANGES),
  status: z.enum(OBSERVATION_STATUSES),
  findingId: Id.nullable(),
  ...ObservationDetails.shape,
});
export type Observation = z.infer<typeof Observation>;

/** The observations of one rule in one scan. `id` is the rule's. */
export const RuleGroup = z.object({
  id: z.string(),
  title: z.string(),
  severity: Severity,
  observations: z.int(),
  toTriage: z.int(),
  dismissed: z.int(),
  newlySeen: z.int(),
  outOfScope: z.int(),
  hostCount: z.int(),
  /** The first few. */
  hosts: z.array(z.string()),
  findingId: Id.nullable(),
});
export type RuleGroup = z.infer<typeof RuleGroup>;

const Port = z.object({ host: z.string(), port: z.int(), protocol: z.string(), service: z.string() });
export const PortChange = Port.extend({ change: z.enum(['opened', 'closed']) });
export type PortChange = z.infer<typeof PortChange>;
export const OpenPort = Port.extend({ seenAt: Instant });
export type OpenPort = z.infer<typeof OpenPort>;

export const ObservationFilter = z.object({
  q: z.string().trim().max(500).optional(),
  severity: z.array(Severity).optional(),
  change: z.array(z.enum(OBSERVATION_CHANGES)).optional(),
  status: z.array(z.enum(OBSERVATION_STATUSES)).optional(),
  inScope: z.array(z.boolean()).optional(),
});
export type ObservationFilter = z.infer<typeof ObservationFilter>;

/** Observations by id, or all of some rules that match a filter. */
export const Selection = z.object({
  observationIds: z.array(Id).max(10_000).default([]),
  ruleIds: z.array(z.string()).max(2000).default([]),
  filter: ObservationFilter.default({}),
});
export type Selection = z.infer<typeof Selection>;

export const Promotion = Selection.extend({ assessmentId: Id });
export type Promotion = z.infer<typeof Promotion>;

export const RunRequest = z.object({
  assetIds: z
    .array(Id)
    .min(1, { error: () => t('Choose at least one target.') })
    .max(1000),
  profile: z.enum(Object.keys(SCAN_PROFILE_LABELS) as ScanProfile[]),
  /** Without it, the scan starts now. */
  runAt: Instant.nullish(),
});
export type RunRequest = z.infer<typeof RunRequest>;

const repeated = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => [value].flat(), z.array(item)).optional();
const { q, severity, change, status } = ObservationFilter.shape;
export const RuleQuery = z.object({
  offset: z.coerce.number().int().min(0).max(1e9).default(0),
  limit: z.coerce.number().int().min(1).max(LIMITS.listRows).default(DEFAULT_PAGE_SIZE),
  q: q.unwrap().overwrite(storable).optional(),
  severity: repeated(severity.unwrap().element),
  change: repeated(change.unwrap().element),
  status: repeated(status.unwrap().element),
  inScope: repeated(z.stringbool()),
});
