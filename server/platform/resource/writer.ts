import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { toSnakeCase } from 'drizzle-orm/casing';
import { eq, getTableColumns, inArray, sql, type SQL } from 'drizzle-orm';
import type { PgTable, PgUpdateSetSource } from 'drizzle-orm/pg-core';
import type { Work } from '../context';
import type { Db } from '../database/database';
import type { ForeignKey } from '../database/references';
import { insertion, updating, written } from '../database/sets';
import { inBatches, theRow } from '../database/sql';
import type { Values } from '../history/changes';
import { historyKeeper, type Write } from '../history/keeping';
import type { RecordTable, RowOf } from '../scope';
import type { ValuesOf } from './declaration';
import type { AnyDeclaration } from './fields';

type NewRow<Table extends RecordTable> = Omit<Table['$inferInsert'], 'createdAt'> & { createdAt?: string };

/** The only way to a resource's table. Each write is recorded as `name.action`, with the fields that it changed. */
export interface Writer<Table extends RecordTable> {
  /** `createdAt` is now, unless the row is brought in from the past. */
  insert(work: Work, values: NewRow<Table>, action?: string): Promise<RowOf<Table>>;
  /** With `skipExisting`, a row that a unique index already holds is left out, of the result too. */
  insertAll(
    work: Work,
    rows: NewRow<Table>[],
    action?: string,
    options?: { skipExisting: boolean },
  ): Promise<RowOf<Table>[]>;
  /** Writes changes to a locked row, and raises its version. `beside` is what changed with it in other tables. */
  save(work: Work, row: RowOf<Table>, changes: ValuesOf<Table>, action: string, beside?: Values): Promise<RowOf<Table>>;
  /** The same for every row that matches, which it locks itself. A value may be SQL over the row. */
  saveAll(work: Work, where: SQL, changes: PgUpdateSetSource<Table>, action: string): Promise<RowOf<Table>[]>;
  /** The same for locked rows that each have changes of their own, as plain values. */
  saveEach(work: Work, edits: { row: RowOf<Table>; changes: ValuesOf<Table> }[], action: string): Promise<void>;
  remove(work: Work, row: { id: string }, action?: string): Promise<void>;
  removeAll(work: Work, where: SQL, action?: string): Promise<RowOf<Table>[]>;
  /** Sets columns that are declared as `bookkeeping`. That changes no version, and nobody is told. */
  touch(db: Db, where: SQL, changes: PgUpdateSetSource<Table>): Promise<RowOf<Table>[]>;
  /** The same with each row's own values. */
  touchEach(db: Db, rows: (ValuesOf<Table> & { id: string })[]): Promise<void>;
  /** The same for very many rows, which it does not read back. */
  touchMany(db: Db, where: SQL, changes: PgUpdateSetSource<Table>): Promise<void>;
  /** For a resource that `isStaged`: adds the rows of a query, which never leave the database. */
  stage(db: Db, rows: { ctes?: SQL; columns: SQL; select: SQL }): Promise<void>;
  /** Removes staged rows that were never shown, and says how many. */
  unstage(db: Db, where: SQL): Promise<number>;
}

export function changedFields(row: object, changes: object): string[] {
  return Object.entries(changes)
    .filter(([name, value]) => value !== undefined && !isDeepStrictEqual(value, Reflect.get(row, name)))
    .map(([name]) => name);
}

type Row = RowOf<RecordTable>;

const ID_LENGTH = 36;

function shortValuesOf(row: Row): object {
  const short = Object.entries(row).filter(
    ([, value]) => typeof value !== 'object' && String(value).length <= ID_LENGTH,
  );
  return Object.fromEntries(short.map(([name, value]) => [toSnakeCase(name), value]));
}

export function writerOf<Table extends RecordTable>(declaration: AnyDeclaration): Writer<Table> {
  const { name, recordedAs = name, scope, bookkeeping = [], unversioned = [] } = declaration;
  const table: PgTable = scope.table;
  const { id } = scope.table;
  const nextVersion = 'version' in getTableColumns(table) ? { version: sql`version + 1` } : {};
  const keepHistory = historyKeeper(declaration);

  /** Every write ends here, with each row as it was and as it is. */
  async function recordWrites(work: Work, action: string, rows: Omit<Write, 'entryId'>[]): Promise<void> {
    const writes = rows.map((write) => ({ ...write, entryId: randomUUID() }));
    const events = writes.map(({ entryId, before, after }) => ({
      entryId,
      subject: (after ?? before) as Row,
      fields: before && after ? changedFields(before, after).filter((field) => field !== 'version') : [],
      gone: after ? undefined : shortValuesOf(before as Row),
    }));
    await work.recordAll(`${recordedAs}.${action}`, events);
    await keepHistory(work, `${recordedAs}.${action}`, writes);
  }

  async function update(work: Work, rows: Row[], changes: object, action: string, beside?: Values): Promise<Row[]> {
    const saved: Row[] = [];
    const columns = Object.keys(changes);
    const keepsVersion = columns.length > 0 && columns.every((column) => unversioned.includes(column));
    await inBatches(rows, async (batch) => {
      const ids = batch.map((row) => row.id);
      const statement = work.db.update(table).set({ ...changes, ...(!keepsVersion && nextVersion) });
      const after = new Map(
        ((await statement.where(inArray(id, ids)).returning()) as Row[]).map((row) => [row.id, row]),
      );
      const writes = batch.map((before) => ({ before, after: after.get(before.id) as Row, beside }));
      await recordWrites(work, action, writes);
      saved.push(...writes.map((write) => write.after));
    });
    return saved;
  }

  function requireBookkeeping(changes: object): void {
    const other = Object.keys(changes).find((column) => !bookkeeping.includes(column));
    if (other) throw new Error(`${name}.${other} is not declared as bookkeeping.`);
  }

  function touching(db: Db, where: SQL, changes: object) {
    requireBookkeeping(changes);
    return db.update(table).set(changes).where(where);
  }

  function staged(): PgTable {
    if (!declaration.isStaged) throw new Error(`${name} is not declared as staged.`);
    return table;
  }

  const writer: Writer<RecordTable> = {
    insert: async (work, values, action) => theRow(await writer.insertAll(work, [values], action)),

    async insertAll(work, rows, action = 'created', options) {
      const made: Row[] = [];
      await inBatches(rows, async (batch) => {
        const statement = insertion(
          table,
          batch.map((row) => ({ createdAt: work.now, ...row })),
        );
        const skipping = options?.skipExisting ? sql` on conflict do nothing` : sql``;
        const inserted = (await written(work.db, table, sql`${statement}${skipping}`)) as Row[];
        await recordWrites(
          work,
          action,
          inserted.map((after) => ({ after })),
        );
        made.push(...inserted);
      });
      return made;
    },

    save: async (work, row, changes, action, beside) => theRow(await update(work, [row], changes, action, beside)),

    async saveAll(work, where, changes, action) {
      // In one order, so that two such writes cannot wait for each other's locks.
      const rows = await work.db.select().from(table).where(where).orderBy(id).for('no key update');
      return update(work, rows as Row[], changes, action);
    },

    saveEach: (work, edits, action) =>
      inBatches(edits, async (batch) => {
        const columns = [...new Set(batch.flatMap(({ row, changes }) => changedFields(row, changes)))];
        const rows = batch.map(({ row, changes }) => {
          const [before, wanted] = [row, changes] as Record<string, unknown>[];
          const values = columns.map((name) => [name, wanted?.[name] === undefined ? before?.[name] : wanted[name]]);
          const version = 'version' in row && { version: Number(row.version) + 1 };
          return { ...(Object.fromEntries(values) as object), ...version, id: row.id };
        });
        const saved = (await written(work.db, table, updating(table, rows))) as Row[];
        const after = new Map(saved.map((row) => [row.id, row]));
        await recordWrites(
          work,
          action,
          batch.map(({ row }) => ({ before: row, after: after.get(row.id) })),
        );
      }),

    remove: async (work, row, action) => void (await writer.removeAll(work, eq(id, row.id), action)),

    async removeAll(work, where, action = 'deleted') {
      const rows = (await work.db.delete(table).where(where).returning()) as Row[];
      await recordWrites(
        work,
        action,
        rows.map((before) => ({ before })),
      );
      return rows;
    },

    touch: async (db, where, changes) => (await touching(db, where, changes).returning()) as Row[],
    async touchEach(db, rows) {
      for (const { id: _id, ...changes } of rows) requireBookkeeping(changes);
      await inBatches(rows, (batch) => db.execute(updating(table, batch)));
    },
    touchMany: async (db, where, changes) => void (await touching(db, where, changes)),

    stage: async (db, { ctes, columns, select }) =>
      void (await db.execute(sql`${ctes ?? sql``} insert into ${staged()} (${columns}) ${select}`)),
    unstage: async (db, where) => (await db.delete(staged()).where(where).returning({ id })).length,
  };
  return writer as Writer<Table>;
}

/** Hands every row that points at one record to another. The caller records that, once. */
export async function repoint({ db }: Work, { table, column }: ForeignKey, from: string, to: string): Promise<void> {
  const key = sql.identifier(column);
  await db.execute(sql`update ${sql.raw(table)} set ${key} = ${to} where ${key} = ${from}`);
}
