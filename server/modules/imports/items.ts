import { t } from '@contract/i18n';
import { ASSET_TYPES } from '@contract/schemas/assets';
import { asTitle } from '@contract/text';
import { z } from 'zod';
import { FINDING_STATUSES } from '@contract/lifecycles/findings';
import { LibraryStep } from '@contract/records/checklists';
import { CalendarDate, LongText, Severity } from '@contract/schemas/common';
import { CustomValues, FieldChanges } from '@contract/schemas/finding-fields';
import { Translations } from '@contract/schemas/templates';

// What every format is read into, which is also the form of the portal's own archives. Texts are Markdown, in which an
// image's address is `moved:` and the key of its file.

export const MOVED_FILE = /moved:([0-9a-f]{64})/g;
export const movedUrl = (key: string): string => `moved:${key}`;

const cut = (length: number) => z.string().transform((text) => asTitle(text).slice(0, length).toWellFormed());
const Text = LongText.default('');

export const MovedField = FieldChanges.pick({
  key: true,
  label: true,
  type: true,
  choices: true,
  internal: true,
  retired: true,
});
export type MovedField = z.infer<typeof MovedField>;

const Written = z.object({
  title: cut(500).pipe(z.string().min(1, { error: () => t('It has no title.') })),
  /** Null until someone has said what `rating` means. */
  severity: Severity.nullable().default(null),
  rating: cut(80).default(''),
  cvssVector: z.string().nullable().default(null),
  category: cut(500).default(''),
  cwes: z.array(z.int().min(1).max(99_999)).max(50).default([]),
  ...{ description: Text, impact: Text, evidence: Text, remediation: Text, references: Text },
  custom: CustomValues.default({}),
});

export const MovedTemplate = Written.extend({
  kind: z.literal('template').default('template'),
  tags: z.array(cut(200)).default([]),
  scannerRules: z.array(cut(500)).max(200).default([]),
  stepCodes: z.array(cut(60)).max(100).default([]),
  language: z.string().max(20).default(''),
  translations: Translations.default({}),
});

const MovedFinding = Written.extend({
  reference: cut(50).default(''),
  severityReason: cut(500).default(''),
  status: z.enum(FINDING_STATUSES).default('open'),
  publishedOn: CalendarDate.optional(),
  fixedOn: CalendarDate.optional(),
  /** Hosts, URLs and ranges. */
  places: z.array(z.string()).default([]),
  /** The same, where the source keeps an asset and the place on it apart. */
  locations: z.array(z.object({ type: z.enum(ASSET_TYPES), address: cut(2000), place: cut(500) })).default([]),
  internalNotes: Text,
});

const MovedAssessment = z.object({
  name: cut(200),
  startsOn: CalendarDate.optional(),
  endsOn: CalendarDate.optional(),
  ...{ executiveSummary: Text, scope: Text, methodology: Text, limitations: Text },
  sections: z.array(z.object({ title: cut(200), text: Text, appendix: z.boolean().default(false) })).default([]),
  findings: z
    .array(MovedFinding)
    .max(2000, { error: () => t('A report holds at most 2,000 findings.') })
    .default([]),
  /** The addresses of files that no text shows. They are the team's. */
  files: z.array(z.string()).default([]),
});

export const MovedProject = z.object({
  kind: z.literal('project').default('project'),
  /** Its id in the other tool, by which a later export of it is known again. */
  sourceId: z.string().default(''),
  name: cut(200),
  customerName: cut(200).default(''),
  targets: z.array(z.string()).default([]),
  assessments: z.array(MovedAssessment).min(1),
});

export const MovedChecklist = z.object({
  kind: z.literal('checklist').default('checklist'),
  name: cut(200),
  credit: cut(500),
  steps: z
    .array(LibraryStep)
    .min(1, { error: () => t('It has no steps.') })
    .max(2000),
});

export type Written = z.input<typeof Written>;
export type DraftFinding = z.input<typeof MovedFinding>;
export type DraftAssessment = z.input<typeof MovedAssessment>;
export type MovedTemplate = z.output<typeof MovedTemplate>;
export type MovedFinding = z.output<typeof MovedFinding>;
export type MovedAssessment = z.output<typeof MovedAssessment>;
export type MovedProject = z.output<typeof MovedProject>;
export type MovedChecklist = z.output<typeof MovedChecklist>;

export interface MovedFile {
  kind: 'file';
  key: string;
  name: string;
  contentType: string;
  base64: string;
}

/** One line of what was read. A file comes before the first item that names it, and so does a field. */
export type Line = MovedTemplate | MovedProject | MovedChecklist | MovedFile | { kind: 'field'; field: MovedField };

/** The same value, with every text in it changed. */
export function mapTexts<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === 'string') return change(value) as Value;
  if (Array.isArray(value)) return value.map((each: unknown) => mapTexts(each, change)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, mapTexts(each as unknown, change)]),
  ) as Value;
}
