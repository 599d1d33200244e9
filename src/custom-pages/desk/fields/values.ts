import { FINDING_SECTIONS, type FindingSection } from '@contract/lifecycles/findings';
import type { Assessment } from '@contract/schemas/assessments';
import type { Finding, LocationInput } from '@contract/schemas/findings';
import type { FindingTemplate } from '@contract/schemas/templates';
import { REPORT_TEXT_FIELDS, type ReportTextField } from '@contract/schemas/writing';
import type { Severity } from '@contract/severity';
import type { Editable } from '../../../ui/autosave/useAutosave';

/** These depend on each other, so they are saved, and conflict, as one field. */
export interface Rating {
  cvssVector: string | null;
  severity: Severity;
  severityReason: string;
}

export interface Wording extends Record<FindingSection, string> {
  title: string;
  rating: Rating;
  category: string;
  cwe: number | null;
}
/** Never read back. Once set, it goes along with the next save. */
interface Origin {
  byModel?: true;
}
export type FindingValues = Wording & Origin & { internalNotes: string; locations: LocationInput[] };
export type TemplateValues = Wording & Pick<FindingTemplate, 'tags' | 'scannerRules'>;

export function wordingOf(source: Omit<Wording, 'rating'> & Omit<Rating, 'severityReason'> & Partial<Rating>): Wording {
  const { title, category, cwe, cvssVector, severity, severityReason = '' } = source;
  const sections = Object.fromEntries(FINDING_SECTIONS.map((section) => [section, source[section]]));
  return {
    title,
    category,
    cwe,
    rating: { cvssVector, severity, severityReason },
    ...(sections as Record<FindingSection, string>),
  };
}

const fieldOf = (name: string): string => (/^(cvss|severity)/.test(name) ? 'rating' : name.replace(/\..*/, ''));

export const FINDING: Editable<Finding, FindingValues> = {
  resource: 'findings',
  name: 'finding',
  fieldOf,
  valuesOf: (finding) => ({
    ...wordingOf(finding),
    internalNotes: finding.internalNotes ?? '',
    locations: finding.locations.map(({ assetId, place }) => ({ assetId, place })),
  }),
  bodyOf: ({ rating, ...changes }) => ({ ...changes, ...rating, autosave: true }),
};

export const TEMPLATE: Editable<FindingTemplate, TemplateValues> = {
  resource: 'findingtemplates',
  name: 'template',
  fieldOf,
  valuesOf: (template) => ({ ...wordingOf(template), tags: template.tags, scannerRules: template.scannerRules }),
  bodyOf: ({ rating, ...changes }) => ({ ...changes, cvssVector: rating?.cvssVector, severity: rating?.severity }),
};

export type ReportValues = Record<ReportTextField, string> & Origin;
export const REPORT: Editable<Assessment, ReportValues> = {
  resource: 'assessments',
  name: 'assessment',
  valuesOf: (assessment) =>
    Object.fromEntries(REPORT_TEXT_FIELDS.map((field) => [field, assessment[field] ?? ''])) as Record<
      ReportTextField,
      string
    >,
};
