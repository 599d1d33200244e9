import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { load, YAMLException } from 'js-yaml';
import { t } from '@contract/i18n';
import type { ImportFormat } from '@contract/lifecycles/imports';
import { LIMITS } from '@contract/limits';
import { storable } from '@contract/text';
import { unpack, type Unpacked } from '../../platform/archives';
import { decode } from '../../platform/decode';
import { messageOf } from '../../platform/errors';
import { at, listAt, textAt } from '../../platform/loose-json';
import { NoTable } from '../../platform/spreadsheets/delimited';
import { UnreadableFile } from '../../platform/unreadable';
import { readDradis } from './formats/dradis';
import { readGhostwriterReport } from './formats/ghostwriter';
import { readAsvs, readMastg, readMasvs, readWstg, type MastgTest } from './formats/owasp';
import { readPlexTrac } from './formats/plextrac';
import { readPwndocAudit, readPwndocLibrary } from './formats/pwndoc';
import { readSallyport } from './formats/sallyport';
import { isSysReptor, readSysReptor } from './formats/sysreptor';
import { readTables } from './formats/tables';
import { createPlan, type Plan } from './plan';
import { LINES_FILE, type ReadImport, type ReadInput } from './task';

type Files = Map<string | undefined, Unpacked>;

const MOST_FILES = 50_000;
const unknown = (): string =>
  t(
    'This is no export that Sallyport knows. It reads SysReptor, PwnDoc, Ghostwriter, PlexTrac and Dradis exports, its own, OWASP’s checklists, and spreadsheets with a column of titles.',
  );

/** An alias is one word in the file, and a whole branch to whoever walks the result. */
function requireProportion(document: unknown, sourceLength: number): void {
  let allowance = sourceLength * 4 + 100_000;
  for (const pending = [document]; pending.length > 0;) {
    const value = pending.pop();
    const inner = typeof value === 'object' && value !== null ? (Object.values(value) as unknown[]) : [];
    allowance -= typeof value === 'string' ? value.length : inner.length + 1;
    if (allowance < 0) throw new UnreadableFile(t('This file’s YAML aliases multiply it to many times its size.'));
    for (const each of inner) pending.push(each);
  }
}

function parseYaml(text: string): unknown {
  try {
    const document = load(text, { json: true });
    requireProportion(document, text.length);
    return document;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new UnreadableFile(
      t('This file is not valid YAML at line {line}: {reason}.', {
        line: (error.mark?.line ?? 0) + 1,
        reason: error.reason,
      }),
    );
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UnreadableFile(
      t('This file is not valid JSON, or is cut off: {reason}', { reason: messageOf(error).slice(0, 120) }),
    );
  }
}

const DOCUMENTS: [ImportFormat, (document: unknown) => unknown, (document: unknown, plan: Plan) => Promise<void>][] = [
  ['plextrac-report', (it) => at(it, 'flaws_array'), readPlexTrac],
  ['ghostwriter-report', (it) => at(it, 'findings') && at(it, 'project') && at(it, 'client'), readGhostwriterReport],
  ['pwndoc-audit', (it) => at(it, 'datas', 'findings') ?? (at(it, 'auditType') && at(it, 'findings')), readPwndocAudit],
  ['pwndoc-library', (it) => listAt(it).some((entry) => Array.isArray(at(entry, 'details'))), readPwndocLibrary],
  [
    'wstg-json',
    (it) => JSON.stringify(Object.values(at(it, 'categories') ?? {})[0] ?? '').includes('"tests"'),
    readWstg,
  ],
  ['asvs-json', (it) => at(it, 'Requirements') ?? at(it, 'requirements', 0, 'req_id'), readAsvs],
  ['masvs-yaml', (it) => at(it, 'groups', 0, 'controls'), readMasvs],
];

async function readDocument(document: unknown, plan: Plan, files: Files): Promise<ImportFormat | undefined> {
  if (isSysReptor(document)) return readSysReptor(document, plan, files);
  if (textAt(document, 'format').startsWith('sallyport') || at(document, 'templates', 0, 'title'))
    return readSallyport(document, plan, files);
  const [format, , read] = DOCUMENTS.find(([, fits]) => fits(document)) ?? [];
  await read?.(document, plan);
  return format;
}

/** As it comes when it is copied from a chat. */
const withoutFence = (text: string): string =>
  text.startsWith('```')
    ? text
        .slice(text.indexOf('\n') + 1)
        .trimEnd()
        .replace(/```$/, '')
    : text;

/** By its content alone. A MASTG test is put aside, since a folder of them is one checklist. */
async function readOne(
  file: Unpacked,
  plan: Plan,
  files: Files,
  tests: MastgTest[],
  name: string,
): Promise<ImportFormat | undefined> {
  const bytes = await readFile(file.path);
  if (bytes.length === 0 && !file.name) throw new UnreadableFile(t('This file is empty.'));
  const text = /^(504b0304|d0cf11e0)/.test(bytes.toString('hex', 0, 4)) ? '' : withoutFence(decode(bytes).trimStart());
  if (/^(\{|\[\s*[{\]])/.test(text)) return readDocument(parseJson(text), plan, files);
  if (/^<[?!\w]/.test(text)) {
    if (!text.slice(0, 1000).includes('<dradis-template')) return undefined;
    return readDradis(text, plan, files, name).then(() => 'dradis-project');
  }
  const [, front, body = ''] =
    /^---[ \t]*\n([^]{1,5000}?)\n---[ \t]*\n([^]*)$/.exec(text.replace(/\r\n?/g, '\n')) ?? [];
  if (front && /^(platform|masvs_v\d_id|id: MASTG)/m.test(front)) {
    tests.push({ front: parseYaml(front), body, fileName: file.name ?? name });
    return 'mastg-markdown';
  }
  const isYaml =
    /^(?:(?:#.*|---)?\r?\n)*(?:-\s+)?(?:cvssv[34]|details|category|priority|remediationComplexity|references|_id|status|metadata|groups):/.test(
      text.slice(0, 5000),
    );
  if (isYaml) return readDocument(parseYaml(text), plan, files);
  return readTables(bytes, plan).catch((error: unknown) =>
    error instanceof NoTable ? undefined : Promise.reject(error as Error),
  );
}

/** In an archive, the rest are what these name, or strays. */
const isDocument = ({ name }: Unpacked): boolean =>
  name === undefined ||
  (/\.(json|ptrac|ya?ml|xml|csv|xlsx|md)$/i.test(name) &&
    !/(^|\/)(\d+|files|[^/]*-(images|files|assets))\//.test(name));

/** Reads an upload whole before anything of it is stored, so that a fault at its end changes nothing. */
export async function readImport({ source, name, folder }: ReadInput): Promise<ReadImport> {
  const plan = createPlan(join(folder, LINES_FILE));
  let entry: string | undefined;
  try {
    const unpacked = await unpack(source, folder, { bytes: LIMITS.unpackedImportBytes, files: MOST_FILES });
    const files: Files = new Map(unpacked.map((file) => [file.name, file]));
    const tests: MastgTest[] = [];
    let format: ImportFormat | undefined;
    for (const file of unpacked.filter(isDocument)) {
      entry = file.name;
      const found = /(^|\/)(readme|index|notice|licen[sc]e)\.md$/i.test(entry ?? '')
        ? undefined
        : await readOne(file, plan, files, tests, name);
      if (!found && entry) plan.lose(t('files in the archive that are no export'));
      format ??= found;
    }
    entry = undefined;
    if (tests.length > 0) await readMastg(tests, plan);
    if (!format) return { error: unknown() };
    const read = plan.finish();
    return read.preview.contents.length > 0
      ? { format, ...read }
      : { error: t('This export holds nothing that has a title.') };
  } catch (error) {
    const isTooDeep = error instanceof RangeError;
    if (!(error instanceof UnreadableFile) && !isTooDeep) throw error;
    const problem = isTooDeep ? t('This file is nested too deeply.') : messageOf(error);
    return { error: storable(`${entry ? `${entry.slice(-100)}: ` : ''}${problem}`) };
  } finally {
    plan.close();
  }
}
