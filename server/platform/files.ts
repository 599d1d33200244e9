import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { mkdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import type { Config } from './config';
import { withFolderIn } from './disk';
import { ApiError } from './errors';
import { localCopies } from './storage/local-copies';
import { openStorage } from './storage/open';
import { finishRemovals, removeOrPutOff } from './storage/removals';
import { printCopyOf } from './storage/storage';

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
  /** Keeps an image as documents print it, for as long as the image itself. If that fails, it is converted again. */
  keepPrintCopy(storageKey: string, path: string): Promise<void>;
  /** Like `localPath`, but of an image's copy for printing, if it has one. */
  printPath(storageKey: string): Promise<string>;
  /** While a backup runs, the file stays until the next `finishRemovals` after it. */
  remove(storageKey: string): Promise<void>;
  finishRemovals(): Promise<void>;
  /** Lends an empty folder, and removes it however the task ends. */
  withScratch<Result>(task: (folder: string) => Promise<Result>): Promise<Result>;
}

async function sha256Of(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

export async function openFileStore(config: Config): Promise<FileStore> {
  const scratch = join(config.dataDir, 'scratch', 'portal');
  // Whatever is here was left by a process that died, since we hold the folder's lock.
  await rm(scratch, { recursive: true, force: true });
  await mkdir(scratch, { recursive: true, mode: 0o700 });
  const storage = await openStorage(config);
  const copies = localCopies(storage, scratch);

  const store: FileStore = {
    async keep(path) {
      const file = { storageKey: randomUUID(), size: (await stat(path)).size, sha256: await sha256Of(path) };
      await storage.put(file.storageKey, path);
      return file;
    },
    keepBytes: (bytes) =>
      store.withScratch(async (folder) => {
        await writeFile(join(folder, 'file'), bytes);
        return store.keep(join(folder, 'file'));
      }),
    read: async (storageKey) => (await storage.get(storageKey)).content,
    localPath: copies.pathOf,
    async keepPrintCopy(storageKey, path) {
      const name = printCopyOf(storageKey);
      // The image may have been blacked out or erased while it was converted.
      const beside = await storage
        .put(name, path)
        .then(() => storage.list(storageKey))
        .catch((): string[] => []);
      if (!beside.includes(storageKey)) await storage.delete(name).catch(() => undefined);
    },
    async printPath(storageKey) {
      const copy = await store.localPath(printCopyOf(storageKey)).catch(() => '');
      return existsSync(copy) ? copy : store.localPath(storageKey);
    },
    async remove(storageKey) {
      await store.withScratch((folder) => removeOrPutOff(storage, storageKey, folder));
      for (const name of [storageKey, printCopyOf(storageKey)]) await copies.drop(name);
    },
    finishRemovals: () => finishRemovals(storage),
    withScratch: (task) => withFolderIn(scratch, task),
  };
  return store;
}

/** Stores a file and the row that names it. If the row is refused, the file goes too. */
export async function keepWithRow<Result>(
  files: FileStore,
  path: string,
  writeRow: (file: StoredFile) => Promise<Result>,
): Promise<Result> {
  const file = await files.keep(path);
  try {
    return await writeRow(file);
  } catch (error) {
    // After a lost connection the row may have been committed all the same, and would then name no file.
    if (error instanceof ApiError) await files.remove(file.storageKey);
    throw error;
  }
}
