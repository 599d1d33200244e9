/** Each in its own words. */
export const LANGUAGE_NAMES = {
  'en-US': 'English (US)',
  'en-GB': 'English (UK)',
  de: 'Deutsch',
  fr: 'Français',
  es: 'Español',
} as const;
export type Language = keyof typeof LANGUAGE_NAMES;
export const LANGUAGES = Object.keys(LANGUAGE_NAMES) as [Language, ...Language[]];

/** That of the source code, and of a caller who asks for none. */
export const SOURCE_LANGUAGE = 'en-US' satisfies Language;

/** `en` for `en-GB`. */
export const baseOf = (tag: string): string => tag.replace(/[-_].*/, '').toLowerCase();

const SPELLS_AS_BRITAIN = /^en-(gb|ie|au|nz|za|in)\b/i;

/** The first of these tags, most wanted first, that the portal speaks. */
export function firstSpoken(tags: readonly string[]): Language | undefined {
  for (const tag of tags) {
    const spoken = SPELLS_AS_BRITAIN.test(tag) ? 'en-GB' : LANGUAGES.find((each) => baseOf(each) === baseOf(tag));
    if (spoken) return spoken;
  }
  return undefined;
}

export const isLanguage = (tag: string): tag is Language => Object.hasOwn(LANGUAGE_NAMES, tag);
