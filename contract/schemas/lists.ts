import { z } from 'zod';
import { t } from '../i18n';
import { FIELD_KINDS } from '../resource/fields';
import { Id, Name, Reference, StoredRecord } from './common';

export const EXPORT_FORMATS = ['csv', 'xlsx'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** The heading of an export's ids, by which an import knows each row again. */
export const PORTAL_ID = 'Portal ID';

export const ExportQuery = z.object({
  export: z.enum(EXPORT_FORMATS).optional().describe('Sends every row that matches as a file, not one page as JSON'),
});

/** `list` is the address of a screen, and `query` what follows its question mark. */
export const SavedViewInput = z.object({
  list: Name,
  name: Name,
  query: z.string().max(4000),
  columns: z
    .array(Name)
    .max(100)
    .default([])
    .describe('Those that the view shows, in order. None means the usual ones'),
  shared: z.boolean().default(false).describe('Whether colleagues at the same company get it too'),
});
export type SavedViewInput = z.infer<typeof SavedViewInput>;
export const SavedView = StoredRecord.extend({
  list: z.string(),
  name: z.string(),
  query: z.string(),
  columns: z.array(z.string()),
  shared: z.boolean(),
  user: Reference,
});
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

/** A field of the reader's view that a list can show as a column. */
export const ListColumn = z.object({
  name: z.string(),
  label: z.string(),
  kind: z.enum(FIELD_KINDS),
  options: z.array(z.string()),
  isSortable: z.boolean(),
  /** Set if the reader may change it in its cell. */
  input: BulkField.shape.type.optional(),
});
export type ListColumn = z.infer<typeof ListColumn>;

const IMPORT_OUTCOMES = ['created', 'updated', 'skipped', 'failed'] as const;

export const ImportedRow = z.object({
  /** As a spreadsheet program numbers it. */
  row: z.int(),
  label: z.string(),
  outcome: z.enum(IMPORT_OUTCOMES),
  message: z.string(),
});
export type ImportedRow = z.infer<typeof ImportedRow>;

/** A value that could mean several things. */
export const Question = z.object({ field: z.string(), value: z.string(), choices: z.array(z.string()) });
export type Question = z.infer<typeof Question>;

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
  /** Until one is answered, the rows that hold its value fail. */
  questions: z.array(Question),
  hasHeader: z.boolean(),
  rows: z.array(ImportedRow),
});
export type ImportReport = z.infer<typeof ImportReport>;

export const ImportProgress = z.object({ done: z.int(), total: z.int() });
export type ImportProgress = z.infer<typeof ImportProgress>;

export const ImportChoices = z.object({
  commit: z
    .stringbool({ error: () => t('Choose true or false.') })
    .default(false)
    .describe('Without it, nothing is written'),
  sheet: z.string().optional(),
  mapping: z.string().optional().describe('JSON: for each field, the index of its column'),
  answers: z.string().default('{}').describe('JSON: for each field, what each of its unclear values means'),
  hasHeader: z
    .stringbool({ error: () => t('Choose true or false.') })
    .optional()
    .describe('By default, the file’s first rows tell'),
});

/** What every call that previews or imports a spreadsheet takes and answers. */
export const IMPORT_CALL = { form: ImportChoices.extend({ file: z.file() }), reply: { import: ImportReport } };
