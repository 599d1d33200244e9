import { existsSync } from 'node:fs';
import { open, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { moveDurably } from '../disk';
import type { Storage } from './storage';

export function diskStorage(dataDir: string): Storage {
  const folderOf = (name: string): string => join(dataDir, 'files', name.slice(0, 2));
  const pathOf = (name: string): string => join(folderOf(name), name);
  return {
    pathOf,
    put: (name, path) => moveDurably(path, pathOf(name)),
    async get(name) {
      const file = await open(pathOf(name));
      return { size: (await file.stat()).size, content: file.createReadStream() };
    },
    delete: (name) => rm(pathOf(name), { force: true }),
    async list(prefix) {
      if (!existsSync(folderOf(prefix))) return [];
      const entries = await readdir(folderOf(prefix), { recursive: true, withFileTypes: true });
      return entries.filter((entry) => entry.isFile() && entry.name.startsWith(prefix)).map(({ name }) => name);
    },
  };
}
