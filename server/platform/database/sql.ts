import { setImmediate } from 'node:timers/promises';
import { and, or, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { Reference } from '@contract/schemas/common';
import type { Db } from './database';

export const ALL_ROWS = sql<boolean>`true`;
export const NO_ROWS = sql<boolean>`false`;

/** A condition that may not apply, as in `actsAs(actor, 'engineer') && onTeam(actor)`. */
type Clause = SQL | false | undefined;

/** PostgreSQL turns a subquery into a join before it drops constants, so one `or false` would cost it the index. */
function combine(clauses: Clause[], join: typeof or, neutral: SQL<boolean>, decisive: SQL<boolean>): SQL<boolean> {
  if (clauses.includes(decisive)) return decisive;
  const joined = join(...clauses.filter((clause): clause is SQL => Boolean(clause) && clause !== neutral));
  return joined ? sql`(${joined})` : neutral;
}

/** With no clause this is no rows, where Drizzle's `or` would be no condition at all. */
export const anyOf = (...clauses: Clause[]): SQL<boolean> => combine(clauses, or, NO_ROWS, ALL_ROWS);
export const allOf = (...clauses: Clause[]): SQL<boolean> => combine(clauses, and, ALL_ROWS, NO_ROWS);

/** `value` is among the `column`s of those rows of its table that match. */
export function among(value: SQLWrapper, column: PgColumn, where: SQL): SQL<boolean> {
  return sql`${value} in (select ${column} from ${column.table} where ${where})`;
}

export function someRow(table: PgTable, where: SQL): SQL<boolean> {
  return sql`exists (select from ${table} where ${where})`;
}

export function countRows(table: PgTable, where: SQL): SQL<number> {
  return sql`(select count(*)::int from ${table} where ${where})`;
}

/** One value from the first row of a table that matches. */
export function lookUp<Value>(value: SQLWrapper, table: PgTable, where: SQL, orderBy?: SQLWrapper): SQL<Value> {
  const order = orderBy ? sql` order by ${orderBy}` : sql``;
  return sql`(select ${value} from ${table} where ${where}${order} limit 1)`;
}

type RowReader = (value: SQLWrapper) => SQL;
/** The reader and the value behind each result of a `rowReader`, so that a list looks for their row only once. */
export const readFromRow = new WeakMap<SQLWrapper, { reader: RowReader; value: SQLWrapper }>();

/** A `lookUp` for several values of the same row. */
export function rowReader(table: PgTable, where: SQL, orderBy?: SQLWrapper): RowReader {
  return function reader(value) {
    const found = lookUp(value, table, where, orderBy);
    readFromRow.set(found, { reader, value });
    return found;
  };
}

export function jsonObject<Value>(fields: Record<string, SQLWrapper>): SQL<Value> {
  const pairs = Object.entries(fields).map(([key, value]) => sql`${sql.raw(`'${key}'`)}, ${value}`);
  return sql`jsonb_build_object(${sql.join(pairs, sql`, `)})`;
}

/** The matching rows of a table as an array of objects. */
export function jsonRows<Row>(
  table: PgTable,
  fields: Record<string, SQLWrapper>,
  where: SQL,
  orderBy: SQLWrapper,
): SQL<Row[]> {
  return sql`(select coalesce(jsonb_agg(${jsonObject(fields)} order by ${orderBy}), '[]') from ${table} where ${where})`;
}

type NamedTable = PgTable & { name: PgColumn };
/** What each result of `referenceTo` points at, so that a search or a sort can go straight to the name. */
export const referents = new WeakMap<SQLWrapper, { table: NamedTable; id: SQLWrapper }>();

/** `{id, name}` of the row that `id` points at. The alias lets a table point at itself. */
export function referenceTo(table: NamedTable, id: SQLWrapper): SQL<Reference> {
  const reference = sql<Reference>`(select jsonb_build_object('id', referred.id, 'name', referred.name) from ${table} referred where referred.id = ${id})`;
  referents.set(reference, { table, id });
  return reference;
}

/** The condition behind each result of `onlyWhere`, by which the history hides the same fields. */
export const masks = new WeakMap<SQLWrapper, SQL>();

/** Null in the rows where the reader may not see it, also to a sort or a filter. */
export function onlyWhere<Value>(condition: SQL, value: SQLWrapper): SQL<Value | null> {
  const masked = sql<Value | null>`(case when ${condition} then ${value} end)`;
  masks.set(masked, condition);
  return masked;
}

/**
 * A computed value for `select`, as JSON, which both drivers decode alike. The nesting also keeps Drizzle from
 * dropping table names in it, which would make a subquery compare a column with itself.
 */
export const selectable = <Value>(value: SQL<Value>): SQL<Value> => sql`to_jsonb(${value})`;

/** The same order on both databases, whatever their default collation. */
export const alphabetical = (text: SQLWrapper): SQL => sql`(${text}) collate "und-x-icu"`;

/** For text that has been through `fold`. It ignores case and accents, has no wildcards, and can use a trigram index. */
export function foldedContains(folded: SQLWrapper, wanted: string): SQL<boolean> {
  return sql`${folded} like pattern_for(${wanted})`;
}

/** Holds a lock on a name until the transaction ends, for what has no row to lock. */
export async function lockName(tx: Db, name: string): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${name}))`);
}

/** The row that an insert or an update by id must have returned. */
export function theRow<Row>(rows: Row[]): Row {
  if (rows[0] === undefined) throw new Error('The statement returned no row.');
  return rows[0];
}

/** Keeps each statement under the limit on parameters, and lets other requests in between them. */
export async function inBatches<Item>(items: Item[], task: (batch: Item[]) => Promise<unknown>): Promise<void> {
  const size = 500;
  for (let start = 0; start < items.length; start += size) {
    if (start > 0) await setImmediate();
    await task(items.slice(start, start + size));
  }
}

/** The rows of a statement that is written out in SQL. */
export async function rowsOf<Row>(db: Db, statement: SQL): Promise<Row[]> {
  return ((await db.execute(statement)) as { rows: Row[] }).rows;
}

/** Reads the catalog itself. `to_regclass` answers from a cache, which is stale after waiting for an advisory lock. */
export async function hasTable(db: Db, schema: string, name: string): Promise<boolean> {
  return (
    (await rowsOf(db, sql`select 1 from pg_tables where schemaname = ${schema} and tablename = ${name}`)).length > 0
  );
}

/** One of pg-boss's scripts without its own BEGIN and COMMIT, to run in a transaction of ours. */
export const withoutTransaction = (script: string): string => script.replace(/^\s*BEGIN;|COMMIT;\s*$/g, '');

/** Runs a step of an open transaction, and takes back what it wrote if it throws or `keeps` is false. */
export async function withSavepoint<Result>(tx: Db, task: () => Promise<Result>, keeps = true): Promise<Result> {
  await tx.execute(sql`savepoint step`);
  let isKept = false;
  try {
    const result = await task();
    isKept = keeps;
    return result;
  } finally {
    if (!isKept) await tx.execute(sql`rollback to savepoint step`);
    await tx.execute(sql`release savepoint step`);
  }
}

/** For a transaction among many that add or remove rows in bulk: the planner's statistics do not know of those yet. */
export async function preferIndexes(tx: Db): Promise<void> {
  await tx.execute(sql`set local enable_seqscan = off`);
}
