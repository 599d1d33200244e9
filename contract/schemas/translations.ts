import { z } from 'zod';
import { Id, Language, LongText } from './common';

export const TRANSLATED_KINDS = [
  'template',
  'reportType',
  'findingField',
  'passage',
  'checklist',
  'service',
  'question',
  'plan',
  'clause',
  'firm',
] as const;
export type TranslatedKind = (typeof TRANSLATED_KINDS)[number];

/** `outdated`: its source has changed since. Like a missing one, it is not used. */
const TranslationState = z.enum(['translated', 'outdated', 'missing']);

export const TranslationQuery = z.object({ kind: z.enum(TRANSLATED_KINDS), language: Language });
export type TranslationQuery = z.infer<typeof TranslationQuery>;

/** A record, and how many of its texts are in each state. */
export const Translatable = z.object({ id: Id, name: z.string(), counts: z.record(TranslationState, z.int()) });
export type Translatable = z.infer<typeof Translatable>;

export const TranslatedText = z.object({
  field: z.string(),
  label: z.string(),
  source: z.string(),
  text: z.string(),
  state: TranslationState,
});
export type TranslatedText = z.infer<typeof TranslatedText>;

export const TranslationChanges = TranslationQuery.extend({
  texts: z
    .array(
      z.object({
        field: z.string(),
        text: LongText.describe('Empty takes the translation away'),
        source: z.string().optional().describe('What was translated. If the source differs by now, the reply is 409'),
        before: z.string().optional().describe('The translation that this replaces, checked likewise'),
      }),
    )
    .max(2000),
});
export type TranslationChanges = z.infer<typeof TranslationChanges>;
