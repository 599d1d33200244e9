import { eq, inArray, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { Actor } from './actor';
import type { Context, Work } from './context';
import type { Db } from './database/database';
import { allOf, among, inBatches } from './database/sql';
import { notFound } from './errors';

export type RecordTable = PgTable & { id: PgColumn; createdAt: PgColumn };
export type RowOf<Table extends PgTable> = Table['$inferSelect'] & { id: string };

/** The rows of one table that a person may see. Any other row is "not found", exactly like one that never existed. */
export interface Scope<Table extends RecordTable = RecordTable> {
  noun: string;
  table: Table;
  where(actor: Actor): SQL;
  /** A condition for another table: this id names a row that the actor may see. */
  holds(actor: Actor, id: SQLWrapper): SQL<boolean>;
  load(context: Context, id: string): Promise<RowOf<Table>>;
  /** Every one of them, in the order asked for, or "not found". */
  loadAll(context: Context, ids: string[]): Promise<RowOf<Table>[]>;
  /** Loads the row and keeps others from changing it until the transaction ends. */
  lock(work: Work, id: string): Promise<RowOf<Table>>;
  /** Those of these rows that the actor may see, locked in one order so that two callers cannot wait for each other. */
  lockFound(work: Work, ids: string[]): Promise<RowOf<Table>[]>;
  /** The record that has taken the place of one that is gone. A GET of the old one answers for it. */
  successorOf?(context: Context, id: string): Promise<string | undefined>;
}

let scopesDefined = 0;

export function defineScope<Table extends RecordTable>(
  noun: string,
  table: Table,
  where: (actor: Actor) => SQL,
): Scope<Table> {
  const number = (scopesDefined += 1);
  const select = (db: Db, actor: Actor, condition: SQL) =>
    db
      .select()
      .from(table as PgTable)
      .where(allOf(condition, where(actor)));

  function found(row: unknown): RowOf<Table> {
    if (!row) throw notFound(noun);
    return row as RowOf<Table>;
  }

  async function loadOne({ db, actor, runtime }: Context, id: string, locks: boolean): Promise<RowOf<Table>> {
    const key = { shape: JSON.stringify([number, locks, actor.roles]), values: JSON.stringify(actor) };
    const build = (pool: Db) => {
      const query = select(pool, actor, eq(table.id, sql.placeholder('id')));
      return locks ? query.for('no key update') : query;
    };
    return found((await runtime.statements(db, key, build, { id }))[0]);
  }

  return {
    noun,
    table,
    where,
    holds: (actor, id) => among(id, table.id, where(actor)),
    load: (context, id) => loadOne(context, id, false),
    lock: (work, id) => loadOne(work, id, true),
    lockFound: async ({ db, actor }, ids) =>
      (await select(db, actor, inArray(table.id, ids)).orderBy(table.id).for('no key update')) as RowOf<Table>[],
    async loadAll(context, ids) {
      const distinct = [...new Set(ids)];
      const rows = new Map<unknown, unknown>();
      await inBatches(distinct, async (batch) => {
        for (const row of await select(context.db, context.actor, inArray(table.id, batch))) rows.set(row.id, row);
      });
      return distinct.map((id) => found(rows.get(id)));
    },
  };
}
