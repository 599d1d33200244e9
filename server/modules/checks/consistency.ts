import { crc32 } from 'node:zlib';
import { t } from '@contract/i18n';
import type { Severity } from '@contract/severity';
import type { FindingRow } from '../../schema/findings';
import { checkAt, checkOn, type Rule } from './report';

const NUMBERS =
  'no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'.split(
    ' ',
  );
const NUMBER = `(?<![\\w.-])(\\d{1,4}|${NUMBERS.join('|')})(?: \\(\\d+\\))?`;
const LEVEL = '(critical|high|medium|low|informational|info)';
const NOUN = '(?:findings?|issues?|vulnerabilit(?:y|ies)|weakness(?:es)?)\\b';
const OF_SEVERITY = new RegExp(
  `${NUMBER} (?:(?:is|are|was|were) (?:rated )?)?${LEVEL}(?=[- ](?:risk|severity)\\b| ${NOUN}| and \\w+ ${LEVEL}|[,.;)]|$)`,
  'gim',
);
// A bare "two findings" may speak of some of them, so a total needs a verb that makes it one.
const IN_TOTAL = new RegExp(
  `(?<=\\b(?:found|identified|discovered|report|reports|reported|contains|total of) )${NUMBER} (?:security )?${NOUN}(?! (?:in|on|with|that|of|rated)\\b)|${NUMBER} ${NOUN}(?= (?:in total|were (?:found|identified|discovered|reported)[.,:]))`,
  'gi',
);

const valueOf = (word: string): number => (/\d/.test(word) ? Number(word) : NUMBERS.indexOf(word.toLowerCase()));

export const summaryCounts: Rule = ({ texts, findings }) => {
  const summary = texts.find(({ field }) => field === 'executiveSummary');
  if (!summary) return [];
  const counted = findings.filter(({ status }) => status !== 'false-positive');
  const claims = [
    ...[...summary.prose.matchAll(OF_SEVERITY)].map(([quote, number = '', level = '']) => {
      const severity = level.toLowerCase().replace('informational', 'info') as Severity;
      return { quote, number, actual: counted.filter((finding) => finding.severity === severity).length };
    }),
    ...[...summary.prose.matchAll(IN_TOTAL)].map(([quote, first, second]) => ({
      quote,
      number: first ?? second ?? '',
      actual: counted.length,
    })),
  ];
  return claims
    .filter(({ number, actual }) => valueOf(number) !== actual)
    .map(({ quote, actual }) =>
      checkAt(summary, 'summary-count', t('it says “{quote}”, but the report has {actual}.', { quote, actual }), quote),
    );
};

const SAME_SHARE = 0.7;
const FEWEST_PAIRS = 12;
const KEYS_PER_FINDING = 6;
const CANDIDATES_PER_KEY = 8;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

function wordPairsOf({ title, description }: FindingRow): Set<number> {
  const words = wordsOf(`${title} ${description}`);
  return new Set(words.slice(1).map((word, at) => crc32(`${words[at]} ${word}`)));
}

function isAlike(a: Set<number>, b: Set<number>): boolean {
  let shared = 0;
  for (const pair of a) if (b.has(pair)) shared += 1;
  return shared >= FEWEST_PAIRS && shared / (a.size + b.size - shared) >= SAME_SHARE;
}

/** Compares a finding only with those that share one of its lowest hashes, which keeps 2,000 findings from being 2 million pairs. */
export const nearDuplicates: Rule = ({ findings }) => {
  const byTitle = new Map<string, FindingRow>();
  const byKey = new Map<number, { finding: FindingRow; pairs: Set<number> }[]>();
  return findings.flatMap((finding) => {
    const title = wordsOf(finding.title).toSorted().join(' ');
    const pairs = wordPairsOf(finding);
    const keys = [...pairs].sort((a, b) => a - b).slice(0, KEYS_PER_FINDING);
    const candidates = keys.flatMap((key) => byKey.get(key) ?? []);
    const twin = byTitle.get(title) ?? candidates.find((other) => isAlike(pairs, other.pairs))?.finding;
    if (title && !byTitle.has(title)) byTitle.set(title, finding);
    for (const key of keys) byKey.set(key, [...(byKey.get(key) ?? []), { finding, pairs }].slice(-CANDIDATES_PER_KEY));
    return twin
      ? checkOn(
          finding,
          'title',
          'duplicate',
          t('reads much like {reference}, “{title}”.', { reference: twin.reference, title: twin.title }),
        )
      : [];
  });
};
