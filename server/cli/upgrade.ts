import { rm } from 'node:fs/promises';
import type { Config } from '../platform/config';
import type { Database } from '../platform/database/database';
import { formatOf, shippedMigrations } from '../platform/database/migrate';
import { openDatabase } from '../platform/database/open';
import { upgradeBackupPath, upgradeBackups } from '../platform/leftovers';

/** Opens the database, and backs up an embedded one that is about to be migrated. The caller holds the folder's lock. */
export async function openForUpgrade(config: Config, shippedFormat = shippedMigrations().length): Promise<Database> {
  const database = await openDatabase(config);
  const format = await formatOf(database.db);
  if (database.kind === 'embedded' && format > 0 && format < shippedFormat) {
    const earlierTries = await upgradeBackups(config, format);
    const path = upgradeBackupPath(config, format);
    console.log(`Backing up the database to ${path} before upgrading it…`);
    await (await import('./backup/backup')).backUpDatabaseOnly(config, database, path);
    for (const earlier of earlierTries) await rm(earlier);
  }
  return database;
}
