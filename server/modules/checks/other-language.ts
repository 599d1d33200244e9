import { t } from '@contract/i18n';
import { baseOf } from '@contract/languages';
import type { Check } from '@contract/schemas/assessments';
import { languageName } from '@contract/text';
import { loadType } from '../../access/report-types';
import { loadWords } from '../../access/words';
import { checkAt, type Rule } from './report';

/** ISO 639-3, as the detector has it. A language that is not here is never recognized. */
const DETECTED: Record<string, string> = { eng: 'en', deu: 'de', fra: 'fr', spa: 'es' };
/** A shorter text, or a list of names, is too easily taken for another language. */
const FEWEST_WORDS = 10;
const HIGHEST_DOUBT = 0.9;

/** The language that a paragraph is clearly in, if that is not `expected`. */
export async function otherLanguageOf(paragraph: string, expected: string): Promise<string | undefined> {
  const words = paragraph.match(/(?<!\S)\p{L}[\p{Ll}'’]*(?=[,.;:]?(?:\s|$))/gu) ?? [];
  if (words.length < FEWEST_WORDS) return undefined;
  const { francAll } = await import('franc-min');
  const scores = francAll(words.join(' '), { only: Object.keys(DETECTED) });
  const own = scores.find(([code]) => DETECTED[code] === baseOf(expected));
  return own && own[1] < HIGHEST_DOUBT ? DETECTED[scores[0]?.[0] ?? ''] : undefined;
}

export const otherLanguages: Rule = async ({ assessment, texts, sections, fields }, { db }) => {
  const checks: Check[] = [];
  const expected = languageName(assessment.language);
  for (const text of texts) {
    for (const paragraph of text.prose.split(/\n+/)) {
      const found = await otherLanguageOf(paragraph, assessment.language);
      if (!found) continue;
      const problem = t('this reads as {found}, and the report’s language is {expected}.', {
        found: languageName(found),
        expected,
      });
      checks.push(checkAt(text, 'other-language', problem, /^(?:\S+ ){0,5}\S+/.exec(paragraph.trim())?.[0]));
      break;
    }
  }
  const [words, { look }] = [await loadWords(db, assessment.language), await loadType(db, assessment.reportTypeId)];
  const headings = look.sections.filter(({ key, title }) =>
    sections.some((each) => each.key === key && each.shown && each.title === title),
  );
  const names = [
    ...[look.documentType, look.classification, ...Object.values(look.severities).map(({ name }) => name)],
    ...headings.map(({ title }) => title),
    ...fields.filter(({ internal, retired }) => !internal && !retired).map(({ label }) => label),
  ];
  for (const name of new Set(names.filter(words.lacks))) {
    const message = t('“{name}” has no translation into {expected}, and is printed as it is.', { name, expected });
    checks.push({ rule: 'untranslated', message, findingId: null });
  }
  return checks;
};
