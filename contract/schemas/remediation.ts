import { z } from 'zod';
import { t } from '../i18n';
import { RETEST_STATUSES } from '../lifecycles/findings';
import { ACCOUNT_TYPES } from '../roles';
import { CalendarDate, Id, Instant, LongText, Reference, Severity, StoredRecord } from './common';

const Note = LongText.trim();
const Result = z.enum(['fixed', 'open']);

export const Assignment = z.object({ assigneeId: Id.nullable() });
export const Explanation = z.object({ reason: Note.min(1, { error: () => t('Give a reason.') }) });

export const RetestRequest = z.object({ note: Note.default(''), credentials: LongText.default('') });
export type RetestRequest = z.infer<typeof RetestRequest>;

/** A location that is not named takes `result`, or without one stays as it is. */
export const RetestResult = z.object({
  result: Result.optional(),
  evidence: Note.default(''),
  locations: z
    .array(z.object({ id: Id, result: Result, evidence: Note.default('') }))
    .max(10_000)
    .default([]),
});
export type RetestResult = z.infer<typeof RetestResult>;

export const RetestedLocation = z.object({ id: Id, name: z.string(), result: Result, evidence: z.string() });
export type RetestedLocation = z.infer<typeof RetestedLocation>;

export const Retest = StoredRecord.extend({
  findingId: Id,
  finding: Reference,
  severity: Severity,
  projectId: Id,
  project: Reference,
  customer: Reference,
  status: z.enum(RETEST_STATUSES),
  note: z.string(),
  requestedBy: Reference.nullable(),
  engineerId: Id.nullable(),
  engineer: Reference.nullable(),
  dueOn: CalendarDate,
  overdue: z.boolean(),
  hasCredentials: z.boolean(),
  recordedAt: Instant.nullable(),
  evidence: z.string(),
  locations: z.array(RetestedLocation),
});
export type Retest = z.infer<typeof Retest>;

export const NewComment = z.object({
  text: Note.min(1, { error: () => t('Write a comment.') }),
  internal: z.boolean().default(false),
});
export type NewComment = z.infer<typeof NewComment>;
export const FindingComment = StoredRecord.extend({ author: Reference, text: z.string(), internal: z.boolean() });
export type FindingComment = z.infer<typeof FindingComment>;

export const Participant = Reference.extend({ accountType: z.enum(ACCOUNT_TYPES) });
export type Participant = z.infer<typeof Participant>;

export const HistoryEntry = z.object({ at: Instant, by: z.string().nullable(), text: z.string(), note: z.string() });
export type HistoryEntry = z.infer<typeof HistoryEntry>;
