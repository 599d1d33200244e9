import type { ImportFormat } from '@contract/lifecycles/imports';
import type { ImportPreview, ImportSummary } from '@contract/records/imports';
import type { ChildTask } from '../../platform/children';

/** In the task's folder: one `Line` of JSON a line. */
export const LINES_FILE = 'lines.jsonl';

export interface ReadInput {
  source: string;
  /** As it was uploaded, for a project that has no name of its own. */
  name: string;
  folder: string;
}

export type ReadImport = { format: ImportFormat; summary: ImportSummary; preview: ImportPreview } | { error: string };

export const readImportTask: ChildTask<ReadInput, ReadImport> = {
  entry: 'modules/imports/read.child',
  isLong: true,
  isFrugal: true,
};
