import { z } from 'zod';
import { localized, t } from '../i18n';
import { Id, Instant, Reference, ShortText, VersionedRecord, type AnyView } from './common';

/** `done` is a step that was carried out and has no verdict, as a methodology's steps are. */
export const STEP_STATES = ['open', 'done', 'passed', 'failed', 'not-applicable'] as const;
export type StepState = (typeof STEP_STATES)[number];

export const STEP_STATE_LABELS: Record<StepState, string> = localized(() => ({
  open: t('Not tested'),
  done: t('Tested'),
  passed: t('Passed'),
  failed: t('Failed'),
  'not-applicable': t('Not applicable'),
}));

/** By an asset's address. */
const StepResults = z.record(z.string().max(2000), z.enum(STEP_STATES));
export type StepResults = z.infer<typeof StepResults>;

export const CustomerStep = VersionedRecord.extend({
  assessmentId: Id,
  position: z.int(),
  /** The group or the service that it comes from. Empty for one that the team added. */
  section: z.string(),
  /** Its id in a standard, such as WSTG-INPV-05. */
  code: z.string(),
  text: z.string(),
  /** A verdict is the team's until the report tells it, and is `done` for anyone else. */
  state: z.enum(STEP_STATES),
  /** The team's. Empty for anyone else. */
  note: z.string(),
  settledAt: Instant.nullable(),
  settledBy: Reference.nullable(),
});

export const TeamStep = CustomerStep.extend({
  guidance: z.string(),
  ownerId: Id.nullable(),
  owner: Reference.nullable(),
  results: StepResults,
  findings: z.array(Reference.extend({ reference: z.string() })),
});
export type ChecklistStep = AnyView<typeof CustomerStep, typeof TeamStep>;

export const StepChanges = z
  .object({
    state: z.enum(STEP_STATES),
    note: ShortText,
    ownerId: Id.nullable(),
    results: StepResults.describe('If there are any, the step’s own state follows from them'),
    findingIds: z.array(Id).max(100),
  })
  .partial();
export type StepChanges = z.infer<typeof StepChanges>;

export const NewStep = z.object({ text: ShortText.min(1) });

/** `done` includes the steps that do not apply. */
export const ChecklistShare = z.object({ done: z.int(), total: z.int() });
export type ChecklistShare = z.infer<typeof ChecklistShare>;
