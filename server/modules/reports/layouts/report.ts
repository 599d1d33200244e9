import { formatDate } from '@contract/dates';
import { localized, t } from '@contract/i18n';
import { ASSET_TYPE_LABELS } from '@contract/labels';
import { sectionTarget } from '@contract/markdown-conventions';
import { formatScore } from '@contract/numbers';
import { blocksIn, type GeneratedBlock, type ReportValues } from '@contract/placeholders';
import { REPORT_TEXT_FIELDS } from '@contract/schemas/desk';
import { SEVERITIES } from '@contract/severity';
import { inQuotes } from '@contract/text';
import { factTable, paragraph, type Block } from '../../../platform/documents/layout';
import type { FrozenSection, FullReport } from '../document';
import { allLocations, findingBlocks } from './finding';
import { badge, fieldsOf, framed, section, sectionText, table, type Draft } from './frame';
import { GENERATORS } from './generated';

const STARTS_PAGE = ['documentControl', 'executiveSummary', 'findings'];
/** Standard text only introduces these, so without content of their own they are left out. */
const NEEDS_CONTENT = ['findingsTable', 'coverage', 'findings', 'allLocations'];
const IN_SUMMARY = ['executiveSummary', 'findingsTable', 'scope', 'limitations', 'terms'];
const between = (least: number, most: number): string =>
  t('{least} to {most}', { least: formatScore(least), most: formatScore(most) });
const SCORES = localized(() => ({
  critical: between(9, 10),
  high: between(7, 8.9),
  medium: between(4, 6.9),
  low: between(0.1, 3.9),
  info: formatScore(0),
}));

type Inserts = Partial<Record<GeneratedBlock, Block[]>>;

function documentControl({ editions }: FullReport, fields: ReportValues): Block[] {
  const facts = factTable([
    [t('Document'), `${fields.documentType}: ${fields.title}`],
    [t('Prepared for'), fields.customer],
    [t('Prepared by'), fields.firm],
    [t('Version'), fields.version],
    [t('Issued'), fields.date],
    [t('Classification'), fields.classification],
  ]);
  const history = editions.map(({ number, on, author, approver, changes }) => [
    ...[String(number), formatDate(on), author ?? ''],
    ...[approver ?? t('Not yet'), changes],
  ]);
  const columns = {
    [t('Version')]: 2.4,
    [t('Date')]: 3.4,
    [t('Submitted by')]: 4,
    [t('Approved by')]: 4,
    [t('Changes')]: 6,
  };
  return [facts, ...section(3, t('Revision history'), table(columns, history))];
}

function overview(report: FullReport, inserts: Inserts): Block[] {
  const text = sectionText(report.executiveSummary);
  if (report.findings.length === 0) return [...text, paragraph(t('The test found no weaknesses to report.'))];
  if (inserts.severityChart) return text;
  return [
    ...text,
    ...section(
      3,
      t('{count, plural, one {# finding} other {# findings}} by severity', { count: report.findings.length }),
      GENERATORS.severityChart(report),
    ),
  ];
}

function targetBlocks({ scope, targets, exclusions }: FullReport): Block[] {
  const rows = targets.map(({ address, type }) => [address, ASSET_TYPE_LABELS[type]]);
  return [
    ...sectionText(scope),
    ...table({ [t('Target')]: 4, [t('Type')]: 1 }, rows),
    ...section(3, t('Excluded'), exclusions.trim() ? [paragraph(exclusions.trim())] : []),
  ];
}

function ratings(report: FullReport): Block[] {
  const hasScores = report.fields.some(({ key }) => key === 'cvssVector');
  const rows = SEVERITIES.map((each) => [
    badge(report, each),
    ...(hasScores ? [SCORES[each]] : []),
    report.look.severities[each].meaning,
  ]);
  return table({ [t('Severity')]: 1, ...(hasScores && { [t('CVSS score')]: 1.1 }), [t('Meaning')]: 4.5 }, rows);
}

function contentOf(key: string, report: FullReport, fields: ReportValues, inserts: Inserts): Block[] {
  switch (key) {
    case 'documentControl':
      return documentControl(report, fields);
    case 'executiveSummary':
      return overview(report, inserts);
    case 'findingsTable':
    case 'coverage':
      return GENERATORS[key](report);
    case 'scope':
      return targetBlocks(report);
    case 'methodology':
    case 'limitations':
      return sectionText(report[key]);
    case 'findings':
      return report.findings.flatMap((finding, index) => findingBlocks(report, finding, index));
    case 'severityRatings':
      return ratings(report);
    case 'allLocations':
      return allLocations(report);
    default:
      return [];
  }
}

/** A, B, … Z, AA. */
const letterOf = (index: number): string =>
  (index >= 26 ? letterOf(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));

function layOut(report: FullReport, documentType: string, sections: FrozenSection[]): Draft {
  const fields = fieldsOf(report, documentType);
  const texts = sections.flatMap(({ key, text }) => [
    text,
    ...REPORT_TEXT_FIELDS.flatMap((field) => (field === key ? report[field] : [])),
  ]);
  const inserts: Inserts = Object.fromEntries(
    [...new Set(texts.flatMap(blocksIn))].map((name) => [name, GENERATORS[name](report)]),
  );
  const hasFindings = sections.some(({ key }) => key === 'findings');
  let [appendices, previous]: [number, string | undefined] = [0, undefined];

  const blocks = sections.flatMap(({ key, title, text, appendix, isStandard }): Block[] => {
    const content = contentOf(key, report, fields, inserts);
    const generated = blocksIn(text);
    const introduces = NEEDS_CONTENT.includes(key) || generated.length > 0;
    const isIdle =
      isStandard && introduces && content.length === 0 && generated.every((name) => !inserts[name]?.length);
    const own = isIdle ? [] : [...sectionText(text), ...content];
    if (own.length === 0 && key !== 'tableOfContents') return [];
    const startsPage =
      previous !== undefined &&
      (key === 'tableOfContents'
        ? previous !== 'documentControl' || report.findings.length + sections.length > 17
        : STARTS_PAGE.includes(key) ||
          (key === 'scope' && hasFindings) ||
          ['tableOfContents', 'findings'].includes(previous) ||
          (appendix && appendices === 0));
    previous = key;
    const part: Block = { type: 'part', name: key };
    if (key === 'tableOfContents') return [part, { type: 'contents', title, startsPage }, ...own];
    const letter = appendix && letterOf(appendices++);
    const target = {
      name: sectionTarget(key),
      cited: letter ? t('Appendix\u00a0{letter}', { letter }) : inQuotes(title),
    };
    const isNumbered = report.look.numbered && !appendix && key !== 'documentControl';
    return [
      part,
      ...section(1, letter ? t('Appendix {letter}: {title}', { letter, title }) : title, own, {
        startsPage,
        target,
        isNumbered,
      }),
    ];
  });
  return { ...framed(report, fields, blocks), inserts };
}

export const layOutReport = (report: FullReport): Draft => layOut(report, report.look.documentType, report.sections);

/** For a board: what was tested and what was found, without how. */
export function layOutSummary(report: FullReport): Draft {
  const sections = report.sections.filter(({ key }) => IN_SUMMARY.includes(key));
  const summary = {
    key: 'executiveSummary',
    title: t('Executive summary'),
    text: '',
    appendix: false,
    isStandard: true,
  };
  return layOut(
    report,
    summary.title,
    sections.some(({ key }) => key === summary.key) ? sections : [summary, ...sections],
  );
}
