import { z } from 'zod';
import { type AnyView, Id, Money, VersionedRecord } from './common';

export const QUESTION_TYPES = ['number', 'boolean', 'choice', 'text'] as const;

export const Choice = z.object({ value: z.string(), label: z.string(), days: z.number() });
export type Choice = z.infer<typeof Choice>;

export const Question = VersionedRecord.extend({
  serviceId: Id,
  text: z.string(),
  help: z.string(),
  type: z.enum(QUESTION_TYPES),
  required: z.boolean(),
  /** Days added for each unit of a number, or for a yes. */
  daysPerUnit: z.number(),
  choices: z.array(Choice),
  order: z.int(),
});
export type Question = z.infer<typeof Question>;

export const Answer = z.union([z.number(), z.boolean(), z.string().max(2000)]);
export type Answer = z.infer<typeof Answer>;

/** An answer with its question's words, so that it outlives any change to the catalogue. */
export const RecordedAnswer = z.object({
  questionId: Id,
  question: z.string(),
  value: Answer,
  label: z.string(),
  days: z.number(),
});
export type RecordedAnswer = z.infer<typeof RecordedAnswer>;

export const UnpricedService = VersionedRecord.extend({
  name: z.string(),
  category: z.string().nullable(),
  description: z.string(),
  methodology: z.string(),
  baseDays: z.number(),
  active: z.boolean(),
  order: z.int(),
});
export const PricedService = UnpricedService.extend({ dayRates: z.record(z.string(), Money) });
export type Service = AnyView<typeof UnpricedService, typeof PricedService>;

export const Plan = VersionedRecord.extend({
  name: z.string(),
  termMonths: z.int(),
  assessmentsPerTerm: z.int(),
  discount: z.number(),
  active: z.boolean(),
  order: z.int(),
});
export type Plan = z.infer<typeof Plan>;
