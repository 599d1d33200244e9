import { baseOf, firstSpoken } from '@contract/languages';
import { FINDING_SECTIONS } from '@contract/lifecycles/findings';
import type { Translations } from '@contract/schemas/templates';
import type { Words } from '../../access/words';
import type { TemplateRow } from '../../schema/desk';

type Texts = Translations[string];

/** By field. A value that is chosen, not written, is the same in every language. */
export const textsOf = ({ custom = {}, ...texts }: Texts): Map<string, string> =>
  new Map([
    ...(['title', ...FINDING_SECTIONS] as const).map((field): [string, string] => [field, texts[field] ?? '']),
    ...Object.entries(custom).flatMap(([key, value]): [string, string][] =>
      typeof value === 'string' ? [[`custom.${key}`, value]] : [],
    ),
  ]);

export function withText<Some extends Texts>(texts: Some, field: string, text: string): Some {
  const [, key] = /^custom\.(.*)/.exec(field) ?? [];
  return key ? { ...texts, custom: { ...texts.custom, [key]: text } } : { ...texts, [field]: text };
}

/** The key of a template's translation into a language, which another tool may have called `de-DE`. */
export function codeFor({ translations, language: own }: TemplateRow, language: string): string {
  if (Object.hasOwn(translations, language) || baseOf(own) === baseOf(language)) return language;
  const codes = Object.keys(translations).filter((code) => baseOf(code) === baseOf(language));
  return codes.find((code) => firstSpoken([code]) === language) ?? codes[0] ?? language;
}

/** Which translations are outdated once these changes are made. One that changes with its source is not. */
export function outdatedAfter(template: TemplateRow, changes: Partial<TemplateRow>): string[] {
  const changed = { ...template, ...changes };
  const [before, after] = [textsOf(template), textsOf(changed)];
  return Object.entries(changed.translations).flatMap(([code, texts]) => {
    const former = textsOf(template.translations[code] ?? {});
    return [...textsOf(texts)]
      .filter(([field, text]) => text && text === former.get(field))
      .filter(
        ([field]) =>
          before.get(field) !== after.get(field) || template.outdatedTranslations.includes(`${code}.${field}`),
      )
      .map(([field]) => `${code}.${field}`);
  });
}

/** Its rating stays. A text that has no current translation stays too. */
export function templateIn(template: TemplateRow, language: string, words?: Words): TemplateRow {
  const code = codeFor(template, language);
  const own = template.translations[code] ?? {};
  const [sources, translations] = [textsOf(template), textsOf(own)];
  let result = { ...template, category: own.category || template.category };
  for (const field of new Set([...sources.keys(), ...translations.keys()])) {
    const isCurrent = !template.outdatedTranslations.includes(`${code}.${field}`);
    const isShipped = !field.startsWith('custom.');
    const text = (isCurrent && translations.get(field)) || (isShipped && words?.of(sources.get(field) ?? ''));
    if (text) result = withText(result, field, text);
  }
  return result;
}
