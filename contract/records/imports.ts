import { z } from 'zod';
import { IMPORT_FORMAT_LABELS, IMPORT_STATUSES, type ImportFormat } from '../lifecycles/imports';
import { defineRecords } from '../resource/records';
import { UndoResult } from '../schemas/changes';
import { Id, Reference, StoredRecord } from '../schemas/common';

export const ImportSummary = z.object({
  templates: z.int(),
  projects: z.int(),
  findings: z.int(),
  images: z.int(),
  steps: z.int(),
});
export type ImportSummary = z.infer<typeof ImportSummary>;

export const ImportPreview = z.object({
  /** The first few templates, and each project and checklist. */
  contents: z.array(z.object({ name: z.string(), detail: z.string() })),
  /** The labels of the finding fields that it needs beside the built-in ones. */
  fields: z.array(z.string()),
  losses: z.array(z.string()),
  /** Ratings that are no severity. The empty one stands for what has none. */
  unclearSeverities: z.array(z.string()),
});
export type ImportPreview = z.infer<typeof ImportPreview>;

export const Import = StoredRecord.extend({
  name: z.string(),
  status: z.enum(IMPORT_STATUSES),
  error: z.string().nullable(),
  format: z.enum(Object.keys(IMPORT_FORMAT_LABELS) as ImportFormat[]).nullable(),
  summary: ImportSummary.nullable(),
  preview: ImportPreview.nullable(),
  /** The percentage that is stored, while it is being committed. */
  progress: z.int().nullable(),
  /** How many templates, projects and checklists were here already. */
  skipped: z.int(),
  /** What its last undo had to leave. */
  left: UndoResult.shape.left,
  customerId: Id.nullable(),
  customer: Reference.nullable(),
  projects: z.array(Reference),
  createdBy: Reference,
});
export type Import = z.infer<typeof Import>;

export const importRecords = defineRecords('imports', {
  readers: ['admin'],
  views: [Import],
  search: ['name'],
  filters: ['status'],
  sort: ['-createdAt', 'name', 'status'],
});

declare module '../api' {
  interface Declared {
    importRecords: typeof importRecords.calls;
  }
}
