import { readableOnWhite } from '@contract/color';
import { t } from '@contract/i18n';
import type { ReportValues } from '@contract/placeholders';
import { SEVERITY_COLORS, type Severity } from '@contract/severity';
import { valuesOf } from '../../../access/report-values';
import {
  plain,
  type Block,
  type HeadingDetails,
  type HeadingLevel,
  type Layout,
  type Run,
} from '../../../platform/documents/layout';
import type { FullReport } from '../document';

// What the report and the documents made from it have in common.

/** A layout before its files are found, with the text for a Word template's placeholders. */
export type Draft = Omit<Layout, 'images' | 'template'> & { fields: ReportValues };

export const badge = ({ look }: FullReport, severity: Severity): Run[] => [
  { text: look.severities[severity].name, badge: SEVERITY_COLORS.light[severity] },
];

export const markdown = (text: string): Block[] => (text.trim() ? [{ type: 'markdown', text, headingLevel: 4 }] : []);

/** A section's text, in which generated blocks can stand. */
export const sectionText = (text: string): Block[] =>
  text.trim() ? [{ type: 'markdown', text, headingLevel: 2, takesInserts: true }] : [];

/** Reads as the finding's reference, and leads to it if the document holds it. */
export const referenceTo = ({ reference }: { reference: string }): Run => ({ text: reference, refersTo: reference });

/** A heading with its content, or nothing if there is none. */
export function section(level: HeadingLevel, text: string, blocks: Block[], more: HeadingDetails = {}): Block[] {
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

export const fieldsOf = (report: FullReport, documentType: string): ReportValues => ({
  ...valuesOf(report, report.editions.length),
  documentType,
});

export function framed(report: FullReport, fields: ReportValues, blocks: Block[]): Draft {
  const { branding, look, design } = report;
  const colorOf = (chosen: string): string =>
    readableOnWhite(((!branding.vendorId || design.isPartners) && chosen) || branding.primaryColor);
  const facts: [string, string][] = [
    [t('Tested::dates'), fields.testDates],
    [t('Testers'), fields.testers],
    [t('Issued'), fields.date],
    [t('Version'), fields.version],
    [t('Classification'), fields.classification],
  ];
  return {
    ...{ fields, blocks, title: fields.title, subtitle: fields.customer, author: fields.firm, footer: fields.footer },
    ...{ isDraft: report.isDraft, paper: look.paper, style: look.style, color: colorOf(look.headingColor) },
    header: [`${fields.customer} · ${fields.documentType}`, fields.classification],
    cover: { label: fields.documentType, band: look.cover === 'band' ? colorOf(look.coverColor) : null },
    facts: facts.filter(([, value]) => value),
  };
}
