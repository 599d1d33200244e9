import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../platform/config';
import type { Database } from '../platform/database/database';
import { openDatabase } from '../platform/database/open';
import { StartError } from '../platform/errors';
import { tryLockFolder } from '../platform/folder-lock';
import { askRunningPortal, type RequestKind } from './requests';

/** Runs a task on the database. While a portal holds the embedded one, it is asked to run its own copy of the task. */
export async function withDatabase(
  config: Config,
  [kind, argument]: [RequestKind, string?],
  task: (database: Database) => Promise<string>,
): Promise<string> {
  if (!config.databaseUrl && !existsSync(join(config.dataDir, 'database')))
    throw new StartError(`${config.dataDir} holds no portal. Name its data folder with --data, or set DATABASE_URL.`);
  const unlock = config.databaseUrl ? () => undefined : tryLockFolder(config.dataDir);
  if (!unlock) return askRunningPortal(config, kind, argument);
  try {
    const database = await openDatabase(config);
    return await task(database).finally(() => database.close());
  } finally {
    unlock();
  }
}
