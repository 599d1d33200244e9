import { setImmediate } from 'node:timers/promises';
import type { PGlite } from '@electric-sql/pglite';

// As autovacuum chooses them. The last condition keeps the transaction counter from wrapping round.
const DUE = `select relid::regclass::text as name from pg_stat_all_tables join pg_class on pg_class.oid = relid
  where relkind in ('r', 't') and (
    greatest(n_dead_tup, n_ins_since_vacuum) > 50 + reltuples / 10 or age(relfrozenxid) > 150000000)`;

/** Stands in for autovacuum. A table holds up every other call, so only those that need it are done, one at a time. */
export async function tidyTables(client: Pick<PGlite, 'query' | 'exec'>): Promise<void> {
  await client.query('select pg_stat_force_next_flush()');
  for (const { name } of (await client.query<{ name: string }>(DUE)).rows) {
    await client.exec(`vacuum (analyze, process_toast false) ${name}`);
    await setImmediate();
  }
  await client.exec('checkpoint');
}
