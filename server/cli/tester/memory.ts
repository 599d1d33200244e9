import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { Failure } from './failure';

export const ID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;
const PAGE = new RegExp(`^(https?://[^/]+)/app/(?:assessments|ai/editor/pentests)/(${ID.source})`, 'i');

export interface Place {
  url: string;
  assessmentId: string;
}

export function stateFolder(name: string): string {
  const folder = join(process.env.XDG_STATE_HOME || join(homedir(), '.local/state'), 'sallyport', name);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

export function writeWhole(path: string, content: object): void {
  writeFileSync(`${path}.${process.pid}`, JSON.stringify(content), { mode: 0o600, flush: true });
  renameSync(`${path}.${process.pid}`, path);
}

/** Not in the folder itself, where a file from a customer's repository could direct the token elsewhere. */
const fileFor = (folder: string): string =>
  join(stateFolder('folders'), createHash('sha256').update(folder).digest('hex'));

function recall(folder: string): Place | undefined {
  if (existsSync(fileFor(folder))) return JSON.parse(readFileSync(fileFor(folder), 'utf8')) as Place;
  return dirname(folder) === folder ? undefined : recall(dirname(folder));
}

export const remember = (place: Place): void => writeWhole(fileFor(process.cwd()), place);

export const namesAssessment = (word = ''): boolean =>
  /^https?:\/\//i.test(word) || (ID.exec(word)?.[0] === word && word !== '');

export function portalUrl(named?: string): string {
  const typed = process.env.SALLYPORT_URL || (named ?? recall(process.cwd())?.url);
  if (!typed || !/^https?:\/\//i.test(typed) || !URL.canParse(typed))
    throw new Failure('usage', 'Set SALLYPORT_URL to the portal’s address, such as https://portal.example.com.');
  return new URL(typed).origin;
}

/** What the command names, or else what was last named in this folder or one above it. */
export function placeOf(named?: string): Place {
  const [, origin, id = named] = PAGE.exec(named ?? '') ?? [];
  if (id && ID.exec(id)?.[0] !== id) throw new Failure('usage', `${named} is not the id or the page of an assessment.`);
  const known = recall(process.cwd());
  if (!id && !known)
    throw new Failure('usage', 'Name the assessment once in this folder, by its id or the address of its page.');
  const url = portalUrl(origin);
  if (!id && known?.url !== url)
    throw new Failure('usage', `This folder’s assessment is on ${known?.url}. Name one on ${url}.`);
  return { url, assessmentId: id ?? known?.assessmentId ?? '' };
}
