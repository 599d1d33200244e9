import { createReadStream, existsSync } from 'node:fs';
import { mkdir, readdir, stat } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { countOf } from '@contract/words/nouns';
import type { Config } from '../../platform/config';
import type { Database } from '../../platform/database/database';
import { withFolderIn } from '../../platform/disk';
import { fontsIn } from '../../platform/documents/fonts';
import { StartError } from '../../platform/errors';
import { KEY_FILE } from '../../platform/secrets';
import { openStorage } from '../../platform/storage/open';
import { withFilesHeld } from '../../platform/storage/removals';
import { isMissing, type Storage } from '../../platform/storage/storage';
import { withDatabase } from '../with-database';
import { writeArchive, type Entry } from './archive';
import { passphraseToEncrypt } from './passphrase';
import { countMissingFiles, writeSnapshot } from './snapshot';

/** What the data folder holds beside the database and the stored files. */
export const LOOSE_FILES = [KEY_FILE, 'demo-accounts.json'];

/** Relative to a folder, as they are named in an archive. */
export const fontsUnder = (folder: string): string[] =>
  fontsIn(join(folder, 'fonts')).map((path) => relative(folder, path));

async function* entriesIn(folder: string, names: string[]): AsyncGenerator<Entry> {
  for (const name of names) {
    const found = await stat(join(folder, name)).catch(() => undefined);
    if (found?.isFile())
      yield { name: name.replaceAll('\\', '/'), size: found.size, content: createReadStream(join(folder, name)) };
  }
}

async function* snapshotEntries(snapshot: string): AsyncGenerator<Entry> {
  yield* entriesIn(snapshot, await readdir(snapshot, { recursive: true }));
}

async function* allEntries(config: Config, snapshot: string, storage: Storage, keys: string[]): AsyncGenerator<Entry> {
  const loose = LOOSE_FILES.filter((name) => name !== KEY_FILE || !config.encryptionKey);
  yield* snapshotEntries(snapshot);
  yield* entriesIn(config.dataDir, [...loose, ...fontsUnder(config.dataDir)]);
  for (const key of keys) {
    // Only a removal that began before the backup can still end during it, and its row was gone by then.
    const file = await storage.get(key).catch((error: Error) => (isMissing(error) ? undefined : Promise.reject(error)));
    if (file) yield { name: `files/${key}`, ...file };
  }
}

const withScratch = <Result>({ dataDir }: Config, task: (folder: string) => Promise<Result>): Promise<Result> =>
  withFolderIn(join(dataDir, 'scratch'), task);

/** For an upgrade, which changes neither the stored files nor the key. */
export async function backUpDatabaseOnly(config: Config, database: Database, path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await withScratch(config, async (folder) =>
    writeArchive(path, snapshotEntries(await writeSnapshot(database, folder)), config.backupPassphrase),
  );
}

export async function backUp(config: Config, path: string, { unencrypted = false }): Promise<void> {
  if (existsSync(path)) throw new StartError(`${path} exists already. Choose another name.`);
  if (!existsSync(dirname(path))) throw new StartError(`There is no folder ${dirname(path)}.`);
  // With the wrong folder, a backup of PostgreSQL would silently lack every file.
  if (!config.bucket && !existsSync(join(config.dataDir, 'lock')))
    throw new StartError(`${config.dataDir} holds no portal. Name its data folder with --data.`);
  const passphrase = await passphraseToEncrypt(config, unencrypted);
  const storage = await openStorage(config);
  const { count, missing } = await withScratch(config, (scratch) =>
    withFilesHeld(storage, scratch, async (listFiles) => {
      const snapshot = join(scratch, 'snapshot');
      await mkdir(snapshot);
      await withDatabase(config, ['dump', snapshot], (database) => writeSnapshot(database, snapshot));
      const keys = await listFiles();
      await writeArchive(path, allEntries(config, snapshot, storage, keys), passphrase);
      return { count: keys.length, missing: await countMissingFiles(snapshot, keys) };
    }),
  );
  console.log(`Backed up the database and ${countOf(count, 'file')} to ${path}.`);
  console.log(
    !config.encryptionKey && existsSync(join(config.dataDir, KEY_FILE))
      ? 'It holds the encryption key, which is kept in the data folder.'
      : 'It does not hold the encryption key. Keep ENCRYPTION_KEY safe: a restore needs it.',
  );
  console.log(
    passphrase
      ? 'It is encrypted. Without the passphrase nobody can restore it.'
      : 'It is not encrypted: anyone who has it can read every finding.',
  );
  if (missing > 0)
    throw new StartError(
      `It lacks ${countOf(missing, 'file')} that the database names and the storage does not hold. Check --data and S3_URL.`,
    );
}
