import { z } from 'zod';
import { Id, Name, StoredRecord } from './common';

export const EXPORT_FORMATS = ['csv', 'xlsx'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** `list` is the address of a screen, and `query` what follows its question mark. */
export const SavedViewInput = z.object({ list: Name, name: Name, query: z.string().max(4000) });
export type SavedViewInput = z.infer<typeof SavedViewInput>;
export const SavedView = StoredRecord.extend({ list: z.string(), name: z.string(), query: z.string() });
export type SavedView = z.infer<typeof SavedView>;

export const MOST_MATCHES_COUNTED = 1000;

/** The first matches among one resource's records, and how many there are, up to `MOST_MATCHES_COUNTED`. */
export const SearchGroup = z.object({
  resource: z.string(),
  count: z.int(),
  matches: z.array(z.object({ id: Id, name: z.string(), detail: z.string() })),
});
export type SearchGroup = z.infer<typeof SearchGroup>;

export const BulkField = z.object({
  name: z.string(),
  label: z.string(),
  type: z.enum(['text', 'number', 'boolean', 'date', 'choice']),
  choices: z.array(z.string()),
});
export type BulkField = z.infer<typeof BulkField>;

const IMPORT_OUTCOMES = ['created', 'updated', 'skipped', 'failed'] as const;

export const ImportedRow = z.object({
  /** As a spreadsheet program numbers it. */
  row: z.int(),
  label: z.string(),
  outcome: z.enum(IMPORT_OUTCOMES),
  message: z.string(),
});
export type ImportedRow = z.infer<typeof ImportedRow>;

export const ImportReport = z.object({
  committed: z.boolean(),
  sheets: z.array(z.string()),
  sheet: z.string(),
  columns: z.array(z.object({ header: z.string(), sample: z.string() })),
  fields: z.array(z.object({ name: z.string(), label: z.string(), required: z.boolean() })),
  /** For each field, the index of its column. */
  mapping: z.record(z.string(), z.int()),
  /** What must be settled before any row can be judged. */
  problems: z.array(z.string()),
  rows: z.array(ImportedRow),
});
export type ImportReport = z.infer<typeof ImportReport>;
