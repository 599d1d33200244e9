import { readFile } from 'node:fs/promises';
import { createHunspellFromStrings, type Hunspell } from 'hunspell-wasm';
import type { LanguageFault } from '../../schema/desk';
import { isWord } from './words';

const WORD = /\p{L}{1,60}(?:['’]\p{L}{1,60})*/gu;
/** Suggesting takes far longer than checking. */
const MOST_SUGGESTED = 5;

export async function openDictionary({ aff, dic }: { aff: string; dic: string }): Promise<Hunspell> {
  const [rules, words] = [await readFile(aff), await readFile(dic)];
  // The rules name the encoding of both files.
  const SET = /^SET\s+(\S+)/m;
  const decoder = new TextDecoder(SET.exec(rules.toString('latin1'))?.[1] ?? 'latin1');
  return createHunspellFromStrings(`SET UTF-8\n${decoder.decode(rules).replace(SET, '')}`, decoder.decode(words));
}

export function misspellings(prose: string, dictionary: Hunspell): LanguageFault[] {
  const unknown = [...prose.matchAll(WORD)]
    .filter(({ 0: word, index }) => isWord(prose, index, index + word.length))
    .filter(({ 0: word, index }) => {
      // An abbreviation is listed with its full stop, and the first part of a compound with its hyphen.
      const forms = [word, word + (/^[.-]/.exec(prose.slice(index + word.length))?.[0] ?? '')];
      return !forms.some((form) => dictionary.testSpelling(form.replaceAll('’', "'")));
    });
  return [...new Set(unknown.map(([word]) => word))].map((quote, index) => ({
    ...{ rule: 'spelling', quote, advice: '' },
    suggestions: index < MOST_SUGGESTED ? dictionary.getSpellingSuggestions(quote).slice(0, 3) : [],
  }));
}
