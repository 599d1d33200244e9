import { z } from 'zod';
import { FINDING_STATUSES, WRITING_STATES } from '../lifecycles/findings';
import {
  ByModel,
  CalendarDate,
  Id,
  Instant,
  LongText,
  Reference,
  Severity,
  ShortText,
  StoredRecord,
  Version,
  type AnyView,
} from './common';
import { CustomChanges, CustomValues } from './finding-fields';

export const FindingLocation = z.object({
  id: Id,
  assetId: Id,
  asset: Reference,
  place: z.string(),
  status: z.enum(FINDING_STATUSES),
  /** One that is not cannot be retested yet. */
  published: z.boolean(),
});
export type FindingLocation = z.infer<typeof FindingLocation>;

export const PublishedFinding = StoredRecord.extend({
  reference: z.string(),
  number: z.int(),
  title: z.string(),
  severity: Severity,
  severityReason: z.string(),
  cvssVector: z.string().nullable(),
  cvssScore: z.number().nullable(),
  category: z.string(),
  cwe: z.int().nullable(),
  otherCwes: z.array(z.int()),
  custom: CustomValues,
  description: z.string(),
  impact: z.string(),
  evidence: z.string(),
  remediation: z.string(),
  references: z.string(),
  status: z.enum(FINDING_STATUSES),
  customerId: Id,
  customer: Reference,
  projectId: Id,
  project: Reference,
  locations: z.array(FindingLocation),
  publishedAt: Instant.nullable(),
  dueOn: CalendarDate.nullable(),
  overdue: z.boolean(),
  /** To sort by: the highest is the worst severity, and within it the earliest deadline. */
  urgency: z.int(),
  /** The day on which an accepted risk reopens. It stands while a retest waits. */
  acceptedUntil: CalendarDate.nullable(),
  assigneeId: Id.nullable(),
  assignee: Reference.nullable(),
});

export const StaffFinding = PublishedFinding.extend({
  version: z.int(),
  internalNotes: z.string(),
  writing: z.enum(WRITING_STATES),
  hasUnpublishedChanges: z.boolean(),
  /** The latest assessment that it has a place in. */
  assessmentId: Id,
  assessment: Reference,
});

export type Finding = AnyView<typeof PublishedFinding, typeof StaffFinding>;

export const LocationInput = z.object({ assetId: Id, place: ShortText.default('') });
export type LocationInput = z.infer<typeof LocationInput>;

/** A location may be sent back as it was read. Only its asset and place count. */
const SentLocation = LocationInput.extend(
  FindingLocation.pick({ id: true, asset: true, status: true, published: true }).partial().shape,
).transform(({ assetId, place }) => ({ assetId, place }));

const Cwe = z.int().min(1).max(99_999);

const FindingFields = z.object({
  title: z.string().trim().min(1).max(500),
  severity: Severity.nullable(),
  severityReason: ShortText,
  cvssVector: ShortText.nullable(),
  category: ShortText,
  cwe: Cwe.nullable(),
  otherCwes: z.array(Cwe).max(20),
  custom: CustomChanges,
  description: LongText,
  impact: LongText,
  evidence: LongText,
  remediation: LongText,
  references: LongText,
  internalNotes: LongText,
  locations: z.array(SentLocation).max(10_000),
});

export const NewFinding = FindingFields.partial().required({ title: true });
export type NewFinding = z.infer<typeof NewFinding>;

export const FindingChanges = z.strictObject({
  ...FindingFields.partial().shape,
  version: Version,
  /** Lets a run of saves by one person make one revision. */
  autosave: z.boolean().optional(),
  byModel: ByModel,
});
export type FindingChanges = z.infer<typeof FindingChanges>;
