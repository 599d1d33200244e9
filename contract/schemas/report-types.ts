import { z } from 'zod';
import { t } from '../i18n';
import { REPORT_PLACEHOLDERS, placeholdersIn } from '../placeholders';
import { ByModel, changesTo, Id, LongText, Name, Reference, ShortText, Version, VersionedRecord } from './common';
import { FieldChanges } from './finding-fields';
import { DesignLookChanges } from './report-designs';

/** Each section's title and standard text, in their first order. */
const SECTION_DEFAULTS = {
  documentControl: [
    'Document control',
    'This report describes weaknesses that an attacker could use. Share it only with those at {{customer}} who need it.',
  ],
  tableOfContents: ['Contents', ''],
  executiveSummary: ['Executive summary', ''],
  findingsTable: ['Findings at a glance', ''],
  scope: ['Scope', ''],
  methodology: ['Methodology', ''],
  coverage: ['Coverage', ''],
  limitations: ['Limitations', ''],
  findings: ['Findings', ''],
  severityRatings: [
    'How severity is rated',
    'Where a finding has a CVSS vector, its score sets the severity. If the tester judged otherwise, the finding says why.',
  ],
  allLocations: ['Affected locations', ''],
  terms: ['Terms', ''],
} as const;
export type SectionKey = keyof typeof SECTION_DEFAULTS;
export const SECTION_KEYS = Object.keys(SECTION_DEFAULTS) as [SectionKey, ...SectionKey[]];
const APPENDICES: string[] = ['severityRatings', 'allLocations', 'terms'];

/** One of `SECTION_KEYS`, which the portal fills, or any other key for a section that is only text. */
const TypeSection = z.object({
  key: z
    .string()
    .regex(/^[a-z][a-z0-9]{0,39}$/i, { error: () => t('Use up to 40 letters and digits, and begin with a letter.') }),
  title: Name,
  text: LongText,
  shown: z.boolean(),
  appendix: z.boolean().optional(),
  /** What a writer should put here. */
  hint: ShortText.optional(),
});
export type TypeSection = z.infer<typeof TypeSection>;

export const isAppendix = ({ key, appendix }: TypeSection): boolean => appendix ?? APPENDICES.includes(key);
export const isBuiltInSection = (key: string): key is SectionKey => Object.hasOwn(SECTION_DEFAULTS, key);

export const DEFAULT_SECTIONS = SECTION_KEYS.map((key): TypeSection => {
  const [title, text] = SECTION_DEFAULTS[key];
  return { key, title, text, shown: true };
});

export const MOST_SECTIONS = 100;
export const needsFindings = (): string => t('A report cannot do without its findings.');

const Sections = z
  .array(TypeSection)
  .max(MOST_SECTIONS)
  .refine((all) => new Set(all.map(({ key }) => key)).size === all.length, {
    error: () => t('A section can be listed only once.'),
  })
  .refine((all) => all.every(({ key, shown }) => shown || key !== 'findings'), { error: needsFindings })
  .overwrite((all) => [...all, ...DEFAULT_SECTIONS.filter(({ key }) => all.every((each) => each.key !== key))]);

const Level = z.object({ name: Name.max(30), meaning: ShortText });
const Severities = z
  .object({ critical: Level, high: Level, medium: Level, low: Level, info: Level })
  .refine((all) => new Set(Object.values(all).map(({ name }) => name)).size === 5, {
    error: () => t('Each severity needs a name of its own.'),
  });

const USUAL_SEVERITIES = {
  critical: {
    name: 'Critical',
    meaning: 'Gives an attacker control of the system or its data with little effort. Act at once.',
  },
  high: {
    name: 'High',
    meaning: 'Does serious harm, but needs some access or particular conditions. Fix it as a priority.',
  },
  medium: { name: 'Medium', meaning: 'Does limited harm on its own, or is hard to use. Plan a fix.' },
  low: { name: 'Low', meaning: 'Helps an attacker a little. Fix it in routine work.' },
  info: { name: 'Info', meaning: 'Not a weakness in itself, but worth knowing.' },
};

const ReferencePattern = ShortText.max(40).regex(/^([\w.-]|\{\{year\}\})*\{\{number\}\}([\w.-]|\{\{year\}\})*$/, {
  error: () =>
    t("Use '{{'number'}}' once, with letters, digits, hyphens or '{{'year'}}' around it, as in WEB-'{{'number'}}'."),
});

const FileNamePattern = Name.check(({ value, issues }) => {
  for (const name of placeholdersIn(value))
    if (!Object.hasOwn(REPORT_PLACEHOLDERS, name))
      issues.push({ code: 'custom', input: value, message: t("'{{'{name}'}}' is not a placeholder.", { name }) });
});

export const TypeLook = z.object({
  documentType: Name.max(80).default('Penetration test report'),
  classification: z.string().trim().max(40).default('Confidential'),
  sections: Sections.default(DEFAULT_SECTIONS),
  /** The keys of the finding fields that it leaves out, so that a new field joins every type. */
  hiddenFields: z.array(Name).max(500).default([]),
  /** The notes that a notebook can start from: a title on each line, indented under its parent. */
  notebook: z.string().max(10_000).default('Access and accounts\nReconnaissance\nLeads\nDead ends'),
  severities: Severities.default(USUAL_SEVERITIES),
  referencePattern: ReferencePattern.default('F-{{number}}'),
  fileNamePattern: FileNamePattern.default('{{customer}} - {{title}}'),
});
export type TypeLook = z.infer<typeof TypeLook>;
export const TypeLookChanges = changesTo(TypeLook.shape).omit({ version: true });

export const ReportType = VersionedRecord.extend({
  name: z.string(),
  /** For a service that names no type. */
  isDefault: z.boolean(),
  designId: Id,
  design: Reference,
  services: z.array(Reference),
  look: TypeLook,
});
export type ReportType = z.infer<typeof ReportType>;

export const NewReportType = z.object({ name: Name, designId: Id.optional(), look: TypeLookChanges.optional() });
export type NewReportType = z.infer<typeof NewReportType>;
export const ReportTypeChanges = NewReportType.partial().extend({ version: Version });
export type ReportTypeChanges = z.infer<typeof ReportTypeChanges>;

/** A type as a file. Programs read this, so a field keeps its name and meaning. */
export const PortableType = z.object({
  schema: z.literal('sallyport-report-type/1', {
    error: () => t('This is not a report type that the portal exported.'),
  }),
  name: Name,
  look: TypeLookChanges,
  design: z.object({ name: Name, look: DesignLookChanges }),
  fields: z.array(FieldChanges.omit({ retired: true })).max(500),
});
export type PortableType = z.infer<typeof PortableType>;

/** A section of one assessment's report: its type's, with the writers' changes, or their own. */
export const Section = z.object({
  id: Id,
  version: z.int(),
  key: z.string(),
  title: z.string(),
  text: z.string(),
  hint: z.string(),
  appendix: z.boolean(),
  shown: z.boolean(),
  /** Its text is still the type's, and follows it. */
  isStandard: z.boolean(),
  /** Its type has no such section. */
  isOwn: z.boolean(),
});
export type Section = z.infer<typeof Section>;

export const NewSection = z.object({ title: Name, text: LongText.default(''), appendix: z.boolean().default(false) });
export type NewSection = z.infer<typeof NewSection>;
export const SectionChanges = z
  .object({
    title: Name,
    text: LongText.nullable().describe('Null goes back to the standard text'),
    appendix: z.boolean(),
    shown: z.boolean(),
  })
  .partial()
  .extend({ version: Version, byModel: ByModel });
export type SectionChanges = z.infer<typeof SectionChanges>;

export const PassageChanges = z.object({ title: Name, text: LongText });
export const LibraryPassage = VersionedRecord.extend({ title: z.string(), text: z.string() });
export type LibraryPassage = z.infer<typeof LibraryPassage>;
