import { existsSync, readFileSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite, type PGliteOptions } from '@electric-sql/pglite';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import { unaccent } from '@electric-sql/pglite/contrib/unaccent';
import { drizzle } from 'drizzle-orm/pglite';
import { syncTree } from '../disk';
import { StartError } from '../errors';
import { createTransactionGuard, type Database } from './database';
import { DurableFS } from './durable-fs';
import { withoutTransaction } from './sql';
import { tidyTables } from './upkeep';

const POSTGRES_MAJOR = '19';
// PGlite's fdatasync does nothing, so the log must be synced with fsync.
const DURABLE_START = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  ...['fsync=on', 'wal_sync_method=fsync'].flatMap((setting) => ['-c', setting]),
];

export function startPglite(options: PGliteOptions): Promise<PGlite> {
  return PGlite.create({ ...options, extensions: { unaccent, pg_trgm } });
}

export async function embeddedDatabase(pglite: PGlite): Promise<Database> {
  await pglite.exec("set time zone 'UTC'");
  const guard = createTransactionGuard();
  const client = guard.protect(pglite, ['query', 'exec', 'transaction']);
  const db = drizzle({ client, casing: 'snake_case' });
  return {
    kind: 'embedded',
    db,
    transaction: (task) => db.transaction((tx) => guard.inside(() => task(tx))),
    through: guard.through,
    async executeSql(text, values) {
      if (values?.length) return client.query(text, values);
      // pg-boss sends scripts with their own BEGIN and COMMIT. One that failed would leave the only connection in
      // a broken transaction, so ours takes the place of theirs.
      const script = withoutTransaction(text);
      const results = await client.transaction((tx) => tx.exec(script));
      return { rows: results.flatMap((result) => result.rows) };
    },
    listen: async (channel, onMessage) => void (await pglite.listen(channel, onMessage)),
    upkeep: () => tidyTables(client),
    close: () => pglite.close(),
  };
}

export const clusterIn = (dataDir: string): string => join(dataDir, 'database');

/** Made aside and then moved, so that a first start that is cut short leaves no half-made database. */
export async function makeAside(folder: string, make: (partial: string) => Promise<void> | void): Promise<void> {
  const partial = `${folder}.partial`;
  await rm(partial, { recursive: true, force: true });
  await make(partial);
  await syncTree(partial);
  await rename(partial, folder);
}

/** The caller holds the data folder's lock: PGlite has none, and two processes would corrupt it. */
export async function openEmbeddedDatabase(dataDir: string): Promise<Database> {
  const folder = clusterIn(dataDir);
  if (!existsSync(folder))
    await makeAside(folder, async (partial) => (await startPglite({ dataDir: partial })).close());
  const major = readFileSync(join(folder, 'PG_VERSION'), 'utf8').trim();
  if (major !== POSTGRES_MAJOR) {
    throw new StartError(
      `The database in ${folder} is PostgreSQL ${major}, but this version embeds ${POSTGRES_MAJOR}. Back it up with the version that wrote it, and restore that with this one.`,
    );
  }
  return embeddedDatabase(await startPglite({ fs: new DurableFS(folder), startParams: DURABLE_START }));
}
