import { z } from 'zod';
import { t } from '../i18n';
import { listOf } from '../text';
import { type AnyView, Id, Instant, Reference, StoredRecord } from './common';

export const Upload = StoredRecord.extend({
  assessmentId: Id,
  name: z.string(),
  contentType: z.string(),
  size: z.int(),
  shared: z.boolean(),
  url: z.string(),
  createdById: Id,
  createdBy: Reference,
});
/** `published`: the customer gets it in any case, in a published finding or as its signed paper. */
export const StaffUpload = Upload.extend({ published: z.boolean() });
export type Upload = AnyView<typeof Upload, typeof StaffUpload>;

export const REPORT_FORMATS = ['pdf', 'docx'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];
export const REPORT_STATUSES = ['queued', 'running', 'done', 'failed'] as const;
/** A preview is asked for by staff, a submitted report goes to proofreading, and only a final one leaves the firm. */
export const REPORT_KINDS = ['preview', 'submitted', 'final'] as const;
export type ReportKind = (typeof REPORT_KINDS)[number];

export const FILE_FORMATS = [...REPORT_FORMATS, 'xlsx', 'csv', 'json'] as const;
export type FileFormat = (typeof FILE_FORMATS)[number];
/** What can be made from an approved report, and in which formats. */
export const FURTHER_VARIANTS = ['summary', 'retest', 'tracker', 'export', 'attestation'] as const;
export const VARIANT_FORMATS: Record<(typeof FURTHER_VARIANTS)[number], readonly FileFormat[]> = {
  summary: REPORT_FORMATS,
  retest: REPORT_FORMATS,
  tracker: ['xlsx', 'csv'],
  export: ['json'],
  attestation: ['pdf'],
};
export const VARIANTS = ['report', ...FURTHER_VARIANTS] as const;
export type Variant = (typeof VARIANTS)[number];
/** Those who issue and revoke a letter of attestation. */
export const ATTESTERS = ['customer-admin', 'manager'] as const;

const RenderedFile = StoredRecord.extend({
  assessmentId: Id,
  name: z.string(),
  format: z.enum(FILE_FORMATS),
  status: z.enum(REPORT_STATUSES),
  /** In percent. */
  progress: z.int(),
  error: z.string().nullable(),
  size: z.int().nullable(),
  sha256: z.string().nullable(),
  url: z.string(),
  /** The version of the approved report, from 1. */
  edition: z.int().nullable(),
  /** Whether a corrected report has taken that version's place. */
  superseded: z.boolean(),
});
/** Missing images, and characters that have no font. */
const warnings = z.array(z.string());

export const Report = RenderedFile.extend({ kind: z.enum(REPORT_KINDS) });
export const StaffReport = Report.extend({
  warnings,
  /** Whether it was written elsewhere. */
  uploaded: z.boolean(),
  createdBy: Reference.nullable(),
  review: z.object({ approved: z.boolean(), reason: z.string(), reviewer: Reference, createdAt: Instant }).nullable(),
});
export type Report = AnyView<typeof Report, typeof StaffReport>;

export const FurtherDocument = RenderedFile.extend({
  warnings,
  variant: z.enum(VARIANTS),
  createdBy: Reference.nullable(),
  /** Of a letter: the public page that confirms it. */
  checkPath: z.string().nullable(),
  revokedAt: Instant.nullable(),
});
export type FurtherDocument = z.infer<typeof FurtherDocument>;

export const NewDocument = z
  .object({ variant: z.enum(FURTHER_VARIANTS), format: z.enum(FILE_FORMATS) })
  .superRefine(({ variant, format }, context) => {
    if (!VARIANT_FORMATS[variant].includes(format))
      context.addIssue({
        code: 'custom',
        path: ['format'],
        message: t('This comes as {variant}.', { variant: listOf(VARIANT_FORMATS[variant], 'disjunction') }),
      });
  });
export type NewDocument = z.infer<typeof NewDocument>;
