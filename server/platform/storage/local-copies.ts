import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { MINUTE_MS } from '@contract/constants';
import type { Storage } from './storage';

// Longer than a child process may take to read one.
const KEEP_MS = 30 * MINUTE_MS;

interface LocalCopies {
  pathOf(this: void, name: string): Promise<string>;
  drop(name: string): Promise<void>;
}

/** Gives a stored file's path on this machine. A file from a bucket is fetched, and dropped once it lies unused. */
export function localCopies(storage: Storage, scratch: string): LocalCopies {
  const copies = new Map<string, { fetched: Promise<void>; timer: NodeJS.Timeout }>();

  async function drop(name: string): Promise<void> {
    clearTimeout(copies.get(name)?.timer);
    copies.delete(name);
    await rm(join(scratch, name), { force: true }).catch(() => undefined);
  }

  async function pathOf(name: string): Promise<string> {
    if (storage.pathOf) return storage.pathOf(name);
    const path = join(scratch, name);
    const copy = copies.get(name) ?? {
      fetched: storage.get(name).then(({ content }) => pipeline(content, createWriteStream(path, { mode: 0o600 }))),
      timer: setTimeout(() => void drop(name), KEEP_MS).unref(),
    };
    copies.set(name, copy);
    copy.timer.refresh();
    await copy.fetched.catch((error: Error) => drop(name).then(() => Promise.reject(error)));
    return path;
  }

  return { pathOf, drop };
}
