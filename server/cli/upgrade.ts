import { join } from 'node:path';
import type { Config } from '../platform/config';
import type { Database } from '../platform/database/database';
import { formatOf, shippedMigrations } from '../platform/database/migrate';
import { openDatabase } from '../platform/database/open';

/** Opens the database, and backs up an embedded one that is about to be migrated. The caller holds the folder's lock. */
export async function openForUpgrade(config: Config, shippedFormat = shippedMigrations().length): Promise<Database> {
  const database = await openDatabase(config);
  const format = await formatOf(database.db);
  if (database.kind === 'embedded' && format > 0 && format < shippedFormat) {
    const path = join(config.dataDir, 'backups', `format-${format}-${Date.now()}.backup`);
    console.log(`Backing up the database to ${path} before upgrading it…`);
    await (await import('./backup/backup')).backUpDatabaseOnly(config, database, path);
  }
  return database;
}
