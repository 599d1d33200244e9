import { createReadStream, existsSync } from 'node:fs';
import { mkdir, readdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { countOf } from '@contract/text';
import type { Config } from '../../platform/config';
import type { Database } from '../../platform/database/database';
import { withFolderIn } from '../../platform/disk';
import { StartError } from '../../platform/errors';
import { KEY_FILE } from '../../platform/secrets';
import { withFilesHeld } from '../../platform/storage/removals';
import { isMissing, openStorage, type Storage } from '../../platform/storage/storage';
import { withDatabase } from '../with-database';
import { writeArchive, type Entry } from './archive';
import { writeSnapshot } from './snapshot';

/** What the data folder holds beside the database and the stored files. */
export const LOOSE_FILES = [KEY_FILE, 'demo-accounts.json'];

async function* entriesOf(
  config: Config,
  snapshot: string,
  storage?: Storage,
  keys: string[] = [],
): AsyncGenerator<Entry> {
  const loose = LOOSE_FILES.filter((name) => name !== KEY_FILE || !config.encryptionKey);
  const local = [
    ...(await readdir(snapshot, { recursive: true })).map((name) => [snapshot, name] as const),
    ...loose.map((name) => [config.dataDir, name] as const),
  ];
  for (const [folder, name] of local) {
    const found = await stat(join(folder, name)).catch(() => undefined);
    if (found?.isFile())
      yield { name: name.replaceAll('\\', '/'), size: found.size, content: createReadStream(join(folder, name)) };
  }
  for (const key of keys) {
    // Only a removal that began before the backup can still end during it, and its row was gone by then.
    const file = await storage
      ?.get(key)
      .catch((error: Error) => (isMissing(error) ? undefined : Promise.reject(error)));
    if (file) yield { name: `files/${key}`, ...file };
  }
}

const withScratch = <Result>({ dataDir }: Config, task: (folder: string) => Promise<Result>): Promise<Result> =>
  withFolderIn(join(dataDir, 'scratch'), task);

/** For an upgrade, which changes no stored file. */
export async function backUpDatabaseOnly(config: Config, database: Database, path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await withScratch(config, async (folder) =>
    writeArchive(path, entriesOf(config, await writeSnapshot(database, folder))),
  );
}

export async function backUp(config: Config, path: string): Promise<void> {
  if (existsSync(path)) throw new StartError(`${path} exists already. Choose another name.`);
  if (!existsSync(dirname(path))) throw new StartError(`There is no folder ${dirname(path)}.`);
  // With the wrong folder, a backup of PostgreSQL would silently lack every file.
  if (!config.bucket && !existsSync(join(config.dataDir, 'lock')))
    throw new StartError(`${config.dataDir} holds no portal. Name its data folder with --data.`);
  const storage = await openStorage(config);
  const count = await withScratch(config, (scratch) =>
    withFilesHeld(storage, scratch, async (listFiles) => {
      const snapshot = join(scratch, 'snapshot');
      await mkdir(snapshot);
      await withDatabase(config, ['dump', snapshot], (database) => writeSnapshot(database, snapshot));
      const keys = await listFiles();
      await writeArchive(path, entriesOf(config, snapshot, storage, keys), config.backupPassphrase);
      return keys.length;
    }),
  );
  console.log(`Backed up the database and ${countOf(count, 'file')} to ${path}.`);
  console.log(
    !config.encryptionKey && existsSync(join(config.dataDir, KEY_FILE))
      ? 'It holds the encryption key, which is kept in the data folder.'
      : 'It does not hold the encryption key. Keep ENCRYPTION_KEY safe: a restore needs it.',
  );
  console.log(
    config.backupPassphrase
      ? 'It is encrypted with BACKUP_PASSPHRASE.'
      : 'It is not encrypted: anyone who has it can read every finding. Set BACKUP_PASSPHRASE to encrypt it.',
  );
}
