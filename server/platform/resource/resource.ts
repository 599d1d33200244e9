import { isDeepStrictEqual } from 'node:util';
import { setImmediate } from 'node:timers/promises';
import { count, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { PgTable, SelectedFields } from 'drizzle-orm/pg-core';
import type { z } from 'zod';
import { actsAs } from '@contract/roles';
import type { Actor } from '../actor';
import type { Context, Work } from '../context';
import { allOf, theRow } from '../database/sql';
import { ApiError, notFound } from '../errors';
import type { RecordTable, RowOf } from '../scope';
import type { ComputedFields, Declaration, ValuesOf } from './declaration';
import { anyView, readerFields, type AnyDeclaration, type ReaderFields } from './fields';
import { listQuerySchema, planList } from './list-query';
import { writersOf } from './writes';

const BATCH_ROWS = 500;

/** A record as one reader is shown it. */
export type Shown = Record<string, unknown> & { id: string };

export interface Resource<Table extends RecordTable = RecordTable> {
  declaration: AnyDeclaration;
  /** For a route's `reply`. */
  schema: z.ZodObject;
  list(
    context: Context,
    query: unknown,
    within?: SQL,
    countUpTo?: number,
  ): Promise<{ count: number; records: Shown[] }>;
  /** The `count` of that list, without reading its rows. */
  count(context: Context, query: unknown): Promise<number>;
  /** Every record that a list's query matches, whatever its page, in order and in batches. */
  listAll(context: Context, query: unknown, within?: SQL): Promise<AsyncIterable<Shown[]>>;
  /** Every record in scope that matches, for a reply that is not paged. */
  find(context: Context, where: SQL): Promise<Shown[]>;
  show(context: Context, id: string): Promise<Shown>;
  /** Inserts a row and records `name.created`, or `name.action`. */
  insert(work: Work, values: Omit<Table['$inferInsert'], 'createdAt'>, action?: string): Promise<RowOf<Table>>;
  /** Writes changes to a locked row, raises its version and records `name.action` with the fields that differ. */
  save(work: Work, row: RowOf<Table>, changes: ValuesOf<Table>, action: string): Promise<RowOf<Table>>;
  /** Refuses a write that was made from an older version, and hands back the current record. */
  requireVersion(context: Context, row: { id: string; version?: unknown }, version: number | undefined): Promise<void>;
}

export function changedFields(row: object, changes: object): string[] {
  return Object.entries(changes)
    .filter(([name, value]) => value !== undefined && !isDeepStrictEqual(value, Reflect.get(row, name)))
    .map(([name]) => name);
}

export function defineResource<Table extends RecordTable, Computed extends ComputedFields, View extends z.ZodObject>(
  typed: Declaration<Table, Computed, View>,
): Resource<Table> {
  const declaration = typed as unknown as AnyDeclaration;
  const { name, scope, views } = declaration;
  const table: PgTable = scope.table;
  const querySchemas = new Map(views.map((view) => [view, listQuerySchema(declaration, view)]));

  function actionsOn(row: object, actor: Actor): string[] {
    if (!actor.confirmed && !declaration.openToUnconfirmed) return [];
    if (declaration.can) return declaration.can(row as never, actor);
    return actsAs(actor, ...writersOf(declaration)) ? ['edit'] : [];
  }

  const select = ({ db }: Context, fields: ReaderFields) => db.select(fields.selection as SelectedFields).from(table);
  const present = (rows: object[], { view }: ReaderFields, actor: Actor): Shown[] =>
    rows.map((row) => view.parse({ ...row, can: actionsOn(row, actor) }) as Shown);

  async function* inOrder(context: Context, ids: string[]): AsyncGenerator<Shown[]> {
    for (let start = 0; start < ids.length; start += BATCH_ROWS) {
      const batch = ids.slice(start, start + BATCH_ROWS);
      const found = new Map(
        (await resource.find(context, inArray(scope.table.id, batch))).map((each) => [each.id, each]),
      );
      yield batch.flatMap((id) => found.get(id) ?? []);
      await setImmediate();
    }
  }

  const resource: Resource<Table> = {
    declaration,
    schema: anyView(views),

    async list(context, query, within, countUpTo) {
      const { actor, db } = context;
      const fields = readerFields(declaration, actor);
      const plan = planList(declaration, fields, actor, querySchemas.get(fields.view) as z.ZodObject, query);
      const where = allOf(plan.where, within);
      const rows = await select(context, fields)
        .where(where)
        .orderBy(...plan.orderBy)
        .limit(plan.limit)
        .offset(plan.offset);
      const isWhole = plan.offset === 0 && rows.length < plan.limit;
      const matching = db
        .select({ one: sql`1` })
        .from(table)
        .where(where);
      const counted = (countUpTo ? matching.limit(countUpTo) : matching).as('matching');
      const total = isWhole ? rows.length : theRow(await db.select({ rows: count() }).from(counted)).rows;
      return { count: total, records: present(rows, fields, actor) };
    },

    async count({ actor, db }, query) {
      const fields = readerFields(declaration, actor);
      return db.$count(
        table,
        planList(declaration, fields, actor, querySchemas.get(fields.view) as z.ZodObject, query).where,
      );
    },

    async listAll(context, query, within) {
      const fields = readerFields(declaration, context.actor);
      const plan = planList(declaration, fields, context.actor, querySchemas.get(fields.view) as z.ZodObject, query);
      // The ids are fixed first, so that a change meanwhile neither repeats nor drops a row.
      const rows = await context.db
        .select({ id: scope.table.id })
        .from(table)
        .where(allOf(plan.where, within))
        .orderBy(...plan.orderBy);
      return inOrder(
        context,
        rows.map(({ id }) => id as string),
      );
    },

    async find(context, where) {
      const fields = readerFields(declaration, context.actor);
      const rows = await select(context, fields)
        .where(allOf(where, scope.where(context.actor)))
        .orderBy(scope.table.createdAt, scope.table.id);
      return present(rows, fields, context.actor);
    },

    async show(context, id) {
      const [record] = await resource.find(context, eq(scope.table.id, id));
      if (!record) throw notFound(scope.noun);
      return record;
    },

    async insert(work, values, action = 'created') {
      const row = theRow(
        await work.db
          .insert(table)
          .values({ ...values, createdAt: work.now })
          .returning(),
      ) as RowOf<Table>;
      await work.record(`${name}.${action}`, row);
      return row;
    },

    async save(work, row, changes, action) {
      const version = 'version' in row ? { version: sql`version + 1` } : {};
      const update = work.db.update(table).set({ ...changes, ...version });
      const saved = theRow(await update.where(eq(scope.table.id, row.id)).returning()) as RowOf<Table>;
      await work.record(`${name}.${action}`, saved, changedFields(row, changes));
      return saved;
    },

    async requireVersion(context, row, version) {
      if (version === undefined || version === row.version) return;
      const message = `Someone changed this ${scope.noun} while you had it open.`;
      throw new ApiError(409, 'stale-version', message, { [name]: await resource.show(context, row.id) });
    },
  };
  return resource;
}
