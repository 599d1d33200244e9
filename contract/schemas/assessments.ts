import { z } from 'zod';
import { STAGES } from '../lifecycles/assessments';
import { ASSET_TYPES } from './assets';
import {
  type AnyView,
  CalendarDate,
  Id,
  Instant,
  LongText,
  Name,
  Reference,
  ShortText,
  StoredRecord,
  Version,
  VersionedRecord,
} from './common';

export const BOOKING_KINDS = ['testing', 'reporting', 'retest', 'leave'] as const;

export const ScopeEntry = z.object({ assetId: Id, type: z.enum(ASSET_TYPES), address: z.string() });
export type ScopeEntry = z.infer<typeof ScopeEntry>;

export const Authorization = z.object({
  id: Id,
  scope: z.array(ScopeEntry),
  exclusions: z.string(),
  sourceAddresses: z.string(),
  emergencyContact: z.string(),
  startsOn: CalendarDate,
  endsOn: CalendarDate,
  signerName: z.string(),
  signedAt: Instant,
});
export type Authorization = z.infer<typeof Authorization>;

export const AssessmentProgress = VersionedRecord.extend({
  name: z.string(),
  number: z.int(),
  stage: z.enum(STAGES),
  customerId: Id,
  customer: Reference,
  projectId: Id,
  project: Reference,
  startsOn: CalendarDate.nullable(),
  endsOn: CalendarDate.nullable(),
  deliveredAt: Instant.nullable(),
  /** Whether the latest signature covers the present dates and scope. */
  authorized: z.boolean(),
});

export const CustomerAssessment = AssessmentProgress.extend({
  authorization: Authorization.nullable(),
  engineers: z.array(Reference).nullable(),
  sourceAddresses: z.string().nullable(),
});

/** The nullable texts are null for staff who may see the assessment's row but not its content. */
export const StaffAssessment = CustomerAssessment.extend({
  proofreaderId: Id.nullable(),
  proofreader: Reference.nullable(),
  proofreadingDueAt: Instant.nullable(),
  submittedById: Id.nullable(),
  submittedBy: Reference.nullable(),
  executiveSummary: z.string().nullable(),
  scope: z.string().nullable(),
  methodology: z.string().nullable(),
  limitations: z.string().nullable(),
  findingCount: z.int().nullable(),
  /** Why the report came back, until it is submitted again. */
  rejectionReason: z.string().nullable(),
});

export type Assessment = AnyView<typeof AssessmentProgress, typeof StaffAssessment>;

export const ReportTextChanges = z.object({
  executiveSummary: LongText,
  scope: LongText,
  methodology: LongText,
  limitations: LongText,
});
export const AssessmentChanges = ReportTextChanges.extend({ name: Name, sourceAddresses: ShortText });

export const ScheduleInput = z
  .object({
    assessmentId: Id,
    startsOn: CalendarDate,
    endsOn: CalendarDate,
    engineerIds: z.array(Id).min(1, 'Choose at least one engineer.').max(50),
    proofreaderId: Id.nullish(),
    sourceAddresses: ShortText.optional(),
  })
  .refine(({ startsOn, endsOn }) => endsOn >= startsOn, {
    path: ['endsOn'],
    error: 'The last day cannot be before the first.',
  });
export type ScheduleInput = z.infer<typeof ScheduleInput>;

export const AuthorizationInput = z.object({
  name: Name,
  exclusions: LongText.default(''),
  emergencyContact: ShortText.default(''),
  /** What the signer was shown. If given, the signature is refused when it has changed since. */
  assetIds: z.array(Id).optional(),
  version: Version,
});
export type AuthorizationInput = z.infer<typeof AuthorizationInput>;

export const ReviewInput = z
  .object({ approve: z.boolean(), reason: LongText.trim().default(''), version: Version })
  .refine(({ approve, reason }) => approve || reason !== '', { path: ['reason'], error: 'Say what must change.' });
export type ReviewInput = z.infer<typeof ReviewInput>;

export const Review = StoredRecord.omit({ can: true }).extend({
  assessmentId: Id,
  reviewerId: Id,
  approved: z.boolean(),
  reason: z.string(),
});

export const Check = z.object({ rule: z.string(), message: z.string(), findingId: Id.nullable() });
export type Check = z.infer<typeof Check>;
