import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ChildTask } from '../children';
import type { Runtime } from '../context';
import { keepWithRow, type StoredFile } from '../files';
import type { Layout } from './layout';

export type DocumentFormat = 'pdf' | 'docx';

export const DOCUMENT_TYPES: Record<DocumentFormat, string> = {
  pdf: 'application/pdf',
  docx: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
};

/** Reads `source.json` in the folder and writes `output` there. */
export const renderTask: ChildTask<{ format: DocumentFormat; folder: string }, null> = {
  entry: 'platform/documents/render.child',
};

function withRendered<Result>(
  { files, children }: Runtime,
  layout: Layout,
  format: DocumentFormat,
  take: (path: string) => Promise<Result>,
): Promise<Result> {
  return files.withScratch(async (folder) => {
    await writeFile(join(folder, 'source.json'), JSON.stringify(layout));
    await children.run(renderTask, { format, folder });
    return take(join(folder, 'output'));
  });
}

/** Renders a document in a child process, and stores the file together with the row that names it. */
export function renderDocument<Result>(
  runtime: Runtime,
  layout: Layout,
  format: DocumentFormat,
  writeRow: (file: StoredFile) => Promise<Result>,
): Promise<Result> {
  return withRendered(runtime, layout, format, (path) => keepWithRow(runtime.files, path, writeRow));
}

/** For a short document that is made afresh each time. */
export function renderBytes(runtime: Runtime, layout: Layout, format: DocumentFormat): Promise<Buffer> {
  return withRendered(runtime, layout, format, (path) => readFile(path));
}
