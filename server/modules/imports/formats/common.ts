import { locationOf, splitTargets } from '@contract/addresses';
import { scoreCvss } from '@contract/cvss';
import type { CalendarDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { fromPlainText } from '@contract/markdown';
import type { CustomValues } from '@contract/schemas/finding-fields';
import { spelledOut } from '@contract/text';
import { datesIn, isBlank, meaningOf, readCwes, readSeverity } from '@contract/typed-values';
import type { DraftAssessment, DraftFinding, MovedField, Written } from '../items';
import type { Plan } from '../plan';

export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');

export const entriesOf = (value: unknown): [string, unknown][] =>
  typeof value === 'object' && value !== null ? Object.entries(value) : [];

/** `short_recommendation` reads "Short recommendation". */
export const labelOf = (key: string): string =>
  spelledOut(key.replace(/(?<![_-])[_-]+(\w)/g, (_all, first: string) => first.toUpperCase()));

export const bullets = (items: string[]): string =>
  items
    .filter(Boolean)
    .map((item) => `- ${item.replaceAll('\n', '\n  ')}`)
    .join('\n');

export const links = (items: string[]): string =>
  bullets(items.map((item) => (/^https?:\/\/[^\s<>]+$/.test(item) ? `<${item}>` : fromPlainText(item))));

/** Any value as Markdown. */
export function inWords(value: unknown, convert: (text: string) => string): string {
  if (typeof value === 'string') return convert(value);
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (Array.isArray(value)) return bullets(value.map((each) => inWords(each, convert)));
  if (typeof value === 'number') return String(value);
  const parts = entriesOf(value).map(([key, each]) => [labelOf(key), inWords(each, convert)] as const);
  return paragraphs(
    ...parts.map(([label, text]) => text && `**${label}:**${text.includes('\n') ? '\n\n' : ' '}${text}`),
  );
}

/** Collects the values that have no built-in field. */
export function ownFields(plan: Plan, usual: Partial<MovedField> = {}) {
  const custom: CustomValues = {};
  function add(label: string, value: string | number | boolean, options: Partial<MovedField> = {}): void {
    const type = typeof value === 'string' ? 'markdown' : typeof value === 'number' ? 'number' : 'boolean';
    if (value === '') return;
    const key = plan.field({ type, ...usual, ...options, label });
    custom[key] =
      Object.hasOwn(custom, key) && typeof value === 'string' ? paragraphs(String(custom[key]), value) : value;
  }
  return { custom, add };
}
export type OwnFields = ReturnType<typeof ownFields>;

/** The stated word counts, then the vector, then a score. A vector that cannot be scored is kept as text. */
export function ratingOf(
  own: OwnFields,
  { word = '', vector = '', score = '' }: Record<'word' | 'vector' | 'score', string | undefined>,
  amongScores?: boolean,
): Pick<Written, 'severity' | 'rating' | 'cvssVector'> {
  const cvss = scoreCvss(vector);
  const scored = 'vector' in cvss ? cvss : undefined;
  if (!scored && /:\w/.test(vector.replace(/^CVSS:\d\.\d/, '').replace(/\b\w+:X/g, '')))
    own.add('Unscored CVSS vector', vector.slice(0, 500), { type: 'text' });
  if (!scored && Number(score) > 0) own.add('Stated CVSS score', Number(score));
  const rating = isBlank(word) ? '' : word;
  const byScore = Number(score) > 0 ? readSeverity(score, true) : undefined;
  return {
    rating,
    cvssVector: scored?.vector,
    severity: rating ? readSeverity(rating, amongScores) : (scored?.severity ?? byScore),
  };
}

export const BUILT_IN = {
  title: 'title name finding findingname findingtitle vulnerability issue',
  severity: 'severity risk rating riskrating risklevel',
  vector: 'cvssvector cvssvvector vector cvssv',
  score: 'cvssscore cvssvscore cvssbasescore cvssvbasescore score',
  cvss: 'cvss',
  category: 'category type findingtype vulntype',
  cwe: 'cwe cweid weakness',
  description: 'description details',
  impact: 'impact',
  evidence: 'evidence proofofconcept poc stepstoreproduce replicationsteps',
  remediation: 'remediation recommendation recommendations solution mitigation',
  references: 'references reference links',
  tags: 'tags labels',
};
export const BUILT_IN_NAMES = Object.values(BUILT_IN).flatMap((names) => names.split(' '));

/** For a source whose fields each firm names itself. The first field with a known name fills that built-in one. */
export function byNames(
  named: [label: string, text: string][],
  convert: (text: string) => string,
  own: OwnFields,
  { word, amongScores }: { word?: string; amongScores?: boolean } = {},
): Written & { tags: string[] } {
  const found: Partial<Record<keyof typeof BUILT_IN, string>> = {};
  for (const [label, text] of named) {
    const field = meaningOf(label, BUILT_IN);
    if (field && found[field] === undefined) found[field] = text.trim();
    else if (!isBlank(text)) own.add(label, convert(text));
  }
  const short = (field: keyof typeof BUILT_IN): string => (isBlank(found[field] ?? '') ? '' : (found[field] as string));
  if (short('cwe') && readCwes(short('cwe')).length === 0) own.add('Stated weakness', convert(short('cwe')));
  const prose = (field: keyof typeof BUILT_IN): string => convert(found[field] ?? '');
  const stated = [short('vector'), short('score'), short('cvss')];
  const [vector, score] = [
    stated.find((each) => each.includes(':')),
    stated.find((each) => /^[\d.,]+$/.test(each))?.replace(',', '.'),
  ];
  return {
    ...ratingOf(own, { word: word || short('severity'), vector, score }, amongScores),
    ...{ title: found.title ?? '', category: short('category'), cwes: readCwes(short('cwe')), custom: own.custom },
    ...{ description: prose('description'), impact: prose('impact'), evidence: prose('evidence') },
    ...{ remediation: prose('remediation'), references: prose('references') },
    tags: short('tags').split(/[,;\n]/),
  };
}

/** Addresses become locations. Whatever else is named as affected stays in words, above the evidence. */
export function affecting(finding: DraftFinding, named: string[]): DraftFinding {
  const lines = named.flatMap((each) => each.split('\n')).map((line) => line.trim());
  const isAddresses = (line: string): boolean =>
    splitTargets(line).join(' ').length >= line.replace(/[,;]/g, '').length - 2;
  const places = lines.flatMap((line) => splitTargets(line).filter((each) => locationOf(each)));
  const prose = lines.filter(
    (line) => line && !(isAddresses(line) && splitTargets(line).every((each) => locationOf(each))),
  );
  const affected = prose.length > 0 && `Affected: ${fromPlainText(prose.join(', '))}`;
  return { ...finding, places, evidence: paragraphs(affected, finding.evidence) };
}

export function dateOf(plan: Plan, written: string): CalendarDate | undefined {
  const text = /^\d{12,13}$/.test(written) ? new Date(Number(written)).toISOString() : written;
  const [date, other] = datesIn(text);
  if (written && (!date || other)) plan.lose(t('dates that cannot be read for certain'));
  return other ? undefined : date;
}

const REPORT_TEXTS = {
  executiveSummary: 'executivesummary managementsummary highlevelsummary summary',
  scope: 'scope',
  methodology: 'methodology methodologies approach',
  limitations: 'limitations',
};

/** A text with a known title fills that part of the report, and any other is a section of its own. */
export function reportTexts(
  texts: { title: string; text: string; appendix?: boolean }[],
): Omit<DraftAssessment, 'name'> {
  const report: Omit<DraftAssessment, 'name'> = { sections: [] };
  for (const section of texts.filter(({ text }) => text)) {
    const part = meaningOf(section.title, REPORT_TEXTS);
    if (part && !report[part]) report[part] = section.text;
    else report.sections?.push({ ...section, title: section.title || 'Untitled' });
  }
  return report;
}

/** The tester's notes, as a file that only the team gets. */
export const notesFile = (plan: Plan, notes: { title: string; text: string }[]): string[] =>
  notes.some(({ text }) => text)
    ? [plan.file(Buffer.from(paragraphs(...notes.map(({ title, text }) => `# ${title}\n\n${text}`))), 'Notes.md')]
    : [];

export function languageOf(typed: string): string {
  try {
    return Intl.getCanonicalLocales(typed.normalize('NFKC').replace('_', '-').replace(/\.$/, ''))[0] ?? '';
  } catch {
    return '';
  }
}
