import { localized, t } from './i18n';
import { escapeMarkdown, parseMarkdown } from './markdown';
import { loneTextOf } from './markdown-conventions';
import { nodesOf } from './prose';

/** All that a template can ask for. Anything else between braces is text. */
export const PLACEHOLDERS = localized(
  () =>
    ({
      customer: t('The customer’s name'),
      project: t('The project’s name'),
      assessment: t('The assessment’s name'),
      asset: t('The asset’s address'),
      date: t('The day of insertion'),
    }) as const,
);
export type PlaceholderValues = Partial<Record<keyof typeof PLACEHOLDERS, string>>;

const PLACEHOLDER = new RegExp(`\\{\\{ ?(${Object.keys(PLACEHOLDERS).join('|')}) ?\\}\\}`, 'g');

/** A template that was saved from a finding can read `https://{{asset}}`, and an asset can be a URL itself. */
const fitted = (value: string, text: string, at: number): string =>
  text.endsWith('://', at) ? value.replace(/^[a-z]+:\/\//, '') : value;

export function fillPlainText(text: string, values: PlaceholderValues): string {
  return text.replace(PLACEHOLDER, (typed, name: keyof PlaceholderValues, at: number) =>
    fitted(values[name] ?? typed, text, at),
  );
}

/** For each character, whether it is code. */
function codeIn(text: string): Uint8Array {
  const isCode = new Uint8Array(text.length);
  for (const { type, position } of nodesOf(parseMarkdown(text)))
    if (type === 'code' || type === 'inlineCode') isCode.fill(1, position?.start.offset, position?.end.offset);
  return isCode;
}

/** One pass, so a value is never read as a placeholder, and escaped, so it is never read as Markdown. */
export function fillMarkdown(text: string, values: PlaceholderValues): string {
  if (!text.includes('{{')) return text;
  const isCode = codeIn(text);
  return text.replace(PLACEHOLDER, (typed, name: keyof PlaceholderValues, at: number) => {
    const given = values[name];
    if (given === undefined) return typed;
    const value = fitted(given, text, at);
    return isCode[at] ? value.replaceAll('`', "'") : escapeMarkdown(value);
  });
}

/** For any text of a report, a file's name and a Word template. */
export const REPORT_PLACEHOLDERS = localized(
  () =>
    ({
      customer: t('Customer'),
      firm: t('Your firm, or the partner'),
      title: t('Assessment'),
      assessment: t('Assessment'),
      project: t('Project'),
      testDates: t('Days of the test'),
      testers: t('Testers'),
      date: t('Day of issue'),
      version: t('Version'),
      documentType: t('Name on the cover'),
      classification: t('Classification'),
      footer: t('Footer'),
      findingCount: t('Number of findings'),
      criticalCount: t('Number of critical findings'),
      highCount: t('Number of high findings'),
      mediumCount: t('Number of medium findings'),
      lowCount: t('Number of low findings'),
      infoCount: t('Number of informational findings'),
    }) as const,
);
export type ReportValues = Record<keyof typeof REPORT_PLACEHOLDERS, string>;
export const REPORT_FIELDS = Object.keys(REPORT_PLACEHOLDERS) as (keyof ReportValues)[];

/** Each stands alone in a paragraph of a section. */
export const GENERATED_BLOCKS = localized(
  () =>
    ({
      severityChart: t('Severity chart'),
      riskMatrix: t('Risk matrix'),
      roadmap: t('Remediation roadmap'),
      findingsTable: t('Table of findings'),
      findingsByAsset: t('Findings by asset'),
      contacts: t('Contacts'),
      hostsAndPorts: t('Hosts and ports'),
      coverage: t('Coverage'),
      timeline: t('Timeline of the activity log'),
      changes: t('Changes since the last round'),
    }) as const,
);
export type GeneratedBlock = keyof typeof GENERATED_BLOCKS;
export const isGeneratedBlock = (name: string): name is GeneratedBlock => Object.hasOwn(GENERATED_BLOCKS, name);

export const NAMED = /\{\{\s*([a-z]\w*)\s*\}\}/gi;

export const placeholdersIn = (text: string): string[] => [...text.matchAll(NAMED)].map(([, name = '']) => name);

/** A report can do without a classification, but not without what any other placeholder stands for. */
export function valueIn(values: ReportValues, name: string): string | undefined {
  const value = Object.hasOwn(values, name) ? values[name as keyof ReportValues] : undefined;
  return value === '' && name !== 'classification' ? undefined : value;
}

export const fillLine = (text: string, values: ReportValues): string =>
  text.replace(NAMED, (typed, name: string) => valueIn(values, name) ?? typed);

/** Code is left exactly as it is. */
export function fillProse(text: string, values: ReportValues): string {
  if (!text.includes('{{')) return text;
  const isCode = codeIn(text);
  return text.replace(NAMED, (typed, name: string, at: number) => {
    const value = isCode[at] ? undefined : valueIn(values, name);
    return value === undefined ? typed : escapeMarkdown(value);
  });
}

export interface TypedPlaceholder {
  typed: string;
  name: string;
  isCode: boolean;
  /** It has a paragraph to itself, outside lists and quotations. */
  isAlone: boolean;
}

export function typedPlaceholders(text: string): TypedPlaceholder[] {
  if (!text.includes('{{')) return [];
  const isCode = codeIn(text);
  const lone = parseMarkdown(text).children.filter((node) => /^\{\{\s*\w+\s*\}\}$/.test(loneTextOf(node) ?? ''));
  const starts = new Set(lone.map(({ position }) => position?.start.offset));
  return [...text.matchAll(NAMED)].map(({ 0: typed, 1: name = '', index }) => ({
    typed,
    name,
    isCode: isCode[index] === 1,
    isAlone: starts.has(index),
  }));
}

/** The generated blocks that a text asks for, without the cost of parsing it. It may name one that is in code. */
export const blocksIn = (text: string): GeneratedBlock[] => placeholdersIn(text).filter(isGeneratedBlock);
