import { z } from 'zod';
import { defineCalls } from '../call';
import { Language } from '../schemas/common';
import {
  Translatable,
  TRANSLATED_KINDS,
  TranslatedText,
  TranslationChanges,
  TranslationQuery,
} from '../schemas/translations';

const texts = { name: z.string(), texts: z.array(TranslatedText) };

export const translationCalls = defineCalls({
  'GET /translations': {
    summary: 'The records of one kind, and how far each is translated',
    query: TranslationQuery.partial({ kind: true }),
    reply: {
      kinds: z
        .array(z.enum(TRANSLATED_KINDS))
        .describe('Those that the caller may translate. The first is the default'),
      canDraft: z.boolean(),
      translatables: z.array(Translatable),
    },
  },
  'GET /translations/words': {
    summary: 'The translations of fields, categories and industries, or with `passages` of those too, by their source',
    query: z.object({ language: Language, passages: z.stringbool().default(false) }),
    reply: { words: z.record(z.string(), z.string()) },
  },
  'GET /translations/:id/texts': {
    summary: "A record's texts, with their translations",
    query: TranslationQuery,
    reply: texts,
  },
  'POST /translations/:id/texts': {
    summary: "Translate some of a record's texts",
    body: TranslationChanges,
    reply: texts,
  },
  'POST /translations/:id/ai': {
    summary: 'Have the model draft the translation of one text, as server-sent events. Nothing is stored',
    body: TranslationQuery.extend({ field: z.string() }),
    reply: 'raw',
  },
  'GET /quotes/:id/untranslated': {
    summary: "The texts of a draft that have no translation into its customer's language",
    reply: { language: Language, untranslated: z.array(z.string()) },
  },
});

declare module '../api' {
  interface Declared {
    translationCalls: typeof translationCalls;
  }
}
