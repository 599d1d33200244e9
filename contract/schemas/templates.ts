import { z } from 'zod';
import { t } from '../i18n';
import { Id, Name, Severity, ShortText, Version, VersionedRecord } from './common';
import { CustomValues } from './finding-fields';
import { NewFinding } from './findings';

const Wording = NewFinding.pick({
  title: true,
  severity: true,
  cvssVector: true,
  category: true,
  cwe: true,
  otherCwes: true,
  custom: true,
  description: true,
  impact: true,
  evidence: true,
  remediation: true,
  references: true,
});

const Language = z
  .string()
  .regex(/^([a-z]{2,3}(-\w{2,8})*)?$/i, { error: () => t('Enter a language, such as de or en-GB.') });

/** By language: the texts that differ from the template's own. */
export const Translations = z.record(
  Language,
  Wording.pick({
    title: true,
    category: true,
    description: true,
    impact: true,
    evidence: true,
    remediation: true,
    references: true,
  })
    .extend({ custom: CustomValues })
    .partial(),
);
export type Translations = z.infer<typeof Translations>;

export const NewTemplate = Wording.extend({
  language: Language.optional(),
  translations: Translations.optional(),
  stepCodes: z.array(Name.max(60)).max(100).optional(),
  tags: z.array(Name.toLowerCase()).max(50).optional(),
  scannerRules: z
    .array(
      ShortText.regex(/^[a-z]+:\S/, {
        error: () => t('Write a rule as the tool and its rule’s ID, such as nessus:57608.'),
      }),
    )
    .max(200)
    .optional(),
});
export type NewTemplate = z.infer<typeof NewTemplate>;

export const TemplateChanges = z.strictObject({ ...NewTemplate.partial().shape, version: Version });
export type TemplateChanges = z.infer<typeof TemplateChanges>;

export const FindingTemplate = VersionedRecord.extend({
  title: z.string(),
  severity: Severity,
  cvssVector: z.string().nullable(),
  cvssScore: z.number().nullable(),
  category: z.string(),
  cwe: z.int().nullable(),
  otherCwes: z.array(z.int()),
  custom: CustomValues,
  description: z.string(),
  impact: z.string(),
  evidence: z.string(),
  remediation: z.string(),
  references: z.string(),
  tags: z.array(z.string()),
  scannerRules: z.array(z.string()),
  /** The ids of the checklists' steps whose failure it describes. */
  stepCodes: z.array(z.string()),
  /** Of its own texts. Empty if it is not known. */
  language: z.string(),
  translations: Translations,
});
export type FindingTemplate = z.infer<typeof FindingTemplate>;

export const TemplateImport = z.object({
  // An export also has each one's id and score.
  templates: z
    .array(
      NewTemplate.extend(
        FindingTemplate.pick({ id: true, createdAt: true, version: true, cvssScore: true, can: true }).partial().shape,
      ).transform((each) => NewTemplate.parse(each)),
    )
    .max(2000),
  /** Whether one with a title that the library has takes its place. Otherwise it is skipped. */
  replace: z.boolean().default(false),
});
export type TemplateImport = z.infer<typeof TemplateImport>;

/** A customer's name or host that was found in a finding, and what a template has in its place. */
export const FlaggedTerm = z.object({ term: z.string(), replacement: z.string() });
export type FlaggedTerm = z.infer<typeof FlaggedTerm>;

export const Insertion = z
  .strictObject({
    templateId: Id.optional(),
    findingId: Id.optional(),
    assetId: Id.optional(),
    language: Language.optional(),
  })
  .refine(({ templateId, findingId }) => !templateId !== !findingId, {
    error: () => t('Give either a templateId or a findingId.'),
  });
export type Insertion = z.infer<typeof Insertion>;
