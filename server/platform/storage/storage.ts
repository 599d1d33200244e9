import type { Readable } from 'node:stream';

/** Where stored files lie: a folder, or a bucket. A name is written once and never changed. */
export interface Storage {
  /** Takes a finished file, which may be gone from `path` afterwards. Once this returns, the file survives a crash. */
  put(name: string, path: string): Promise<void>;
  /** Throws an error whose `code` is `ENOENT` if there is no such file. */
  get(name: string): Promise<{ content: Readable; size: number }>;
  delete(name: string): Promise<void>;
  /** A prefix is empty, or at least two characters long. */
  list(prefix: string): Promise<string[]>;
  /** Only where the files are on this machine. */
  pathOf?(name: string): string;
}

export const isMissing = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === 'ENOENT';

/** The name of an image's copy for printing. No row names it and no backup holds it: it can be made again. */
export const printCopyOf = (name: string): string => `${name}.print`;
