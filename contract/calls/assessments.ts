import { z } from 'zod';
import { defineCalls } from '../call';
import { assessmentRecords, checklistRecords } from '../records/assessments';
import {
  AuthorizationInput,
  Cancellation,
  OptionalReason,
  PaperAuthorizationInput,
  Reason,
  Review,
  ReviewInput,
  ScheduleInput,
} from '../schemas/assessments';
import { NewStep, StepChanges } from '../schemas/checklists';
import { Id, Reference, Version, Warnings } from '../schemas/common';
import { TextChange } from '../schemas/desk';

export const assessmentCalls = defineCalls({
  'POST /assessments/:id/submit': { summary: 'Submit the report for proofreading', reply: assessmentRecords.reply },
  'POST /assessments/:id/reports/:uploadId/reject': {
    summary: 'Send a report back to its authors',
    body: Reason.extend({ version: Version }),
    reply: { review: Review, assessment: assessmentRecords.schema },
  },
  'POST /assessments/:id/review': {
    summary: 'Approve the report, which delivers it, or send it back',
    body: ReviewInput,
    reply: { review: Review, assessment: assessmentRecords.schema },
  },
  'POST /assessments/:id/close': {
    summary: 'Close a delivered assessment, which erases its credentials',
    reply: assessmentRecords.reply,
  },
  'POST /assessments/:id/cancel': {
    summary: 'Cancel an assessment, which frees its engineers and erases its credentials',
    body: Cancellation,
    reply: assessmentRecords.reply,
  },
  'POST /assessments/:id/replace': {
    summary: 'Give back a paid round that was given up, and return the assessment that takes its place',
    reply: assessmentRecords.reply,
  },
  'POST /projects/:id/schedule': {
    summary: 'Schedule an assessment',
    body: ScheduleInput,
    reply: { assessment: assessmentRecords.schema, warnings: Warnings },
  },
  'POST /projects/:id/schedule/preview': {
    summary: 'The warnings that this schedule would give, and who is free. Changes nothing',
    body: ScheduleInput,
    reply: { warnings: Warnings, bookedDays: z.number(), holidays: z.array(z.string()), free: z.array(Reference) },
  },
  'POST /assessments/:id/steps': {
    summary: "Add a step to an assessment's checklist",
    body: NewStep,
    reply: checklistRecords.reply,
  },
  'POST /assessments/:id/checklists': {
    summary: 'Add the steps of a checklist from the library, but for those that the assessment has',
    body: z.object({
      checklistId: Id,
      level: z.int().min(1).max(9).nullish().describe('Leaves out steps of a higher level'),
    }),
    reply: { added: z.int() },
  },
  'POST /assessments/:id/steps/remove': {
    summary: 'Remove steps that nobody has tested, noted or linked',
    body: z.object({ ids: z.array(Id).min(1).max(5000) }),
    reply: { removed: z.int() },
  },
  'POST /steps/:id/tick': {
    summary: 'Give a step of the checklist its result, owner, note or findings',
    body: StepChanges,
    reply: checklistRecords.reply,
  },
  'POST /assessments/:id/authorize': {
    summary: 'Sign the present scope and dates',
    body: AuthorizationInput,
    reply: assessmentRecords.reply,
  },
  'POST /assessments/:id/authorize/paper': {
    summary: 'Record that the present scope and dates were signed on paper, which was uploaded first',
    body: PaperAuthorizationInput,
    reply: assessmentRecords.reply,
  },
  'GET /authorizations/:id/file': { summary: 'A signed authorization as a PDF', reply: 'raw' },
  'POST /assessments/:id/start': { summary: 'Start testing', reply: assessmentRecords.reply },
  'POST /assessments/:id/hold': {
    summary: 'Stop all testing until a manager resumes it',
    body: Reason,
    reply: assessmentRecords.reply,
  },
  'POST /assessments/:id/resume': { summary: 'Lift a hold', reply: assessmentRecords.reply },
  'POST /assessments/:id/correct': {
    summary: 'Reopen a delivered report to correct it',
    body: OptionalReason,
    reply: assessmentRecords.reply,
  },
  'GET /assessments/:id/changes': {
    summary: "Who changed what in a report's own text, and in its findings since it was first submitted",
    reply: { round: z.int(), changes: z.array(TextChange) },
  },
});

declare module '../api' {
  interface Declared {
    assessmentCalls: typeof assessmentCalls;
  }
}
