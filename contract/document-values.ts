import { cwesOf } from './finding-fields';
import { FINDING_SECTIONS, type FindingSection } from './lifecycles/findings';
import { type FindingRevision, type ReportTextField } from './schemas/desk';
import type { FieldValue } from './schemas/finding-fields';
import type { Finding, LocationInput } from './schemas/findings';
import type { FindingTemplate } from './schemas/templates';
import type { Severity } from './severity';

/** These depend on each other, so they are one field. */
export interface Rating {
  cvssVector: string | null;
  severity: Severity;
  severityReason: string;
}

export type OwnField = `custom.${string}`;
export const isOwnField = (name: string): name is OwnField => name.startsWith('custom.');

export interface Wording extends Record<FindingSection, string> {
  title: string;
  rating: Rating;
  category: string;
  cwes: number[];
  /** Each of the firm's own fields is saved by itself. An empty one is undefined. */
  [field: OwnField]: FieldValue | undefined;
}
export type FindingValues = Wording & { internalNotes: string; locations: LocationInput[] };
export type TemplateValues = Wording & Pick<FindingTemplate, 'tags' | 'scannerRules' | 'stepCodes'>;

export function wordingOf(source: Finding | FindingTemplate | FindingRevision): Wording {
  const { title, category, cvssVector, severity, custom } = source;
  const severityReason = 'severityReason' in source ? source.severityReason : '';
  const sections = Object.fromEntries(FINDING_SECTIONS.map((section) => [section, source[section]]));
  return {
    title,
    category,
    cwes: cwesOf(source),
    ...Object.fromEntries(Object.entries(custom).map(([key, value]) => [`custom.${key}`, value])),
    rating: { cvssVector, severity, severityReason },
    ...(sections as Record<FindingSection, string>),
  };
}

/** The editor's field for one that the API names in a refusal. */
export function fieldOf(name: string): string {
  if (/^(cvss|severity)/.test(name)) return 'rating';
  return /^(cwe|otherCwes)/.test(name)
    ? 'cwes'
    : name
        .split('.')
        .slice(0, isOwnField(name) ? 2 : 1)
        .join('.');
}

function bodyOf({ cwes, ...changes }: Partial<Wording>): object {
  const entries = Object.entries(changes);
  const own = entries.flatMap(([name, value]) =>
    isOwnField(name) ? [[name.replace('custom.', ''), value ?? null] as const] : [],
  );
  return {
    ...Object.fromEntries(entries.filter(([name]) => !isOwnField(name))),
    ...(own.length > 0 && { custom: Object.fromEntries(own) }),
    ...(cwes && { cwe: cwes[0] ?? null, otherCwes: cwes.slice(1) }),
  };
}

export const valuesOfFinding = (finding: Finding): FindingValues => ({
  ...wordingOf(finding),
  internalNotes: finding.internalNotes ?? '',
  locations: finding.locations.map(({ assetId, place }) => ({ assetId, place })),
});

export const bodyOfFinding = ({ rating, ...changes }: Partial<FindingValues>): object => ({
  ...bodyOf(changes),
  ...rating,
});

export const valuesOfTemplate = (template: FindingTemplate): TemplateValues => ({
  ...wordingOf(template),
  tags: template.tags,
  scannerRules: template.scannerRules,
  stepCodes: template.stepCodes,
});

export const bodyOfTemplate = ({ rating, ...changes }: Partial<TemplateValues>): object => ({
  ...bodyOf(changes),
  ...(rating && { cvssVector: rating.cvssVector, severity: rating.severity }),
});

export type ReportValues = Record<ReportTextField | `section.${string}`, string>;
