import { existsSync, openAsBlob, statSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pageOf, type TesterCommand } from './command';
import { EXIT, Failure } from './failure';

const POLL_MS = 400;
const isBusy = ({ status }: { status: string }): boolean => status === 'queued' || status === 'running';

function requireFiles(paths: string[]): void {
  const missing = paths.find((path) => !existsSync(path) || !statSync(path).isFile());
  if (missing) throw new Failure('usage', `${missing} is not a file.`);
  if (paths.length === 0) throw new Failure('usage', 'Name at least one file.');
}

async function formOf(path: string, fields: Record<string, string> = {}): Promise<FormData> {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  form.append('file', await openAsBlob(path), basename(path));
  return form;
}

/** One file that is refused does not hold up the rest. */
async function eachFile<Done extends { line: string; error?: string | null }>(
  paths: string[],
  take: (path: string) => Promise<Done>,
): Promise<{ lines: string[]; result: object; exitCode: number }> {
  const files: ({ file: string } & (Done | { line: string; error: string }))[] = [];
  for (const file of paths) {
    const done = await take(file).catch((error: unknown) => {
      if (!(error instanceof Failure) || error.kind !== 'refused') throw error;
      return { line: error.message, error: error.message };
    });
    files.push({ file, ...done });
  }
  return {
    lines: files.map(({ file, line }) => `${file}: ${line}`),
    result: { files: files.map(({ line: _line, ...each }) => each) },
    exitCode: files.some(({ error }) => error) ? EXIT.refused : 0,
  };
}

export const upload: TesterCommand = {
  flags: {},
  takesFiles: true,
  async run({ portal, place, operands }) {
    requireFiles(operands);
    const outcome = await eachFile(operands, async (path) => {
      const reply = await portal.call('POST /assessments/:id/uploads', {
        id: place.assessmentId,
        body: await formOf(path),
      });
      return { id: reply.upload.id, url: reply.upload.url, line: reply.upload.url };
    });
    return { ...outcome, link: pageOf(place, 'files') };
  },
};

export const scan: TesterCommand = {
  flags: {},
  takesFiles: true,
  async run({ portal, place, operands }) {
    requireFiles(operands);
    const { projectId } = (await portal.call('GET /assessments/:id', { id: place.assessmentId })).assessment;
    const outcome = await eachFile(operands, async (path) => {
      let row = (await portal.call('POST /scans', { body: await formOf(path, { projectId }) })).scan;
      while (isBusy(row)) row = (await sleep(POLL_MS).then(() => portal.call('GET /scans/:id', { id: row.id }))).scan;
      const { id, format, summary } = row;
      const error = row.status === 'done' ? null : (row.error ?? 'It was cancelled.');
      return {
        id,
        format,
        summary,
        error,
        line: error ?? `results: ${summary?.observations}, hosts: ${summary?.hosts}`,
      };
    });
    return { ...outcome, link: pageOf(place, 'scans') };
  },
};

export const report: TesterCommand = {
  flags: { format: 'string', output: 'string' },
  async run({ portal, place, text }) {
    const [id, format] = [place.assessmentId, text('format') ?? (text('output')?.endsWith('.docx') ? 'docx' : 'pdf')];
    if (!['pdf', 'docx'].includes(format)) throw new Failure('usage', '--format is pdf or docx.');
    const { stage } = (await portal.call('GET /assessments/:id', { id })).assessment;
    const isFinal = stage === 'delivered' || stage === 'closed';
    const preview = isFinal
      ? undefined
      : (await portal.call('POST /assessments/:id/reports', { id, body: { format } })).report;
    const query = { format, kind: preview?.kind ?? 'final' };
    const current = async () =>
      (await portal.call('GET /assessments/:id/reports', { id, query })).reports.find(
        (each) => !preview || each.id === preview.id,
      );
    let row = await current();
    while (row && isBusy(row)) row = await sleep(POLL_MS).then(current);
    if (row?.status !== 'done')
      throw new Failure('refused', row?.error ?? `There is no such ${format} file. Try again.`);
    const path = resolve(text('output') ?? basename(row.name));
    writeFileSync(path, await portal.download(row.url));
    return { link: pageOf(place, 'report'), lines: [path], result: { reportId: row.id, path, isFinal } };
  },
};
