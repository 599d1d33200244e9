import { formatDate } from '@contract/dates';
import { ASSET_TYPE_LABELS } from '@contract/labels';
import { FINDING_SECTION_LABELS, FINDING_SECTIONS, FINDING_STATUS_LABELS } from '@contract/lifecycles/findings';
import { APPENDICES, type ReportFields, type ReportSection, type SectionKey } from '@contract/schemas/reports';
import { SEVERITIES, type Severity } from '@contract/severity';
import { countOf, locationName } from '@contract/text';
import { factTable, paragraph, plain, type Block } from '../../../platform/documents/layout';
import type { FullReport, ReportedFinding } from '../document';
import { badge, fieldsOf, framed, markdown, section, severityChart, standardText, table, type Draft } from './frame';

/** A finding with more has them all in an appendix. */
const LOCATIONS_IN_PLACE = 10;
const STARTS_PAGE: SectionKey[] = ['documentControl', 'executiveSummary', 'findings'];
const STEP_RESULTS = { done: 'Tested', 'not-applicable': 'Not applicable', open: 'Not tested' };
const RATINGS: Record<Severity, [string, string]> = {
  critical: ['9.0 to 10.0', 'Gives an attacker control of the system or its data with little effort. Act at once.'],
  high: ['7.0 to 8.9', 'Does serious harm, but needs some access or particular conditions. Fix it as a priority.'],
  medium: ['4.0 to 6.9', 'Does limited harm on its own, or is hard to use. Plan a fix.'],
  low: ['0.1 to 3.9', 'Helps an attacker a little. Fix it in routine work.'],
  info: ['0.0', 'Not a weakness in itself, but worth knowing.'],
};

const placeOf = ({ asset, place }: ReportedFinding['locations'][number]): string => locationName(asset, place);
export const anchorOf = (index: number): string => `finding${index + 1}`;

function documentControl({ editions }: FullReport, fields: ReportFields): Block[] {
  const facts = factTable([
    ['Document', `${fields.documentType}: ${fields.title}`],
    ['Prepared for', fields.customer],
    ['Prepared by', fields.firm],
    ['Version', fields.version],
    ['Issued', fields.date],
    ['Classification', fields.classification],
  ]);
  const history = editions.map(({ number, on, author, approver, changes }) => [
    ...[String(number), formatDate(on), author ?? ''],
    ...[approver ?? 'Not yet', changes],
  ]);
  const columns = { Version: 2.4, Date: 3.4, 'Submitted by': 4, 'Approved by': 4, Changes: 6 };
  return [facts, ...section(3, 'Revision history', table(columns, history))];
}

function overview({ executiveSummary, findings }: FullReport): Block[] {
  const text = markdown(executiveSummary, 2);
  if (findings.length === 0) return [...text, paragraph('The test found no weaknesses to report.')];
  return [...text, ...section(3, `${countOf(findings.length, 'finding')} by severity`, [severityChart(findings)])];
}

function findingsTable({ findings }: FullReport, isLinked: boolean): Block[] {
  const rows = findings.map(({ reference, title, severity, cvssScore, status }, index) => [
    [{ text: reference, ...(isLinked && { jump: anchorOf(index) }) }],
    ...[title, badge(severity), cvssScore?.toFixed(1) ?? '', FINDING_STATUS_LABELS[status]],
  ]);
  return table({ Reference: 3.4, Finding: 10, Severity: 3.2, CVSS: 2, Status: 3.6 }, rows);
}

function scopeBlocks({ scope, targets, exclusions }: FullReport): Block[] {
  const rows = targets.map(({ address, type }) => [address, ASSET_TYPE_LABELS[type]]);
  return [
    ...markdown(scope, 2),
    ...table({ Target: 4, Type: 1 }, rows),
    ...section(3, 'Excluded', exclusions.trim() ? [paragraph(exclusions.trim())] : []),
  ];
}

/** A checklist that the team never used says nothing about what was tested. */
function coverageBlocks({ coverage }: FullReport): Block[] {
  if (coverage.every(({ state }) => state === 'open')) return [];
  const counted = (wanted: string): number => coverage.filter(({ state }) => state === wanted).length;
  const areas = [...new Set(coverage.map((step) => step.section))];
  return [
    paragraph(`Checks that apply: ${coverage.length - counted('not-applicable')}. Carried out: ${counted('done')}.`),
    ...areas.flatMap((area) => {
      const rows = coverage
        .filter((step) => step.section === area)
        .map(({ text, state }) => [text, STEP_RESULTS[state]]);
      return table({ [`${area || 'Further'} checks`]: 4, Result: 1 }, rows);
    }),
  ];
}

function findingBlocks(finding: ReportedFinding, index: number, hasAppendix: boolean): Block[] {
  const { reference, title, severity, severityReason, cvssScore, cvssVector, category, cwe, status, dueOn } = finding;
  const places = finding.locations.map(placeOf);
  const more = hasAppendix ? places.splice(LOCATIONS_IN_PLACE).length : 0;
  const due = dueOn && status === 'open' ? `, to be fixed by ${formatDate(dueOn)}` : '';
  const facts = factTable([
    ['Severity', [...badge(severity), ...(severityReason ? plain(`  ${severityReason}`) : [])]],
    ['CVSS', cvssVector ? [{ text: `${cvssScore?.toFixed(1)}  `, bold: true }, { text: cvssVector }] : null],
    ['Category', [category, cwe && `CWE-${cwe}`].filter(Boolean).join(', ')],
    ['Status', FINDING_STATUS_LABELS[status] + due],
    [
      places.length > 1 ? 'Locations' : 'Location',
      [...places, ...(more ? [`and ${more} more, listed in the appendix`] : [])].join('\n'),
    ],
  ]);
  const texts = FINDING_SECTIONS.flatMap((name) => section(3, FINDING_SECTION_LABELS[name], markdown(finding[name])));
  return section(2, `${reference} ${title}`, [facts, ...texts], { anchor: anchorOf(index) });
}

function allLocations({ findings }: FullReport): Block[] {
  return findings
    .filter(({ locations }) => locations.length > LOCATIONS_IN_PLACE)
    .flatMap(({ reference, title, locations }) => {
      const rows = locations.map((location) => [placeOf(location), FINDING_STATUS_LABELS[location.status]]);
      return section(3, `${reference} ${title}`, table({ Location: 4, Status: 1 }, rows));
    });
}

function contentOf(key: SectionKey, report: FullReport, fields: ReportFields, shown: SectionKey[]): Block[] {
  switch (key) {
    case 'documentControl':
      return documentControl(report, fields);
    case 'executiveSummary':
      return overview(report);
    case 'findingsTable':
      return findingsTable(report, shown.includes('findings'));
    case 'scope':
      return scopeBlocks(report);
    case 'methodology':
    case 'limitations':
      return markdown(report[key], 2);
    case 'coverage':
      return coverageBlocks(report);
    case 'findings':
      return report.findings.flatMap((finding, index) => findingBlocks(finding, index, shown.includes('allLocations')));
    case 'severityRatings':
      return table(
        { Severity: 1, 'CVSS score': 1.1, Meaning: 4.5 },
        SEVERITIES.map((each) => [badge(each), ...RATINGS[each]]),
      );
    case 'allLocations':
      return allLocations(report);
    default:
      return [];
  }
}

/** Standard text only introduces these, so without content of their own they are left out. */
const NEEDS_CONTENT: SectionKey[] = ['findingsTable', 'coverage', 'findings', 'allLocations'];

function sectionBlocks(report: FullReport, fields: ReportFields, sections: ReportSection[]): Block[] {
  const shown = sections.map(({ key }) => key);
  let [appendices, previous]: [number, SectionKey | undefined] = [0, undefined];
  return sections.flatMap(({ key, title, text }): Block[] => {
    const content = contentOf(key, report, fields, shown);
    const blocks =
      content.length === 0 && NEEDS_CONTENT.includes(key) ? [] : [...standardText(text, fields), ...content];
    if (blocks.length === 0 && key !== 'tableOfContents') return [];
    const isAppendix = APPENDICES.includes(key);
    const startsPage =
      previous !== undefined &&
      (key === 'tableOfContents'
        ? previous !== 'documentControl' || report.findings.length > 5
        : STARTS_PAGE.includes(key) ||
          (key === 'scope' && shown.includes('findings')) ||
          ['tableOfContents', 'findings'].includes(previous) ||
          (isAppendix && appendices === 0));
    previous = key;
    const part: Block = { type: 'part', name: key };
    if (key === 'tableOfContents') return [part, { type: 'contents', title, startsPage }, ...blocks];
    const heading = isAppendix ? `Appendix ${String.fromCharCode(65 + appendices++)}: ${title}` : title;
    return [part, ...section(1, heading, blocks, { startsPage })];
  });
}

export function layOutReport(report: FullReport): Draft {
  const fields = fieldsOf(report, report.look.documentType);
  return framed(
    report,
    fields,
    sectionBlocks(
      report,
      fields,
      report.look.sections.filter(({ shown }) => shown),
    ),
  );
}

/** For a board: what was tested and what was found, without how. */
export function layOutSummary(report: FullReport): Draft {
  const fields = fieldsOf(report, 'Executive summary');
  const sections = report.look.sections.filter(
    ({ key, shown }) =>
      key === 'executiveSummary' || (shown && ['findingsTable', 'scope', 'limitations', 'terms'].includes(key)),
  );
  return framed(report, fields, sectionBlocks(report, fields, sections));
}
