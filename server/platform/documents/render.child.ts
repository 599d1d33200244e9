import { writeFileSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { serveTask } from '../children';
import { messageOf } from '../errors';
import type { Layout } from './layout';
import { prepare } from './prepare';
import { renderTask, type Rendered, type RenderInput } from './tasks';

/** The share of the whole that preparing takes, in percent. The typesetter tells nothing of its own progress. */
const PREPARING = { pdf: 20, svg: 20, docx: 60 };

async function render(input: RenderInput): Promise<Rendered> {
  const { format, folder } = input;
  let told = 0;
  function tell(percent: number): void {
    if (percent >= told + 5) writeFileSync(join(folder, 'progress'), String(Math.floor((told = percent))));
  }
  const source = JSON.parse(await readFile(join(folder, 'source.json'), 'utf8')) as Layout;
  const prepared = await prepare(source, folder, (share) => tell(share * PREPARING[format]));
  const content =
    format !== 'docx'
      ? await (await import('./pdf')).renderPdf(prepared, input, tell)
      : await (await import('./word/docx')).renderDocx(prepared);
  await writeFile(join(folder, 'output'), content);
  const converted = [...prepared.images].flatMap(([key, { path }]) =>
    path === source.images[key] ? [] : [[key, path] as const],
  );
  return { warnings: prepared.warnings, converted: Object.fromEntries(converted) };
}

const DISK_TROUBLE = ['ENOSPC', 'EFBIG', 'EDQUOT', 'EIO'];

/** A fault of the document is final. One of the disk passes, so the job is tried again. */
function asProblem(error: unknown): { problem: string } {
  if (DISK_TROUBLE.includes((error as NodeJS.ErrnoException | undefined)?.code ?? '')) throw error;
  return { problem: messageOf(error) };
}

serveTask(renderTask, (input) => render(input).catch(asProblem));
