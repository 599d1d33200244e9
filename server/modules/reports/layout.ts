import { readableOnWhite } from '@contract/color';
import { formatDate, formatDateRange } from '@contract/dates';
import { ASSET_TYPE_LABELS } from '@contract/labels';
import { FINDING_SECTION_LABELS, FINDING_SECTIONS, FINDING_STATUS_LABELS } from '@contract/lifecycles/findings';
import { SEVERITIES, SEVERITY_COLORS, SEVERITY_LABELS, type Severity } from '@contract/severity';
import { listOf } from '@contract/text';
import { factTable, paragraph, plain, type Block, type Layout, type Run } from '../../platform/documents/layout';
import type { ReportDocument, ReportedFinding } from './document';

const badge = (severity: Severity): Run[] => [
  { text: SEVERITY_LABELS[severity], badge: SEVERITY_COLORS.light[severity] },
];
const markdown = (text: string): Block[] => (text.trim() ? [{ type: 'markdown', text }] : []);

/** A heading with its content, or nothing if there is none. */
function section(level: 1 | 2 | 3, text: string, blocks: Block[], startsPage = false): Block[] {
  return blocks.length > 0 ? [{ type: 'heading', level, text, startsPage }, ...blocks] : [];
}

function overview({ findings }: ReportDocument): Block[] {
  if (findings.length === 0) return [paragraph('The test found no weaknesses to report.')];
  const counts = SEVERITIES.map((severity) =>
    plain(String(findings.filter((finding) => finding.severity === severity).length)),
  );
  return [
    { type: 'table', header: SEVERITIES.map(badge), rows: [counts], widths: SEVERITIES.map(() => 1) },
    {
      type: 'table',
      header: ['Reference', 'Finding', 'Severity', 'CVSS'].map(plain),
      rows: findings.map(({ reference, title, severity, cvssScore }) => [
        plain(reference),
        plain(title),
        badge(severity),
        plain(cvssScore?.toFixed(1) ?? ''),
      ]),
      widths: [3, 12, 3, 2],
      rightAligned: [3],
    },
  ];
}

function scopeBlocks({ scope, targets, exclusions }: ReportDocument): Block[] {
  const rows = targets.map(({ address, type }) => [plain(address), plain(ASSET_TYPE_LABELS[type])]);
  const table: Block[] =
    rows.length > 0 ? [{ type: 'table', header: ['Target', 'Type'].map(plain), rows, widths: [4, 1] }] : [];
  return [...markdown(scope), ...table, ...section(3, 'Excluded', exclusions.trim() ? [paragraph(exclusions)] : [])];
}

function findingBlocks(finding: ReportedFinding, index: number): Block[] {
  const { reference, title, severity, severityReason, cvssScore, cvssVector, category, cwe, status, locations } =
    finding;
  const facts = factTable([
    ['Severity', [...badge(severity), ...(severityReason ? plain(`  ${severityReason}`) : [])]],
    ['CVSS', cvssVector && `${cvssScore?.toFixed(1)}  ${cvssVector}`],
    ['Category', [category, cwe && `CWE-${cwe}`].filter(Boolean).join(', ')],
    ['Status', FINDING_STATUS_LABELS[status]],
    ['Locations', locations.map(({ asset, place }) => `${asset} ${place}`.trim()).join('\n')],
  ]);
  const texts = FINDING_SECTIONS.flatMap((name) => section(3, FINDING_SECTION_LABELS[name], markdown(finding[name])));
  return section(2, `${reference} ${title}`, [facts, ...texts], index > 0);
}

export function layOutReport(report: ReportDocument, images: Layout['images']): Layout {
  const { branding, startsOn, endsOn, engineers } = report;
  const facts: [string, string][] = [
    ['Document', report.isDraft ? 'Penetration test report, draft' : 'Penetration test report'],
    ['Tested', startsOn && endsOn ? formatDateRange(startsOn, endsOn) : ''],
    ['Testers', listOf(engineers)],
    ['Issued', formatDate(report.issuedOn)],
  ];
  return {
    title: report.name,
    subtitle: report.customer,
    author: branding.displayName,
    color: readableOnWhite(branding.primaryColor),
    footer: branding.reportFooter || `Confidential. Prepared for ${report.customer}.`,
    isDraft: report.isDraft,
    hasCover: true,
    facts: facts.filter(([, value]) => value),
    images,
    blocks: [
      ...section(1, 'Executive summary', markdown(report.executiveSummary)),
      ...section(1, 'Findings at a glance', overview(report)),
      ...section(1, 'Scope', scopeBlocks(report)),
      ...section(1, 'Methodology', markdown(report.methodology)),
      ...section(1, 'Limitations', markdown(report.limitations)),
      ...section(1, 'Findings', report.findings.flatMap(findingBlocks), true),
    ],
  };
}
