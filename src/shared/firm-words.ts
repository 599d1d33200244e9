import { useCallback } from 'react';
import { language } from '@contract/i18n';
import { SOURCE_LANGUAGE, type Language } from '@contract/languages';
import { useRead } from '../dataProvider/hooks';
import { useSession } from '../state/session';

/** Translates a field's label, a category or an industry, and with `passages` one of those. It falls back on the source. */
export function useFirmWords(wanted: Language = language(), passages = false): (text: string) => string {
  const { firmLanguage } = useSession();
  const enabled = wanted !== SOURCE_LANGUAGE || firmLanguage !== SOURCE_LANGUAGE;
  const query = { language: wanted, passages: String(passages) };
  const words = useRead('GET /translations/words', { query, enabled }).data?.words;
  return useCallback((text) => (words && Object.hasOwn(words, text) && words[text]) || text, [words]);
}
