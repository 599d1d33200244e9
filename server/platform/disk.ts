import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, open, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

const SYNCS_AT_ONCE = 32;

async function sync(path: string, mode: 'r' | 'r+'): Promise<void> {
  const handle = await open(path, mode);
  await handle.sync().finally(() => handle.close());
}

/** Puts a finished file in its place so that it is whole or absent, even after a power cut. */
export async function moveDurably(from: string, to: string): Promise<void> {
  await sync(from, 'r+');
  await mkdir(dirname(to), { recursive: true, mode: 0o700 });
  await rename(from, to);
  // Windows cannot open a folder, and needs no sync of one.
  if (process.platform !== 'win32') await sync(dirname(to), 'r');
}

/** Writes a file that only this account can read. */
export async function writeDurably(path: string, content: string | Buffer): Promise<void> {
  const partial = `${path}.${randomUUID()}.partial`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(partial, content, { mode: 0o600 });
  await moveDurably(partial, path);
}

export async function syncTree(folder: string): Promise<void> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((each) => each.isFile()).map((each) => join(each.parentPath, each.name));
  // The disk serves syncs that wait together with one flush.
  while (paths.length > 0) await Promise.all(paths.splice(0, SYNCS_AT_ONCE).map((path) => sync(path, 'r+')));
}

/** The paths in a folder, which need not exist, whose names match. */
export async function pathsIn(folder: string, pattern: RegExp): Promise<string[]> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  return names.filter((name) => pattern.test(name)).map((name) => join(folder, name));
}

export async function removeOlderThan(ageMs: number, paths: string[]): Promise<void> {
  for (const path of paths) if ((await stat(path)).mtimeMs < Date.now() - ageMs) await rm(path, { force: true });
}

/** Lends an empty folder, and removes it however the task ends. */
export async function withFolderIn<Result>(parent: string, task: (folder: string) => Promise<Result>): Promise<Result> {
  await mkdir(parent, { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(join(parent, 'task-'));
  try {
    return await task(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
