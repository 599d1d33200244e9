import { z } from 'zod';
import { CalendarDate, Instant, LongText, Name } from './common';

export const PAPERS = ['a4', 'letter'] as const;
export type Paper = (typeof PAPERS)[number];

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
export const APPENDICES: SectionKey[] = ['severityRatings', 'allLocations', 'terms'];

/** The placeholders for a line of text, in a Word template and in a section's standard text. */
export const REPORT_FIELDS = [
  'title',
  'customer',
  'firm',
  'documentType',
  'version',
  'date',
  'testDates',
  'testers',
  'classification',
  'footer',
] as const;
export type ReportFields = Record<(typeof REPORT_FIELDS)[number], string>;

const ReportSection = z.object({ key: z.enum(SECTION_KEYS), title: Name, text: LongText, shown: z.boolean() });
export type ReportSection = z.infer<typeof ReportSection>;

const DEFAULT_SECTIONS = SECTION_KEYS.map((key): ReportSection => {
  const [title, text] = SECTION_DEFAULTS[key];
  return { key, title, text, shown: true };
});

const Sections = z
  .array(ReportSection)
  .refine((all) => new Set(all.map(({ key }) => key)).size === all.length, 'A section can be listed only once.')
  .refine(
    (all) => all.every(({ key, shown }) => shown || key !== 'findings'),
    'A report cannot do without its findings.',
  )
  .overwrite((all) => [...all, ...DEFAULT_SECTIONS.filter(({ key }) => all.every((each) => each.key !== key))]);

const ColorOrEmpty = z
  .string()
  .trim()
  .regex(/^(#[0-9a-f]{6})?$/i, 'Enter a color such as #1B5FB0, or leave it empty.');

/** Every setting has a default, so a look stored before a setting existed still reads. */
export const ReportLook = z.object({
  paper: z.enum(PAPERS).default('a4'),
  cover: z.enum(['band', 'plain']).default('band'),
  documentType: Name.max(80).default('Penetration test report'),
  classification: z.string().trim().max(40).default('Confidential'),
  /** Empty for the branding's color. A partner's own branding overrules both. */
  headingColor: ColorOrEmpty.default(''),
  coverColor: ColorOrEmpty.default(''),
  /** Whether the Word template also serves the customers of a partner that has its own branding. */
  templateForPartners: z.boolean().default(false),
  sections: Sections.default(DEFAULT_SECTIONS),
});
export type ReportLook = z.infer<typeof ReportLook>;

export const ReportSettings = ReportLook.extend({
  version: z.int(),
  template: z.object({ name: z.string(), uploadedAt: Instant }).nullable(),
});
export type ReportSettings = z.infer<typeof ReportSettings>;

/** What anyone who has a letter's link may learn. A revoked letter tells nothing but that. */
export const AttestationCheck = z.object({
  status: z.enum(['genuine', 'revoked']),
  revokedAt: Instant.nullable(),
  letter: z
    .object({
      firm: z.string(),
      customer: z.string(),
      assessment: z.string(),
      testDates: z.string(),
      issuedOn: CalendarDate,
      sha256: z.string(),
    })
    .nullable(),
});
export type AttestationCheck = z.infer<typeof AttestationCheck>;
