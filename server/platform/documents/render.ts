import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Runtime } from '../context';
import { keepWithRow, type StoredFile } from '../files';
import type { Layout } from './layout';
import { renderTask, type DocumentFormat, type RenderFormat } from './tasks';

const PROGRESS_MS = 700;

export const DOCUMENT_TYPES: Record<DocumentFormat, string> = {
  pdf: 'application/pdf',
  docx: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
};

/** The document itself is at fault, so trying again at once would end the same way. */
export class RenderError extends Error {}

type OnProgress = (percent: number) => Promise<unknown>;

interface Listeners {
  onProgress?: OnProgress;
  /** For an image that had to be converted. The file is gone afterwards. */
  onConverted?: (key: string, path: string) => Promise<void>;
}

/** The child writes its progress to a file, since a message would not leave it while it is busy. */
function watchProgress(folder: string, onProgress: OnProgress): NodeJS.Timeout {
  let last = 0;
  async function look(): Promise<void> {
    const percent = Number(await readFile(join(folder, 'progress'), 'utf8'));
    if (percent > last) await onProgress((last = percent));
  }
  return setInterval(() => void look().catch(() => undefined), PROGRESS_MS);
}

function withRendered<Result>(
  { files, children, config }: Runtime,
  layout: Layout,
  format: RenderFormat,
  take: (path: string, warnings: string[]) => Promise<Result>,
  { onProgress, onConverted }: Listeners = {},
): Promise<Result> {
  return files.withScratch(async (folder) => {
    await writeFile(join(folder, 'source.json'), JSON.stringify(layout));
    const watch = onProgress && watchProgress(folder, onProgress);
    const rendered = await children
      // Only a report is long enough to have its progress watched.
      .run({ ...renderTask, isLong: Boolean(watch) }, { format, folder, fontFolder: join(config.dataDir, 'fonts') })
      .finally(() => clearInterval(watch));
    if ('problem' in rendered) throw new RenderError(rendered.problem);
    const result = await take(join(folder, 'output'), rendered.warnings);
    for (const [key, path] of Object.entries(rendered.converted)) await onConverted?.(key, path);
    return result;
  });
}

/** Renders a document in a child process, and stores the file together with the row that names it. */
export function renderDocument<Result>(
  runtime: Runtime,
  layout: Layout,
  format: DocumentFormat,
  writeRow: (file: StoredFile, warnings: string[]) => Promise<Result>,
  listeners?: Listeners,
): Promise<Result> {
  const keep = (path: string, warnings: string[]): Promise<Result> =>
    keepWithRow(runtime.files, path, (file) => writeRow(file, warnings));
  return withRendered(runtime, layout, format, keep, listeners);
}

/** For a short document that is made afresh each time. */
export function renderBytes(runtime: Runtime, layout: Layout, format: RenderFormat): Promise<Buffer> {
  return withRendered(runtime, layout, format, (path) => readFile(path));
}
