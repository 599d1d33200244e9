import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Finding } from '@contract/schemas/findings';
import { pageOf, type Invocation, type Outcome, type TesterCommand } from './command';
import { EXIT, Failure } from './failure';

type Format = typeof import('./finding-file');
type Local = { path: string; content: string } & ReturnType<Format['readFinding']>;

interface Result {
  file: string;
  outcome: 'written' | 'created' | 'updated' | 'unchanged' | 'kept' | 'conflict' | 'refused';
  message?: string;
}

const PAGE = 1000;

async function findingsOf({ portal, place }: Invocation): Promise<Finding[]> {
  const all: Finding[] = [];
  for (let count = 1; all.length < count;) {
    const query = { assessmentId: place.assessmentId, limit: String(PAGE), offset: String(all.length) };
    const page = await portal.call('GET /findings', { query });
    all.push(...page.findings);
    count = page.findings.length > 0 ? page.count : 0;
  }
  return all;
}

function filesIn(folder: string, { readFinding }: Format, results: Result[]): Local[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.md'))
    .flatMap((name) => {
      const path = join(folder, name);
      try {
        const content = readFileSync(path, 'utf8');
        return { path, content, ...readFinding(content) };
      } catch (error) {
        results.push({ file: path, outcome: 'refused', message: (error as Error).message.split('\n')[0] });
        return [];
      }
    });
}

/** A file with changes of its own is left alone. */
function pull(folder: string, format: Format, finding: Finding, local?: Local): Result {
  const file = local?.path ?? join(folder, `${finding.reference.replace(/[^\w.-]/g, '_')}.md`);
  if (local ? format.changesIn(local, local.wording).length > 0 : existsSync(file))
    return { file, outcome: 'kept', message: 'It has changes that are not pushed.' };
  writeFileSync(file, format.writeFinding(finding));
  return { file, outcome: 'written' };
}

/** Only the fields that were changed here are sent, so a colleague's work on the others stays. */
async function push({ portal, place }: Invocation, format: Format, local: Local, all: Finding[]): Promise<Result> {
  const { path: file, id, wording } = local;
  const theirs = `${file}.portal`;
  const saved = ({ finding }: { finding: Finding }): void => {
    writeFileSync(file, format.writeFinding(finding));
    rmSync(theirs, { force: true });
  };
  if (!id) {
    const key = createHash('sha256').update(`${place.assessmentId} ${file} ${local.content}`).digest('hex');
    saved(await portal.call('POST /assessments/:id/findings', { id: place.assessmentId, body: wording, key }));
    return { file, outcome: 'created' };
  }
  const changed = format.changesIn(local, wording);
  if (changed.length === 0) return { file, outcome: 'unchanged' };
  const finding = all.find((each) => each.id === id);
  if (!finding)
    return { file, outcome: 'refused', message: 'Its finding is not in this assessment. Remove its id to add it.' };
  const differing = format.changesIn(format.readFinding(format.writeFinding(finding)), wording);
  const clashes = format
    .changesInPortal(local, finding)
    .filter((name) => changed.includes(name) && differing.includes(name));
  if (clashes.length > 0) {
    writeFileSync(theirs, format.writeFinding(finding));
    const message = `Someone else has changed its ${clashes.join(', ')}. Work your changes into ${theirs}, and put that in its place.`;
    return { file, outcome: 'conflict', message };
  }
  const body = { ...Object.fromEntries(changed.map((name) => [name, wording[name]])), version: finding.version };
  saved(await portal.call('POST /findings/:id', { id, body }));
  return { file, outcome: 'updated' };
}

async function exchange(invocation: Invocation, way: 'pull' | 'push'): Promise<Outcome> {
  const folder = invocation.text('dir') ?? 'findings';
  if (way === 'push' && !existsSync(folder))
    throw new Failure('usage', `There is no folder ${folder}. Pull first, or name one with --dir.`);
  const [format, all] = await Promise.all([import('./finding-file'), findingsOf(invocation)]);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const results: Result[] = [];
  const locals = filesIn(folder, format, results);
  if (way === 'pull')
    results.push(
      ...all.map((finding) =>
        pull(
          folder,
          format,
          finding,
          locals.find(({ id }) => id === finding.id),
        ),
      ),
    );
  for (const local of way === 'push' ? locals : []) {
    const refused = (error: unknown): Result => {
      if (!(error instanceof Failure) || (error.kind !== 'refused' && error.kind !== 'conflict')) throw error;
      return { file: local.path, outcome: error.kind, message: error.message };
    };
    results.push(await push(invocation, format, local, all).catch(refused));
  }
  const worst = (['refused', 'conflict'] as const).find((kind) => results.some(({ outcome }) => outcome === kind));
  return {
    link: pageOf(invocation.place, 'findings'),
    lines: results.map(({ file, outcome, message }) => `${file}: ${outcome}${message ? `. ${message}` : ''}`),
    result: { files: results },
    exitCode: worst && EXIT[worst],
  };
}

export const findingsCommand = (way: 'pull' | 'push'): TesterCommand => ({
  flags: { dir: 'string' },
  run: (invocation) => exchange(invocation, way),
});
