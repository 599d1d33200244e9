import { z } from 'zod';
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
  /** Whether a corrected report has taken this final one's place. */
  superseded: z.boolean(),
});
export const StaffReport = Report.extend({
  createdBy: Reference.nullable(),
  review: z.object({ approved: z.boolean(), reason: z.string(), reviewer: Reference, createdAt: Instant }).nullable(),
});
export type Report = AnyView<typeof Report, typeof StaffReport>;
