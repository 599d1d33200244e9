import { z } from 'zod';
import { localized, t } from '../i18n';
import type { FindingSection } from '../lifecycles/findings';
import { CRITICALITIES } from './assets';
import { CalendarDate, Id, Language, LongText, Reference, Severity, ShortText, StoredRecord } from './common';

const AI_PROVIDERS = ['none', 'openai-compatible', 'anthropic'] as const;

export const AiSettings = z.object({
  provider: z.enum(AI_PROVIDERS),
  baseUrl: ShortText,
  model: ShortText,
  /** The server is on the firm's own network, but passes text on to a hosted model. */
  isRelay: z.boolean(),
  /** What the model can hold at once, its answer included. */
  contextTokens: z.int().min(4096).max(2_000_000),
  /** How long the model may stay silent. */
  timeoutSeconds: z.int().min(1).max(300),
  dailyCalls: z.int().min(0).max(1_000_000),
  /** For the people of one customer or one partner together. */
  dailyCallsPerCompany: z.int().min(0).max(1_000_000),
  voice: z.string().trim().max(1000),
  spelling: z.enum(['American', 'British']),
  wordsToAvoid: ShortText,
});
export type AiSettings = z.infer<typeof AiSettings>;
export const AiSettingsChanges = z.strictObject({ ...AiSettings.partial().shape, apiKey: ShortText.optional() });
export type AiSettingsChanges = z.infer<typeof AiSettingsChanges>;

export const AiUsage = z.object({ calls: z.int(), inputTokens: z.int(), outputTokens: z.int() });
export type AiUsage = z.infer<typeof AiUsage>;

/** `forbidden` is the customer's choice, and holds whether or not a model is set. `unconsented` is about a hosted one. */
export const AiState = z.enum(['ready', 'unset', 'forbidden', 'unconsented']);
export type AiState = z.infer<typeof AiState>;

export const AiConsent = StoredRecord.extend({
  customerId: Id,
  customer: Reference,
  host: z.string(),
  /** Who recorded it. */
  user: Reference.nullable(),
  /** Where the customer gave it, if the firm recorded it for them. */
  basis: z.string(),
});
export type AiConsent = z.infer<typeof AiConsent>;
export const NewAiConsent = z.object({ host: ShortText, basis: ShortText.optional() });
export type NewAiConsent = z.infer<typeof NewAiConsent>;
/** The host of the model, if it is a hosted one. */
const hostedAt = z.string().nullable();
export const ConsentStanding = z.object({ host: hostedAt, consent: AiConsent.nullable() });
export const AiOverview = z.object({ settings: AiSettings, hasKey: z.boolean(), hostedAt, today: AiUsage });

export const AI_TASK_LABELS = localized(
  () =>
    ({
      rewrite: t('Rewrite'),
      shorten: t('Shorten'),
      grammar: t('Fix grammar'),
      instruction: t('Follow an instruction'),
      draft: t('Draft from notes'),
      rating: t('Suggest CWE and vector'),
      translate: t('Translate'),
      summary: t('Draft the executive summary'),
      proofread: t('Proofread the report'),
      briefing: t('Project briefing'),
      explanation: t('Explain a finding'),
      question: t('Answer a question'),
      test: t('Test'),
    }) as const,
);
export type AiTask = keyof typeof AI_TASK_LABELS;
export const AI_TASKS = Object.keys(AI_TASK_LABELS) as [AiTask, ...AiTask[]];
/** `started` is a call under way, or one that the portal did not live to see the end of. */
export const AI_OUTCOMES = ['started', 'done', 'stopped', 'failed'] as const;

export const AiCall = StoredRecord.extend({
  task: z.enum(AI_TASKS),
  user: Reference.nullable(),
  customerId: Id.nullable(),
  customer: Reference.nullable(),
  recordId: Id.nullable(),
  model: z.string(),
  outcome: z.enum(AI_OUTCOMES),
  inputTokens: z.int(),
  outputTokens: z.int(),
  /** The provider gave no counts, so they are worked out from the texts' lengths. */
  isEstimate: z.boolean(),
});
export type AiCall = z.infer<typeof AiCall>;

const preview = z.boolean().optional().describe('Replies with what would be sent, and sends nothing');
const Wanted = LongText.regex(/\S/, { error: () => t('There is no text to work on.') });

export const EDITS = ['rewrite', 'shorten', 'grammar'] as const;
export const LONGEST_INSTRUCTION = 1000;
const Instruction = z.string().trim().min(1).max(LONGEST_INSTRUCTION);
const edits = [
  z.strictObject({ task: z.enum(EDITS), text: Wanted, preview }),
  z.strictObject({ task: z.literal('instruction'), text: Wanted, instruction: Instruction, preview }),
  z.strictObject({ task: z.literal('translate'), text: Wanted, language: Language, preview }),
] as const;
export type EditRequest = z.infer<(typeof edits)[number]>;

export const FindingAiRequest = z.discriminatedUnion('task', [
  ...edits,
  z.strictObject({ task: z.literal('draft'), notes: Wanted, preview }),
  z.strictObject({ task: z.literal('rating'), version: z.enum(['3.1', '4.0']).default('3.1'), preview }),
]);
export const ReportAiRequest = z.discriminatedUnion('task', [
  ...edits,
  z.strictObject({ task: z.enum(['summary', 'proofread']), preview }),
]);

export const REMEMBERED_TURNS = 6;
export const Question = z.strictObject({
  question: Instruction.optional().describe('Without it, the model writes the briefing or the explanation'),
  earlier: z
    .array(z.strictObject({ question: Instruction.optional(), answer: z.string().max(50_000) }))
    .max(REMEMBERED_TURNS)
    .default([]),
  preview,
});
export type Question = z.infer<typeof Question>;

export const AiPreview = z.object({
  /** The server that would get it. Only staff are told. */
  destination: z.string().nullable(),
  requests: z.array(z.object({ system: z.string(), user: z.string() })),
  /** The model's own notes on these parts are then sent back to it, still masked. */
  isFollowedByNotes: z.boolean(),
  masks: z.array(z.object({ mask: z.string(), value: z.string() })),
});
export type AiPreview = z.infer<typeof AiPreview>;

export const RankedFinding = z.object({
  id: Id,
  reference: z.string(),
  title: z.string(),
  severity: Severity,
  /** Of its most critical asset that is not fixed yet, among those that the reader may see. */
  criticality: z.enum(CRITICALITIES).nullable(),
  dueOn: CalendarDate.nullable(),
  overdue: z.boolean(),
});
export type RankedFinding = z.infer<typeof RankedFinding>;

export interface Fact {
  kind: 'code' | 'address' | 'image' | 'identifier' | 'figure' | 'mask';
  text: string;
}

export interface SuggestedText {
  /** Absent when it stands for the text that was sent. */
  field?: 'title' | FindingSection;
  text: string;
  /** In the input, and changed or missing here. */
  lost: Fact[];
  /** Here, and not in the input. */
  added: Fact[];
}

export interface SuggestedRating {
  cwe: number;
  cweReason: string;
  vector: string;
  vectorReason: string;
  score: number;
  severity: z.infer<typeof Severity>;
  added: Fact[];
}

export interface SuggestedComment {
  findingId: string | null;
  field: string;
  place: string;
  quote: string;
  text: string;
}

export interface AiResult {
  /** What the reader should know about how it came about. The portal's words, not the model's. */
  notes: string[];
  texts?: SuggestedText[];
  rating?: SuggestedRating;
  comments?: SuggestedComment[];
  sources?: Pick<RankedFinding, 'id' | 'reference' | 'title'>[];
}

/** The stream's events. It ends with `done` or `error`. */
export type AiEvent =
  | { type: 'step'; step: number; steps: number }
  | { type: 'text'; text: string }
  | { type: 'done'; result: AiResult }
  | { type: 'error'; message: string };
