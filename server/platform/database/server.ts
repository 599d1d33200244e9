import { drizzle } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import { messageOf, StartError } from '../errors';
import { createTransactionGuard, type Database } from './database';
import { keepListening } from './listener';

export async function openServerDatabase(connectionString: string): Promise<Database> {
  // Compiling a query with many subqueries to machine code takes far longer than running it.
  // As start-up options, a pooler would refuse these.
  const onConnect = (connection: pg.ClientBase): unknown => connection.query("set time zone 'UTC'; set jit = off");
  // A connection holds its prepared statements until it ends.
  const lifetimes = { idleTimeoutMillis: 120_000, maxLifetimeSeconds: 900 };
  const pool = new pg.Pool({ connectionString, connectionTimeoutMillis: 10_000, onConnect, ...lifetimes });
  // A broken connection fails its own query and leaves the pool. Unheard, its error would end the process.
  pool.on('error', () => undefined).on('connect', (connection) => connection.on('error', () => undefined));
  try {
    await pool.query('select 1');
  } catch (error) {
    await pool.end();
    throw new StartError(`The database at DATABASE_URL cannot be reached: ${messageOf(error)}`);
  }
  const guard = createTransactionGuard();
  const client = guard.protect(pool, ['query', 'connect']);
  const db = drizzle({ client, casing: 'snake_case' });
  const stoppers: (() => Promise<void>)[] = [];
  return {
    kind: 'server',
    db,
    transaction: (task) => db.transaction((tx) => guard.inside(() => task(tx))),
    through: guard.through,
    async executeSql(text, values) {
      const results = [await client.query<Record<string, unknown>>(text, values)].flat();
      return { rows: results.flatMap((result) => result.rows) };
    },
    async listen(...listener) {
      stoppers.push(await keepListening({ connectionString, connectionTimeoutMillis: 10_000 }, ...listener));
    },
    upkeep: () => Promise.resolve(),
    async close() {
      for (const stop of stoppers) await stop();
      await pool.end();
    },
  };
}
