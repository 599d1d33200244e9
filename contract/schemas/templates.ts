import { z } from 'zod';
import { Id, Name, Severity, ShortText, Version, VersionedRecord } from './common';
import { NewFinding } from './findings';

const Wording = NewFinding.pick({
  title: true,
  severity: true,
  cvssVector: true,
  category: true,
  cwe: true,
  description: true,
  impact: true,
  evidence: true,
  remediation: true,
  references: true,
});

export const NewTemplate = Wording.extend({
  tags: z.array(Name.toLowerCase()).max(50).optional(),
  scannerRules: z
    .array(ShortText.regex(/^[a-z]+:\S/, 'Write a rule as the tool and its rule’s ID, such as nessus:57608.'))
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
  description: z.string(),
  impact: z.string(),
  evidence: z.string(),
  remediation: z.string(),
  references: z.string(),
  tags: z.array(z.string()),
  scannerRules: z.array(z.string()),
});
export type FindingTemplate = z.infer<typeof FindingTemplate>;

export const TemplateImport = z.object({
  templates: z.array(NewTemplate).max(2000),
  /** Whether one with a title that the library has takes its place. Otherwise it is skipped. */
  replace: z.boolean().default(false),
});
export type TemplateImport = z.infer<typeof TemplateImport>;

/** A customer's name or host that was found in a finding, and what a template has in its place. */
export const FlaggedTerm = z.object({ term: z.string(), replacement: z.string() });
export type FlaggedTerm = z.infer<typeof FlaggedTerm>;

export const Insertion = z
  .strictObject({ templateId: Id.optional(), findingId: Id.optional(), assetId: Id.optional() })
  .refine(({ templateId, findingId }) => !templateId !== !findingId, 'Give either a templateId or a findingId.');
export type Insertion = z.infer<typeof Insertion>;
