import { z } from 'zod';
import { OBSERVATION_STATUSES, SCAN_FORMAT_LABELS, SCAN_STATUSES, type ScanFormat } from '../lifecycles/scans';
import { Id, Instant, Reference, Severity, SeverityCounts, StoredRecord } from './common';

export const ScanSummary = z.object({ observations: z.int(), bySeverity: SeverityCounts, hosts: z.int() });
export type ScanSummary = z.infer<typeof ScanSummary>;

export const Scan = StoredRecord.extend({
  name: z.string(),
  status: z.enum(SCAN_STATUSES),
  error: z.string().nullable(),
  format: z.enum(Object.keys(SCAN_FORMAT_LABELS) as ScanFormat[]).nullable(),
  summary: ScanSummary.nullable(),
  size: z.int(),
  customerId: Id,
  customer: Reference,
  projectId: Id,
  project: Reference,
  createdById: Id,
  createdBy: Reference,
  finishedAt: Instant.nullable(),
});
export type Scan = z.infer<typeof Scan>;

export const Observation = StoredRecord.extend({
  scanId: Id,
  projectId: Id,
  ruleId: z.string(),
  title: z.string(),
  severity: Severity,
  host: z.string(),
  place: z.string(),
  description: z.string(),
  remediation: z.string(),
  evidence: z.string(),
  references: z.array(z.string()),
  status: z.enum(OBSERVATION_STATUSES),
  findingId: Id.nullable(),
});
export type Observation = z.infer<typeof Observation>;

export const Promotion = z.object({
  assessmentId: Id,
  observationIds: z.array(Id).min(1, 'Choose at least one observation.').max(10_000),
});
export type Promotion = z.infer<typeof Promotion>;
