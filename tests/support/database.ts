import { cpSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TransactionRollbackError } from 'drizzle-orm';
import { inject } from 'vitest';
import { sqlRunnerOf, type Database, type Db } from '@server/platform/database/database';
import { embeddedDatabase, startPglite } from '@server/platform/database/embedded';
import { openServerDatabase } from '@server/platform/database/server';
import { createDatabase, dropDatabase } from './postgres';

const demoArchive = () => new Blob([readFileSync(join(inject('template').folder, 'database.tar'))]);

/** What `sallyport demo` needs to start on a copy of the sample firm, which is quicker than making one. */
export async function copyOfDemo() {
  const { folder, postgresUrl } = inject('template');
  const data = mkdtempSync(join(folder, 'demo-'));
  cpSync(join(folder, 'data'), data, { recursive: true });
  if (!postgresUrl) await (await startPglite({ dataDir: join(data, 'database'), loadDataDir: demoArchive() })).close();
  return { data, DATABASE_URL: postgresUrl && (await createDatabase(postgresUrl, 'demo')) };
}

/** A copy of the demo's database, or an empty one, of the kind that this run is for. */
export async function openTestDatabase(isEmpty = false): Promise<Database> {
  const { postgresUrl } = inject('template');
  if (!postgresUrl) return embeddedDatabase(await startPglite(isEmpty ? {} : { loadDataDir: demoArchive() }));
  const url = await createDatabase(postgresUrl, isEmpty ? 'template1' : 'demo');
  const database = await openServerDatabase(url);
  // Deleting them all at the end, once they have reached the disk, takes a minute.
  return { ...database, close: () => database.close().then(() => dropDatabase(url)) };
}

/** Adds `rolledBack`, which sends all that the portal does during a task through one transaction, and undoes it. */
export function withRollback(real: Database) {
  let outer: Db | undefined;
  return {
    ...real,
    get db() {
      return outer ?? real.db;
    },
    transaction: ((task) => (outer ? outer.transaction(task) : real.transaction(task))) as Database['transaction'],
    executeSql: ((text, values) => {
      // pg-boss's upkeep runs by its own clock, and its COMMIT would end the outer transaction.
      const isUpkeep = /^\s*BEGIN;/.test(text);
      return (outer && !isUpkeep ? sqlRunnerOf(outer) : real).executeSql(text, values);
    }) as Database['executeSql'],
    async rolledBack<Result>(task: () => Promise<Result>) {
      const before = outer;
      let result: Result | undefined;
      try {
        await (before ?? real.db).transaction(async (tx) => {
          outer = tx;
          result = await task();
          tx.rollback();
        });
      } catch (error) {
        if (!(error instanceof TransactionRollbackError)) throw error;
      } finally {
        outer = before;
      }
      return result as Result;
    },
  };
}
