import { z } from 'zod';
import { localized, t } from '../i18n';
import { WRITING_STATES } from '../lifecycles/findings';
import { ByModel, Id, Instant, LongText, Reference, Severity, ShortText, StoredRecord } from './common';
import { PublishedFinding } from './findings';

export const REPORT_TEXT_LABELS = localized(
  () =>
    ({
      executiveSummary: t('Executive summary'),
      scope: t('Notes on scope'),
      methodology: t('Methodology'),
      limitations: t('Limitations'),
    }) as const,
);
export type ReportTextField = keyof typeof REPORT_TEXT_LABELS;
export const REPORT_TEXT_FIELDS = Object.keys(REPORT_TEXT_LABELS) as ReportTextField[];

export const FindingRevision = PublishedFinding.pick({
  id: true,
  createdAt: true,
  title: true,
  severity: true,
  severityReason: true,
  cvssVector: true,
  category: true,
  cwe: true,
  otherCwes: true,
  custom: true,
  description: true,
  impact: true,
  evidence: true,
  remediation: true,
  references: true,
  publishedAt: true,
}).extend({ author: Reference.nullable(), byModel: z.boolean() });
export type FindingRevision = z.infer<typeof FindingRevision>;

export const OutlineEntry = z.object({
  id: Id,
  reference: z.string(),
  title: z.string(),
  severity: Severity,
  writing: z.enum(WRITING_STATES),
  included: z.boolean(),
});
export type OutlineEntry = z.infer<typeof OutlineEntry>;

export const OutlineChanges = z.strictObject({
  /** These findings trade places among themselves, into this order. */
  items: z.array(Id).max(2000).default([]),
  include: z.array(Id).max(2000).default([]),
  exclude: z.array(Id).max(2000).default([]),
});
export type OutlineChanges = z.infer<typeof OutlineChanges>;

export const TextChange = z.object({
  id: Id,
  createdAt: Instant,
  findingId: Id.nullable(),
  /** The finding's reference and title. */
  finding: z.string().nullable(),
  field: z.string(),
  before: z.string(),
  after: z.string(),
  author: Reference.nullable(),
  /** How many reviews the report had had by then. */
  round: z.int(),
  whileProofread: z.boolean(),
  byModel: z.boolean(),
});
export type TextChange = z.infer<typeof TextChange>;

const Passage = z.object({ basis: z.string().max(400_000), start: z.int().min(0), end: z.int().min(1) });

export const Pin = StoredRecord.extend({
  assessmentId: Id,
  findingId: Id.nullable(),
  field: z.string(),
  quote: z.string(),
  passage: Passage,
  text: z.string(),
  author: Reference,
  byModel: z.boolean(),
  resolved: z.boolean(),
  replies: z.array(z.object({ author: Reference, text: z.string(), createdAt: Instant })),
});
export type Pin = z.infer<typeof Pin>;

const PinText = LongText.trim().min(1).max(10_000);
export const NewPin = z.strictObject({
  findingId: Id.nullish(),
  field: ShortText.describe('Such as description, executiveSummary, custom.<key> or section.<key>'),
  text: PinText,
  /** The words to pin it to, where they first stand in the saved text. */
  quote: LongText.min(1).optional(),
  /** Instead of `quote`: the exact stretch, in the text as the caller sees it. */
  passage: Passage.optional(),
  byModel: ByModel,
});
export type NewPin = z.infer<typeof NewPin>;
export const PinReply = z.strictObject({ text: PinText });

export const Suggestion = z.object({
  id: z.string(),
  author: z.string(),
  byModel: z.boolean(),
  /** The start of each side, as plain text. */
  removed: z.string(),
  added: z.string(),
});
export type Suggestion = z.infer<typeof Suggestion>;

const InReport = z.object({ findingId: Id.nullable(), field: z.string() });
export const PlacedSuggestion = Suggestion.extend(InReport.shape);
export type PlacedSuggestion = z.infer<typeof PlacedSuggestion>;
/** A change that the editor shows and the record has refused. */
export const UnsavedField = InReport.extend({ problem: z.string() });
export type UnsavedField = z.infer<typeof UnsavedField>;

export const SuggestionVerdict = z.strictObject({
  accept: z.boolean().describe('False rejects them'),
  ids: z.array(z.string().max(40)).min(1).max(10_000),
});
export type SuggestionVerdict = z.infer<typeof SuggestionVerdict>;

export const Fix = z.strictObject({
  findingId: Id.nullish(),
  field: ShortText,
  quote: z.string().min(1).max(500).describe('As the check gives it'),
  replacement: z.string().max(500).optional().describe('Suggested for the quote. Without it, the secret is masked'),
});
export type Fix = z.infer<typeof Fix>;

export const DictionaryWord = StoredRecord.extend({ word: z.string() });
export type DictionaryWord = z.infer<typeof DictionaryWord>;
export const NewDictionaryWord = z.strictObject({
  word: ShortText.toLowerCase()
    .min(1)
    .max(100)
    .regex(/^\S+$/, { error: () => t('Add one word at a time.') }),
});

const Pixel = z.int().min(0).max(100_000);
/** From one corner to the opposite one, in the image's own pixels. An arrow points at the second. */
const Stroke = z.object({ x1: Pixel, y1: Pixel, x2: Pixel, y2: Pixel });
export type Stroke = z.infer<typeof Stroke>;

export const ImageEdit = z.strictObject({
  crop: Stroke.optional(),
  marks: z
    .array(Stroke.extend({ kind: z.enum(['blackout', 'box', 'arrow']) }))
    .max(200)
    .default([]),
  /** The size of the image that the marks were drawn on. Another size means that someone has cropped it since. */
  drawnOn: z.object({ width: Pixel, height: Pixel }).optional(),
  /** A manager's consent to withdraw the delivered reports that show the image. */
  withdrawReports: z.boolean().default(false),
});
export type ImageEdit = z.infer<typeof ImageEdit>;
