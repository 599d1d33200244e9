import { closeSync, mkdirSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { messageOf, StartError } from './errors';

const { tryLock } = createRequire(import.meta.url)('fs-native-extensions') as { tryLock: (fd: number) => boolean };

function openLockFile(dataDir: string): number {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    return openSync(join(dataDir, 'lock'), 'a');
  } catch (error) {
    throw new StartError(`The data folder ${dataDir} cannot be used: ${messageOf(error)}`);
  }
}

/** Claims the data folder and returns its release. The system frees the lock at once if the process dies. */
export function tryLockFolder(dataDir: string): (() => void) | undefined {
  const fd = openLockFile(dataDir);
  if (tryLock(fd)) return () => closeSync(fd);
  closeSync(fd);
  return undefined;
}

export function lockFolder(dataDir: string): () => void {
  const unlock = tryLockFolder(dataDir);
  if (!unlock) throw new StartError(`Another Sallyport process is using the data folder ${dataDir}.`);
  return unlock;
}

export function isInUse(dataDir: string): boolean {
  const unlock = tryLockFolder(dataDir);
  unlock?.();
  return !unlock;
}
