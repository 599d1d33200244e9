import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, mkdtemp, open, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { moveDurably } from './disk';

export interface StoredFile {
  storageKey: string;
  size: number;
  sha256: string;
}

export interface FileStore {
  /** Moves a finished file from a scratch folder into the store, under a generated name. */
  keep(path: string): Promise<StoredFile>;
  keepBytes(bytes: Uint8Array | string): Promise<StoredFile>;
  read(storageKey: string): Promise<Readable>;
  /** A path from which a child process can read the file. */
  localPath(storageKey: string): Promise<string>;
  remove(storageKey: string): Promise<void>;
  /** Lends an empty folder, and removes it however the task ends. */
  withScratch<Result>(task: (folder: string) => Promise<Result>): Promise<Result>;
}

async function sha256Of(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

export async function openFileStore(dataDir: string): Promise<FileStore> {
  const scratch = join(dataDir, 'scratch');
  // Whatever is here was left by a process that died, since we hold the folder's lock.
  await rm(scratch, { recursive: true, force: true });
  await mkdir(scratch, { recursive: true, mode: 0o700 });
  const pathOf = (storageKey: string): string => join(dataDir, 'files', storageKey.slice(0, 2), storageKey);

  const store: FileStore = {
    async keep(path) {
      const file = { storageKey: randomUUID(), size: (await stat(path)).size, sha256: await sha256Of(path) };
      await moveDurably(path, pathOf(file.storageKey));
      return file;
    },
    keepBytes: (bytes) =>
      store.withScratch(async (folder) => {
        await writeFile(join(folder, 'file'), bytes);
        return store.keep(join(folder, 'file'));
      }),
    read: async (storageKey) => (await open(pathOf(storageKey))).createReadStream(),
    localPath: (storageKey) => Promise.resolve(pathOf(storageKey)),
    remove: (storageKey) => rm(pathOf(storageKey), { force: true }),
    async withScratch(task) {
      const folder = await mkdtemp(join(scratch, 'task-'));
      try {
        return await task(folder);
      } finally {
        await rm(folder, { recursive: true, force: true });
      }
    },
  };
  return store;
}

/** Stores a file and the row that names it, or neither. */
export async function keepWithRow<Result>(
  files: FileStore,
  path: string,
  writeRow: (file: StoredFile) => Promise<Result>,
): Promise<Result> {
  const file = await files.keep(path);
  try {
    return await writeRow(file);
  } catch (error) {
    await files.remove(file.storageKey);
    throw error;
  }
}
