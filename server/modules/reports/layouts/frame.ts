import { readableOnWhite } from '@contract/color';
import { formatDate, formatDateRange } from '@contract/dates';
import { escapeMarkdown } from '@contract/markdown';
import type { ReportFields } from '@contract/schemas/reports';
import { SEVERITIES, SEVERITY_COLORS, SEVERITY_LABELS, type Severity } from '@contract/severity';
import { listOf } from '@contract/text';
import { plain, type Block, type HeadingLevel, type Layout, type Run } from '../../../platform/documents/layout';
import type { ReportDocument } from '../document';

// What the report and the documents made from it have in common.

/** A layout before its files are found, with the text for a Word template's placeholders. */
export type Draft = Omit<Layout, 'images' | 'template'> & { fields: ReportFields };

export const badge = (severity: Severity): Run[] => [
  { text: SEVERITY_LABELS[severity], badge: SEVERITY_COLORS.light[severity] },
];

export const markdown = (text: string, headingLevel: HeadingLevel = 4): Block[] =>
  text.trim() ? [{ type: 'markdown', text, headingLevel }] : [];

/** A heading with its content, or nothing if there is none. */
export function section(
  level: HeadingLevel,
  text: string,
  blocks: Block[],
  more: { anchor?: string; startsPage?: boolean } = {},
): Block[] {
  return blocks.length > 0 ? [{ type: 'heading', level, text, ...more }, ...blocks] : [];
}

/** `columns` gives each title its share of the width. Without rows there is no table. */
export function table(columns: Record<string, number>, rows: (string | Run[])[][], rightAligned?: number[]): Block[] {
  if (rows.length === 0) return [];
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'string' ? plain(cell) : cell)));
  return [
    {
      type: 'table',
      header: Object.keys(columns).map(plain),
      rows: cells,
      widths: Object.values(columns),
      rightAligned,
    },
  ];
}

export function severityChart(findings: { severity: Severity }[]): Block {
  const bars = SEVERITIES.map((severity) => ({
    label: SEVERITY_LABELS[severity],
    value: findings.filter((finding) => finding.severity === severity).length,
    color: SEVERITY_COLORS.light[severity].ink,
  }));
  return { type: 'chart', bars };
}

export const testDatesOf = ({ startsOn, endsOn }: ReportDocument): string =>
  startsOn && endsOn ? formatDateRange(startsOn, endsOn) : '';

export function fieldsOf(report: ReportDocument, documentType: string): ReportFields {
  const { customer, branding, look, editions, isDraft } = report;
  return {
    ...{ customer, documentType, title: report.name, firm: branding.displayName, classification: look.classification },
    version: `${editions.length}${isDraft ? ' (draft)' : ''}`,
    date: formatDate(report.issuedOn),
    testDates: testDatesOf(report),
    testers: listOf(report.engineers),
    footer: branding.reportFooter || `Prepared for ${customer}.`,
  };
}

/** A section's standard text, with its placeholders filled in. Any other braces stay as typed. */
export function standardText(text: string, fields: Record<string, string>): Block[] {
  const filled = text.replace(/\{\{\s*(\w+)\s*\}\}/g, (whole, name: string) =>
    Object.hasOwn(fields, name) ? escapeMarkdown(fields[name] ?? '') : whole,
  );
  return markdown(filled, 2);
}

export function framed(report: ReportDocument, fields: ReportFields, blocks: Block[]): Draft {
  const { branding, look } = report;
  const colorOf = (chosen: string): string => readableOnWhite((!branding.vendorId && chosen) || branding.primaryColor);
  const facts: [string, string][] = [
    ['Tested', fields.testDates],
    ['Testers', fields.testers],
    ['Issued', fields.date],
    ['Version', fields.version],
    ['Classification', fields.classification],
  ];
  return {
    ...{ fields, blocks, title: fields.title, subtitle: fields.customer, author: fields.firm, footer: fields.footer },
    ...{ isDraft: report.isDraft, paper: look.paper, color: colorOf(look.headingColor) },
    header: [`${fields.customer} · ${fields.documentType}`, fields.classification],
    cover: { label: fields.documentType, band: look.cover === 'band' ? colorOf(look.coverColor) : null },
    facts: facts.filter(([, value]) => value),
  };
}
