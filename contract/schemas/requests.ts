import { z } from 'zod';
import { t } from '../i18n';
import { REQUEST_STATUSES } from '../lifecycles/requests';
import { Answer, Question, RecordedAnswer } from './catalog';
import { CalendarDate, Email, Id, Reference, VersionedRecord } from './common';

export const AskedQuestion = Question.pick({
  id: true,
  text: true,
  help: true,
  type: true,
  required: true,
  order: true,
}).extend({
  choices: z.array(z.object({ value: z.string(), label: z.string() })),
});
export type AskedQuestion = z.infer<typeof AskedQuestion>;

/** A service with its questions, and nothing from which a price could be worked out. */
export const AskableService = Reference.extend({ description: z.string(), questions: z.array(AskedQuestion) });
export type AskableService = z.infer<typeof AskableService>;

export const RequestedLine = z.object({
  serviceId: Id,
  name: z.string(),
  answers: z.array(RecordedAnswer.omit({ days: true })),
});
export type RequestedLine = z.infer<typeof RequestedLine>;

export const TestRequest = VersionedRecord.extend({
  name: z.string(),
  status: z.enum(REQUEST_STATUSES),
  customerId: Id,
  customer: Reference,
  lines: z.array(RequestedLine),
  targets: z.string(),
  earliestOn: CalendarDate.nullable(),
  latestOn: CalendarDate.nullable(),
  note: z.string(),
  askedBy: z.string(),
  email: z.string(),
  closeReason: z.string(),
  /** False while it is with the managers, because a paid round is left. */
  isWithSeller: z.boolean(),
  round: Reference.nullable(),
  /** The latest revision that the reader may see. */
  quote: Reference.nullable(),
});
export type TestRequest = z.infer<typeof TestRequest>;

const Note = z.string().trim().max(10_000);

export const RequestInput = z.object({
  lines: z
    .array(z.object({ serviceId: Id, answers: z.record(z.string(), Answer.nullable()).default({}) }))
    .min(1, { error: () => t('Choose at least one service.') })
    .max(20),
  targets: z.union([Note, z.array(z.string().max(500)).max(1000)]).default(''),
  earliestOn: CalendarDate.nullish(),
  latestOn: CalendarDate.nullish(),
  note: Note.default(''),
});
export type RequestInput = z.infer<typeof RequestInput>;

export const RequestInvitation = z.object({ email: Email, serviceIds: z.array(Id).max(20).default([]) });
export type RequestInvitation = z.infer<typeof RequestInvitation>;
