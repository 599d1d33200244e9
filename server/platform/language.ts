import { AsyncLocalStorage } from 'node:async_hooks';
import { readFileSync } from 'node:fs';
import { language, SOURCE_VOICE, speakWith, type Voice } from '@contract/i18n';
import { firstSpoken, SOURCE_LANGUAGE, type Language } from '@contract/languages';
import { packagePath } from './paths';

const speaking = new AsyncLocalStorage<Voice>();
const voices = new Map<Language, Voice>([[SOURCE_LANGUAGE, SOURCE_VOICE]]);

speakWith(() => speaking.getStore() ?? SOURCE_VOICE);

function voiceOf(wanted: Language): Voice {
  const known = voices.get(wanted);
  if (known) return known;
  const stored = JSON.parse(readFileSync(packagePath('locales', `${wanted}.json`), 'utf8')) as Record<string, string>;
  const catalog = new Map(Object.entries(stored));
  const voice: Voice = { language: wanted, translationOf: (message) => catalog.get(message) || undefined };
  voices.set(wanted, voice);
  return voice;
}

/** Every message, date and number in `task`, and in all that it awaits, is in this language. */
export function inLanguage<Result>(wanted: Language, task: () => Result): Result {
  return wanted === language() ? task() : speaking.run(voiceOf(wanted), task);
}

/** What an `Accept-Language` header wants most, of the languages that the portal speaks. */
export function languageAskedFor(header: unknown): Language | undefined {
  if (typeof header !== 'string') return undefined;
  const ranges = header.split(',').map((range) => {
    const [tag = '', weight = '1'] = range.split(/;\s*q=/);
    return { tag: tag.trim(), weight: Number(weight) };
  });
  const wanted = ranges.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight);
  return firstSpoken(wanted.map(({ tag }) => tag));
}

/** Runs `task` in the language that a request or a socket asked for. */
export const asAskedFor = <Result>(header: unknown, task: () => Result): Result =>
  inLanguage(languageAskedFor(header) ?? SOURCE_LANGUAGE, task);
