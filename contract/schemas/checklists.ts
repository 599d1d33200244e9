import { z } from 'zod';
import { Id, Instant, Reference, ShortText, VersionedRecord } from './common';

export const STEP_STATES = ['open', 'done', 'not-applicable'] as const;

export const ChecklistStep = VersionedRecord.extend({
  assessmentId: Id,
  position: z.int(),
  /** The service whose methodology it comes from. Empty for one that the team added. */
  section: z.string(),
  text: z.string(),
  state: z.enum(STEP_STATES),
  note: z.string(),
  settledAt: Instant.nullable(),
  settledBy: Reference.nullable(),
});
export type ChecklistStep = z.infer<typeof ChecklistStep>;

export const StepChanges = z.object({ state: z.enum(STEP_STATES), note: ShortText.optional() });
export type StepChanges = z.infer<typeof StepChanges>;
export const NewStep = z.object({ text: ShortText.min(1) });

/** `done` includes the steps that do not apply. */
export const ChecklistShare = z.object({ done: z.int(), total: z.int() });
export type ChecklistShare = z.infer<typeof ChecklistShare>;
