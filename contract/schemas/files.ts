import { z } from 'zod';
import { Id, Reference, StoredRecord } from './common';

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
export type Upload = z.infer<typeof Upload>;

export const REPORT_FORMATS = ['pdf', 'docx'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];
export const REPORT_STATUSES = ['queued', 'running', 'done', 'failed'] as const;
/** A preview is asked for by staff, a submitted report goes to proofreading, and only a final one leaves the firm. */
export const REPORT_KINDS = ['preview', 'submitted', 'final'] as const;
export type ReportKind = (typeof REPORT_KINDS)[number];

export const Report = StoredRecord.extend({
  assessmentId: Id,
  name: z.string(),
  kind: z.enum(REPORT_KINDS),
  format: z.enum(REPORT_FORMATS),
  status: z.enum(REPORT_STATUSES),
  error: z.string().nullable(),
  size: z.int().nullable(),
  sha256: z.string().nullable(),
  url: z.string(),
});
export type Report = z.infer<typeof Report>;
