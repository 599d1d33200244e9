import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DAY_MS } from '@contract/constants';
import { printCopyOf, type Storage } from './storage';

// A backup copies files after it has read the database, so none may vanish meanwhile. The marks that say so lie among
// the files, where every process sees them.
const BACKUP = 'backup-';
const REMOVAL = 'removal-';

async function mark(storage: Storage, name: string, scratch: string): Promise<void> {
  const path = join(scratch, randomUUID());
  await writeFile(path, '\n');
  await storage.put(name, path);
}

async function isBackingUp(storage: Storage): Promise<boolean> {
  // The mark of a backup that was killed lapses after a day.
  return (await storage.list(BACKUP)).some((name) => Date.now() - Number(name.split('-')[1]) < DAY_MS);
}

async function erase(storage: Storage, name: string): Promise<void> {
  // In this order, a copy that is stored meanwhile is either deleted here or finds its original gone.
  await storage.delete(name);
  await storage.delete(printCopyOf(name));
}

export async function removeOrPutOff(storage: Storage, name: string, scratch: string): Promise<void> {
  await ((await isBackingUp(storage)) ? mark(storage, REMOVAL + name, scratch) : erase(storage, name));
}

export async function finishRemovals(storage: Storage): Promise<void> {
  for (const name of await storage.list(REMOVAL)) {
    if (await isBackingUp(storage)) return;
    await erase(storage, name.slice(REMOVAL.length));
    await storage.delete(name);
  }
}

/** Puts off every removal during a task, which can ask for the files that were in use when it began, or came later. */
export async function withFilesHeld<Result>(
  storage: Storage,
  scratch: string,
  task: (listFiles: () => Promise<string[]>) => Promise<Result>,
): Promise<Result> {
  const hold = `${BACKUP}${Date.now()}-${randomUUID()}`;
  await mark(storage, hold, scratch);
  try {
    const removed = new Set(await storage.list(REMOVAL));
    return await task(async () =>
      (await storage.list('')).filter((name) => /^[\da-f-]{36}$/.test(name) && !removed.has(REMOVAL + name)),
    );
  } finally {
    await storage.delete(hold);
  }
}
