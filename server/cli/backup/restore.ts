import { existsSync, statSync } from 'node:fs';
import { mkdir, readdir, readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { countOf } from '@contract/words/nouns';
import type { Config } from '../../platform/config';
import { openDatabase } from '../../platform/database/open';
import { rowsOf } from '../../platform/database/sql';
import { moveDurably, withFolderIn } from '../../platform/disk';
import { StartError } from '../../platform/errors';
import { lockFolder } from '../../platform/folder-lock';
import { KEY_FILE, opens } from '../../platform/secrets';
import { openStorage } from '../../platform/storage/open';
import { isEncrypted, readArchive } from './archive';
import { fontsUnder, LOOSE_FILES } from './backup';
import { passphraseToOpen } from './passphrase';
import { countMissingFiles, loadSnapshot, readManifest } from './snapshot';

const needsForce = (place: string): StartError =>
  new StartError(`${place} holds data already. To replace it with the backup, add --force.`);

/** Says where the key for the backup's secrets comes from, and refuses if there is none that fits. */
async function findKey({ encryptionKey, dataDir }: Config, unpacked: string, keyCheck: string): Promise<string> {
  if (encryptionKey && opens(encryptionKey, keyCheck)) return 'It uses ENCRYPTION_KEY.';
  if (encryptionKey) throw new StartError('This backup was written with another key than ENCRYPTION_KEY.');
  const folder = [unpacked, dataDir].find((each) => existsSync(join(each, KEY_FILE)));
  if (folder && opens(await readFile(join(folder, KEY_FILE), 'utf8'), keyCheck))
    return `Its encryption key is in ${join(dataDir, KEY_FILE)}.`;
  throw new StartError(
    'This backup does not hold its encryption key. Set ENCRYPTION_KEY to the key that the portal had.',
  );
}

/** Files go in before the rows that name them. */
async function restoreFiles(config: Config, unpacked: string): Promise<void> {
  const storage = await openStorage(config);
  for (const key of await filesIn(unpacked)) await storage.put(key, join(unpacked, 'files', key));
}

const filesIn = async (unpacked: string): Promise<string[]> =>
  existsSync(join(unpacked, 'files')) ? readdir(join(unpacked, 'files')) : [];

async function restoreIntoServer(config: Config, unpacked: string, force: boolean): Promise<void> {
  const database = await openDatabase(config);
  try {
    const tables = await rowsOf(database.db, sql`select from pg_tables where schemaname = 'public'`);
    if (tables.length > 0 && !force) throw needsForce('The database at DATABASE_URL');
    const portals = sql`select from pg_stat_activity where datname = current_database() and query like 'listen %'`;
    if ((await rowsOf(database.db, portals)).length > 0)
      throw new StartError('A portal is using the database at DATABASE_URL. Stop every one first.');
    await restoreFiles(config, unpacked);
    await loadSnapshot(database, unpacked);
  } finally {
    await database.close();
  }
}

/** The new database is built aside, so the old one may be damaged or of another PostgreSQL version. */
async function restoreIntoFolder(config: Config, unpacked: string, replaced: string): Promise<void> {
  const aside = join(unpacked, 'new');
  await mkdir(aside);
  const database = await openDatabase({ ...config, dataDir: aside });
  await loadSnapshot(database, unpacked).finally(() => database.close());
  await restoreFiles(config, unpacked);
  await setAside(config, 'database', replaced);
  await rename(join(aside, 'database'), join(config.dataDir, 'database'));
}

async function setAside({ dataDir }: Config, name: string, replaced: string): Promise<void> {
  if (!existsSync(join(dataDir, name))) return;
  await mkdir(replaced, { recursive: true, mode: 0o700 });
  await rename(join(dataDir, name), join(replaced, name));
}

/** Files that are stored already count too: the backup before an upgrade holds none. */
async function requireFiles(config: Config, unpacked: string, isLossAccepted: boolean): Promise<void> {
  const stored = await (await openStorage(config)).list('');
  const missing = await countMissingFiles(unpacked, [...stored, ...(await filesIn(unpacked))]);
  if (missing === 0) return;
  const problem = `The backup names ${countOf(missing, 'file')} that neither it nor the storage holds.`;
  if (!isLossAccepted)
    throw new StartError(`${problem} Restore it where those files are, or add --allow-missing-files.`);
  console.log(problem);
}

export async function restore(
  config: Config,
  path: string,
  { force = false, 'allow-missing-files': isLossAccepted = false },
): Promise<void> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new StartError(`There is no file ${path}.`);
  const { dataDir, databaseUrl } = config;
  const unlock = lockFolder(dataDir);
  const replaced = join(dataDir, `replaced-${Date.now()}`);
  try {
    if (!databaseUrl && !force && existsSync(join(dataDir, 'database'))) throw needsForce(`The data folder ${dataDir}`);
    const passphrase = (await isEncrypted(path)) ? await passphraseToOpen(config) : undefined;
    await withFolderIn(join(dataDir, 'scratch'), async (unpacked) => {
      await readArchive(path, unpacked, passphrase);
      const { createdAt, keyCheck, isDemo } = await readManifest(unpacked);
      const aboutKey = await findKey(config, unpacked, keyCheck);
      await requireFiles(config, unpacked, isLossAccepted);
      const files = countOf((await filesIn(unpacked)).length, 'file');
      await (databaseUrl ? restoreIntoServer(config, unpacked, force) : restoreIntoFolder(config, unpacked, replaced));
      for (const name of LOOSE_FILES.filter((each) => existsSync(join(unpacked, each)))) {
        await setAside(config, name, replaced);
        await moveDurably(join(unpacked, name), join(dataDir, name));
      }
      for (const name of fontsUnder(unpacked)) await moveDurably(join(unpacked, name), join(dataDir, name));
      console.log(`Restored the database and ${files}, as they were at ${createdAt}. ${aboutKey}`);
      if (existsSync(replaced))
        console.log(`What it replaced in the data folder is in ${replaced}. Delete that when you are sure.`);
      console.log(`Start it with sallyport ${isDemo ? 'demo' : 'serve'}.`);
    });
  } finally {
    unlock();
  }
}
