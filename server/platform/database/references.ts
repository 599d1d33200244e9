import { sql } from 'drizzle-orm';
import type { Db } from './database';
import { rowsOf } from './sql';

export interface ForeignKey {
  table: string;
  column: string;
  target: string;
}

/** Asks the database itself, so that a new table cannot be forgotten. */
export function foreignKeys(db: Db): Promise<ForeignKey[]> {
  return rowsOf<ForeignKey>(
    db,
    sql`select conrelid::regclass::text as table, attname::text as column, confrelid::regclass::text as target
      from pg_constraint join pg_attribute on attrelid = conrelid and attnum = conkey[1]
      where contype = 'f' and cardinality(conkey) = 1 and connamespace = current_schema()::regnamespace
      order by 1, 2`,
  );
}

export async function countPointing(db: Db, { table, column }: ForeignKey, id: string): Promise<number> {
  const statement = sql`select count(*)::int as rows from ${sql.raw(table)} where ${sql.identifier(column)} = ${id}`;
  return (await rowsOf<{ rows: number }>(db, statement))[0]?.rows ?? 0;
}

/** Those of these records that some row points at by one of the keys. */
export async function pointedAt(db: Db, keys: ForeignKey[], ids: string[]): Promise<Set<string>> {
  if (keys.length === 0) return new Set();
  const list = `{${ids.join()}}`;
  const looks = keys.map(
    ({ table, column }) =>
      sql`select ${sql.identifier(column)} as id from ${sql.raw(table)} where ${sql.identifier(column)} = any(${list}::text::uuid[])`,
  );
  return new Set((await rowsOf<{ id: string }>(db, sql.join(looks, sql` union `))).map(({ id }) => id));
}
