import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { packagePath } from '../paths';
import { clusterIn, makeAside } from './embedded';

// The build makes an embedded database with all its tables and no rows, which saves a first start half its time.
const ARCHIVE = 'dist/database/empty.zip';

/** The database in this data folder must be closed. */
export function packReadyMade(dataDir: string): void {
  const folder = clusterIn(dataDir);
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    const name = relative(folder, path).replaceAll('\\', '/');
    return entry.isFile() ? ([name, readFileSync(path)] as const) : ([`${name}/`, new Uint8Array()] as const);
  });
  mkdirSync(packagePath(ARCHIVE, '..'), { recursive: true });
  writeFileSync(packagePath(ARCHIVE), zipSync(Object.fromEntries(entries)));
}

/** Gives a data folder its database, if it has none. */
export async function unpackReadyMade(dataDir: string): Promise<void> {
  if (existsSync(clusterIn(dataDir))) return;
  await makeAside(clusterIn(dataDir), (folder) => {
    mkdirSync(folder, { mode: 0o700 });
    for (const [name, content] of Object.entries(unzipSync(readFileSync(packagePath(ARCHIVE))))) {
      if (name.endsWith('/')) mkdirSync(join(folder, name), { mode: 0o700 });
      else writeFileSync(join(folder, name), content, { mode: 0o600 });
    }
  });
}
