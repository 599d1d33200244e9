import { z } from 'zod';
import { t } from '../i18n';
import {
  Amount,
  Currency,
  Id,
  LongText,
  Money,
  Name,
  Percentage,
  ShortText,
  VersionedRecord,
  type AnyView,
} from './common';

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

/** An answer with its question's words, so that it outlives any change to the catalog. */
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
  /** Null for the default type. */
  reportTypeId: Id.nullable(),
  /** Without one, the items of its methodology are the steps. */
  checklistId: Id.nullable(),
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

/** Never negative, so that more scope never costs less. */
const Days = z.number().min(0).max(1000).multipleOf(0.001);

export const ServiceChanges = z.object({
  name: Name,
  category: ShortText.nullable().overwrite((category) => category || null),
  description: LongText,
  methodology: LongText,
  reportTypeId: Id.nullable(),
  checklistId: Id.nullable(),
  baseDays: Days,
  dayRates: z
    .record(z.string(), Amount)
    .refine((rates) => Object.keys(rates).every((code) => Currency.safeParse(code).data === code), {
      error: () => t('Use currency codes, such as USD.'),
    }),
  active: z.boolean(),
});

export const QuestionChanges = z.object({
  text: ShortText.min(1),
  help: ShortText,
  type: z.enum(QUESTION_TYPES),
  required: z.boolean(),
  daysPerUnit: Days,
  choices: z.array(z.object({ value: Name, label: Name, days: Days.default(0) })).max(50),
});

export const PlanChanges = z.object({
  name: Name,
  termMonths: z.int().min(1).max(60),
  assessmentsPerTerm: z.int().min(1).max(52),
  discount: Percentage,
  active: z.boolean(),
});

/** Ids in their new order, or objects that have an id and perhaps a place. */
export const OrderInput = z.object({
  items: z
    .array(z.union([Id, z.object({ id: Id, order: z.number().optional() })], { error: () => t('Send an id.') }))
    .min(1)
    .max(1000),
});
