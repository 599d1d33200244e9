import type { Config } from '../config';
import type { Database } from './database';

/** Loads only the driver that is needed, which keeps PGlite's memory out of a portal on a PostgreSQL server. */
export async function openDatabase({ databaseUrl, dataDir }: Config): Promise<Database> {
  return databaseUrl
    ? (await import('./server')).openServerDatabase(databaseUrl)
    : (await import('./embedded')).openEmbeddedDatabase(dataDir);
}
