import { formatDate } from '@contract/dates';
import { cwesInWords, isMarkdown, markdownOf, valueInWords } from '@contract/finding-fields';
import { t } from '@contract/i18n';
import { FINDING_STATUS_LABELS } from '@contract/lifecycles/findings';
import { formatScore } from '@contract/numbers';
import type { FieldDefinition } from '@contract/schemas/finding-fields';
import { SEVERITY_COLORS } from '@contract/severity';
import { locationName } from '@contract/text';
import { factTable, plain, type Block, type HeadingDetails, type Run } from '../../../platform/documents/layout';
import type { FullReport, ReportedFinding } from '../document';
import { badge, markdown, section, table } from './frame';

/** A finding with more has them all in an appendix. */
const LOCATIONS_IN_PLACE = 10;

const placeOf = ({ asset, place }: ReportedFinding['locations'][number]): string => locationName(asset, place);

export const headingOf = ({ reference, severity }: ReportedFinding): HeadingDetails => ({
  target: { name: reference, cited: reference },
  tone: SEVERITY_COLORS.light[severity],
});

/** Each short field, as a line of text. */
function textsOf({ look, fields, sections }: FullReport, finding: ReportedFinding): Record<string, string> {
  const { reference, title, category, severityReason, dueOn } = finding;
  const places = finding.locations.map(placeOf);
  const more = sections.some(({ key }) => key === 'allLocations') ? places.splice(LOCATIONS_IN_PLACE).length : 0;
  const builtIn: Record<string, string> = {
    ...{ title, category, severity: look.severities[finding.severity].name, cvssVector: finding.cvssVector ?? '' },
    cwe: cwesInWords(finding),
    locations: [...places, ...(more ? [t('and {more} more, listed in the appendix', { more })] : [])].join('\n'),
  };
  const short = fields.filter((field) => !isMarkdown(field));
  return {
    ...Object.fromEntries(
      short.map((field) => [
        field.key,
        field.builtIn ? (builtIn[field.key] ?? '') : valueInWords(field, finding.custom[field.key]),
      ]),
    ),
    ...{ reference, severityReason, status: FINDING_STATUS_LABELS[finding.status] },
    ...{ dueOn: dueOn ? formatDate(dueOn) : '', cvssScore: formatScore(finding.cvssScore) },
  };
}

function factOf(
  report: FullReport,
  finding: ReportedFinding,
  { key, label }: FieldDefinition,
  texts: Record<string, string>,
): [string, Run[] | string | null] {
  const text = texts[key] ?? '';
  if (key === 'severity')
    return [
      label,
      [...badge(report, finding.severity), ...(finding.severityReason ? plain(`  ${finding.severityReason}`) : [])],
    ];
  if (key === 'cvssVector') return [label, text && [{ text: `${texts.cvssScore}  `, bold: true }, { text }]];
  return [
    label === 'Locations' && finding.locations.length === 1 ? t('Location') : label,
    key === 'title' ? null : text,
  ];
}

export function findingBlocks(report: FullReport, finding: ReportedFinding, index: number): Block[] {
  const texts = textsOf(report, finding);
  const heading = { ...headingOf(finding), startsPage: report.look.findingPerPage && index > 0 };
  const due =
    texts.dueOn && finding.status === 'open' ? `, ${t('to be fixed by {dueOn}', { dueOn: texts.dueOn })}` : '';
  const facts = report.fields
    .filter((field) => !isMarkdown(field))
    .map((field) => factOf(report, finding, field, texts));
  const passages = report.fields.filter(isMarkdown).flatMap((field) => {
    const blocks = markdown(markdownOf(finding, field));
    return blocks.length > 0 ? section(3, field.label, [{ type: 'slot', name: field.key }, ...blocks]) : [];
  });
  const summary = factTable([...facts, [t('Status'), `${texts.status}${due}`]], heading.tone);
  return [
    { type: 'record', texts },
    ...section(2, `${finding.reference} ${finding.title}`, [summary, ...passages], heading),
  ];
}

export function allLocations({ findings }: FullReport): Block[] {
  return findings
    .filter(({ locations }) => locations.length > LOCATIONS_IN_PLACE)
    .flatMap(({ reference, title, locations }) => {
      const rows = locations.map((location) => [placeOf(location), FINDING_STATUS_LABELS[location.status]]);
      return section(3, `${reference} ${title}`, table({ Location: 4, [t('Status')]: 1 }, rows));
    });
}
