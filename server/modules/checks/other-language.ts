import { t } from '@contract/i18n';
import { baseOf } from '@contract/languages';
import type { Check } from '@contract/schemas/assessments';
import { languageName } from '@contract/text';
import { loadType } from '../../access/report-types';
import { loadWords } from '../../access/words';
import { checkAt, type Rule } from './report';

/** Words that every sentence needs and no other of these languages has. A tester's jargon is English in all of them. */
const SMALL_WORDS = Object.entries({
  en: 'the and of to is are that with for this not can be it by from which their any has have you when',
  de: 'der die das und ist sind nicht mit von zu den dem ein eine einen für auf kann werden wird sie oder dass im',
  fr: 'le les et est sont une du des dans pour qui pas sur au aux avec peut par ce cette ne vous être',
  es: 'el los las y una del con para por puede está al como sin su sus lo este esta más pueden',
}).map(([tag, words]) => ({ tag, words: new Set(words.split(' ')) }));
const FEWEST_SIGNS = 3;

/** The language that a paragraph is clearly in, if that is not `expected`. */
export function otherLanguageOf(paragraph: string, expected: string): string | undefined {
  // What it quotes, such as an error message, may be in any language.
  const words = paragraph
    .replace(/[“„«"][^“”„«»"]*[”“»"]/g, ' ')
    .toLowerCase()
    .split(/[\s,.;:!?()]+/);
  const counts = SMALL_WORDS.map(({ tag, words: small }) => ({
    tag,
    count: words.filter((word) => small.has(word)).length,
  }));
  const own = counts.find(({ tag }) => tag === baseOf(expected));
  const [best] = counts.toSorted((a, b) => b.count - a.count);
  return own && best && best.count >= FEWEST_SIGNS && best.count > 2 * own.count ? best.tag : undefined;
}

export const otherLanguages: Rule = async ({ assessment, texts, sections, fields }, { db }) => {
  const checks: Check[] = [];
  const expected = languageName(assessment.language);
  for (const text of texts) {
    for (const paragraph of text.prose.split(/\n+/)) {
      const found = otherLanguageOf(paragraph, assessment.language);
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
