import { z } from 'zod';
import { t } from '../i18n';
import { STAGES } from '../lifecycles/assessments';
import { ASSET_TYPES } from './assets';
import { RecordedAnswer } from './catalog';
import { ChecklistShare } from './checklists';
import {
  ByModel,
  CalendarDate,
  endsAfterStart,
  Id,
  Instant,
  Language,
  LongText,
  Name,
  Reference,
  ShortText,
  StoredRecord,
  Version,
  VersionedRecord,
  type AnyView,
} from './common';

export const BOOKING_KINDS = ['testing', 'reporting', 'retest', 'leave', 'training', 'tentative'] as const;
/** Those that need no assessment, and take their days from any work that is booked on them. */
export const AWAY_KINDS: readonly string[] = ['leave', 'training'];

export const TargetEntry = z.object({ assetId: Id, type: z.enum(ASSET_TYPES), address: z.string() });
export type TargetEntry = z.infer<typeof TargetEntry>;

export const Signature = z.object({
  id: Id,
  startsOn: CalendarDate,
  endsOn: CalendarDate,
  signerName: z.string(),
  /** When it was signed in the portal, or when a paper was recorded. */
  signedAt: Instant,
  /** The PDF, once it is made. */
  url: z.string().nullable(),
  paperSignedOn: CalendarDate.nullable(),
  paperUrl: z.string().nullable(),
});
export type Signature = z.infer<typeof Signature>;

export const Authorization = Signature.extend({
  scope: z.array(TargetEntry),
  exclusions: z.string(),
  sourceAddresses: z.string(),
  emergencyContact: z.string(),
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
  onHold: z.boolean(),
  checklist: ChecklistShare,
  /** Null outside the firm. */
  customerArchived: z.boolean().nullable(),
});

export const CustomerAssessment = AssessmentProgress.extend({
  authorization: Authorization.nullable(),
  /** Every authorization, newest first. */
  signatures: z.array(Signature).nullable(),
  /** The assets that came into scope after the latest signature, while testing is still to come or under way. */
  unauthorizedAssetIds: z.array(Id).nullable(),
  hold: z.object({ reason: z.string(), since: Instant, by: Reference, byCustomer: z.boolean() }).nullable(),
  cancelReason: z.string().nullable(),
  credentialCount: z.int().nullable(),
  openActionItems: z.int(),
  statusUpdateCount: z.int(),
  engineers: z.array(Reference).nullable(),
  sourceAddresses: z.string().nullable(),
  /** What was sold for this round. Empty if it is unbilled. */
  services: z.array(z.object({ name: z.string(), days: z.number(), answers: z.array(RecordedAnswer) })).nullable(),
});

/** The nullable texts are null for staff who may see the assessment's row but not its content. */
export const StaffAssessment = CustomerAssessment.extend({
  /** Of its report and letters. */
  language: Language,
  reportTypeId: Id,
  reportType: Reference,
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
  /** Why a delivered report was reopened, until the next is approved. */
  correctionReason: z.string().nullable(),
  /** Null for staff who may not see its content. */
  late: z.boolean().nullable(),
  /** The engineers whose leave falls on its coming days. Null but for managers. */
  onLeave: z.array(Reference).nullable(),
  unbilled: z.boolean(),
  /** Whether only half of its last day is booked. */
  endsAtNoon: z.boolean(),
});

export type Assessment = AnyView<typeof AssessmentProgress, typeof StaffAssessment>;

export const ReportTextChanges = z.object({
  executiveSummary: LongText,
  scope: LongText,
  methodology: LongText,
  limitations: LongText,
  byModel: ByModel,
});
export const AssessmentChanges = ReportTextChanges.extend({
  name: Name,
  sourceAddresses: ShortText,
  reportTypeId: Id,
  language: Language,
});

export const ScheduleInput = z
  .object({
    assessmentId: Id,
    startsOn: CalendarDate,
    endsOn: CalendarDate,
    engineerIds: z
      .array(Id)
      .min(1, { error: () => t('Choose at least one engineer.') })
      .max(50),
    endsAtNoon: z.boolean().optional().describe('Books only half of the last day. Left out, that stays as it is'),
    proofreaderId: Id.nullish(),
    sourceAddresses: ShortText.optional(),
  })
  .refine(...endsAfterStart);
export type ScheduleInput = z.infer<typeof ScheduleInput>;

export const AuthorizationInput = z.object({
  name: Name,
  exclusions: LongText.default(''),
  emergencyContact: ShortText.optional().describe('By default, the customer’s emergency contacts'),
  /** What the signer was shown. If given, the signature is refused when it has changed since. */
  assetIds: z.array(Id).optional(),
  version: Version,
});
export type AuthorizationInput = z.infer<typeof AuthorizationInput>;

export const PaperAuthorizationInput = AuthorizationInput.extend({ uploadId: Id, signedOn: CalendarDate.optional() });
export type PaperAuthorizationInput = z.infer<typeof PaperAuthorizationInput>;

export const Reason = z.object({ reason: LongText.trim().min(1, { error: () => t('Give a reason.') }) });
export const OptionalReason = z.object({ reason: LongText.trim().default('') });

export const Cancellation = OptionalReason.extend({
  forfeit: z.boolean().default(false).describe('The customer gives up the paid round, so no other takes its place'),
});
export type Cancellation = z.infer<typeof Cancellation>;

export const ReviewInput = z
  .object({ approve: z.boolean(), reason: LongText.trim().default(''), version: Version })
  .refine(({ approve, reason }) => approve || reason !== '', {
    path: ['reason'],
    error: () => t('Say what must change.'),
  });
export type ReviewInput = z.infer<typeof ReviewInput>;

export const Review = StoredRecord.omit({ can: true }).extend({
  assessmentId: Id,
  reviewerId: Id,
  approved: z.boolean(),
  reason: z.string(),
});

export const Check = z.object({
  rule: z.string(),
  message: z.string(),
  findingId: Id.nullable(),
  /** Where in the finding or the report, and at which words. */
  field: z.string().optional(),
  quote: z.string().optional(),
  suggestions: z.array(z.string()).optional(),
  /** The report cannot be approved until it is mended. */
  blocks: z.boolean().optional(),
});
export type Check = z.infer<typeof Check>;
