import { existsSync, readFileSync } from 'node:fs';
import { eq, isNull } from 'drizzle-orm';
import { baseOf, type Language } from '@contract/languages';
import { NAMED } from '@contract/placeholders';
import type { TypeLook } from '@contract/schemas/report-types';
import type { Db } from '../platform/database/database';
import { allOf, anyOf } from '../platform/database/sql';
import { packagePath } from '../platform/paths';
import { Phrasebook, translated } from '../platform/phrasebook';
import { translations } from '../schema/translations';
import { loadFirm } from './firm';

/** The firm's own words in one language. */
export interface Words {
  language: Language;
  /** It falls back on the source, line by line. */
  of(text: string): string;
  /** Only the translation of exactly this text. */
  find(text: string): string | undefined;
  /** Whether a reader of this language would meet the text in another. */
  lacks(text: string): boolean;
}

const shipped = new Map<Language, Phrasebook>();

export function shippedPairs(language: Language): [source: string, translation: string][] {
  const path = packagePath('locales/library', `${language}.json`);
  return existsSync(path) ? Object.entries(JSON.parse(readFileSync(path, 'utf8')) as Record<string, string>) : [];
}

/** For what the portal comes with, for as long as the firm has not reworded it. */
function shippedIn(language: Language): Phrasebook {
  const known = shipped.get(language);
  if (known) return known;
  const book = new Phrasebook(shippedPairs(language).filter(([, translation]) => translation));
  shipped.set(language, book);
  return book;
}

export const hasWords = (text: string): boolean => /\p{L}{2}/u.test(text.replace(NAMED, ''));

/** With `vendorId`, that partner's translations of its own texts come first. */
export async function loadWords(db: Db, language: Language, vendorId?: string): Promise<Words> {
  const isOwn = anyOf(isNull(translations.vendorId), vendorId !== undefined && eq(translations.vendorId, vendorId));
  const rows = await db
    .select()
    .from(translations)
    .where(allOf(eq(translations.language, language), isOwn))
    .orderBy(translations.createdAt);
  const bookOf = (isPartners: boolean): Phrasebook =>
    new Phrasebook(rows.filter((row) => Boolean(row.vendorId) === isPartners).map((row) => [row.source, row.text]));
  const books = [bookOf(true), bookOf(false), shippedIn(language)];
  const written = (await loadFirm(db)).settings.language;
  const find = (text: string): string | undefined =>
    books.map((book) => book.whole(text)).find((found) => found !== undefined) || undefined;
  const of = (text: string): string => translated(books, text);
  function lacks(text: string): boolean {
    if (baseOf(written) === baseOf(language) || find(text)) return false;
    const after = new Set(of(text).split('\n'));
    return text.split('\n').some((line) => hasWords(line) && after.has(line) && !find(line));
  }
  return { language, of, find, lacks };
}

// Each of these says once which texts of a record are words for a reader: `say` translates them, or lists them.

export type Say = (text: string, field: string) => string;

export function lookSaid(look: TypeLook, say: Say): TypeLook {
  const levels = Object.entries(look.severities).map(([severity, { name, meaning }]) => [
    severity,
    { name: say(name, `severities.${severity}.name`), meaning: say(meaning, `severities.${severity}.meaning`) },
  ]);
  return {
    ...look,
    documentType: say(look.documentType, 'documentType'),
    classification: say(look.classification, 'classification'),
    sections: look.sections.map(({ key, title, text, ...section }) => ({
      ...{ ...section, key, title: say(title, `sections.${key}.title`), text: say(text, `sections.${key}.text`) },
      ...(section.hint && { hint: say(section.hint, `sections.${key}.hint`) }),
    })),
    severities: Object.fromEntries(levels) as TypeLook['severities'],
  };
}

interface WithChoices {
  choices: { value: string; label: string }[];
  help: string;
}

const choicesSaid = <Row extends WithChoices>(row: Row, say: Say): Row => ({
  ...row,
  help: say(row.help, 'help'),
  choices: row.choices.map((choice) => ({ ...choice, label: say(choice.label, `choices.${choice.value}`) })),
});

export const fieldSaid = <Row extends WithChoices & { label: string }>(field: Row, say: Say): Row =>
  choicesSaid({ ...field, label: say(field.label, 'label') }, say);

export const questionSaid = <Row extends WithChoices & { text: string }>(question: Row, say: Say): Row =>
  choicesSaid({ ...question, text: say(question.text, 'text') }, say);

export const serviceSaid = <
  Row extends Record<'name' | 'description' | 'methodology', string> & { category: string | null },
>(
  service: Row,
  say: Say,
): Row => ({
  ...service,
  name: say(service.name, 'name'),
  category: service.category && say(service.category, 'category'),
  description: say(service.description, 'description'),
  methodology: say(service.methodology, 'methodology'),
});
