import { setImmediate } from 'node:timers/promises';
import { count, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { PgTable, SelectedFields } from 'drizzle-orm/pg-core';
import type { z } from 'zod';
import { language, t } from '@contract/i18n';
import { listQuerySchema } from '@contract/resource/list-query';
import type { FieldOf, Records } from '@contract/resource/records';
import { writersOf } from '@contract/resource/writes';
import { actsAs } from '@contract/roles';
import { nameOf } from '@contract/words/nouns';
import type { Actor } from '../actor';
import type { Context } from '../context';
import type { Db } from '../database/database';
import type { Preparable, StatementKey } from '../database/prepared';
import { allOf, theRow } from '../database/sql';
import { ApiError, notFound } from '../errors';
import type { RecordTable, RowOf } from '../scope';
import { parseInput } from '../validation';
import type { ComputedFields, Declaration } from './declaration';
import { readerFields, unpacked, viewOf, type AnyDeclaration, type ReaderFields } from './fields';
import { planList, type ListPlan, type ListQuery } from './list-query';
import { writerOf, type Writer } from './writer';

const BATCH_ROWS = 500;

/** PostgreSQL keeps no plan for a page whose length it does not know. Drizzle takes SQL there, though its types do not. */
const writtenOut = (limit: number): number => sql.raw(String(limit)) as unknown as number;

/** A record as one reader is shown it. */
export type Shown = Record<string, unknown> & { id: string };

export interface Resource<
  Table extends RecordTable = RecordTable,
  Under extends string = string,
> extends Writer<Table> {
  declaration: AnyDeclaration & { under?: readonly Under[] };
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
  /** Refuses a write that was made from an older version, and hands back the current record. */
  requireVersion(context: Context, row: { id: string; version?: unknown }, version: number | undefined): Promise<void>;
}

/** The fields of a view that neither a column nor `computed` gives. */
type Unsupplied<Spec extends Records, Table extends RecordTable, Computed> = Exclude<
  FieldOf<Spec['views']>,
  keyof RowOf<Table> | keyof Computed | 'can'
>;

type Checked<Spec extends Records, Table extends RecordTable, Computed> = [Unsupplied<Spec, Table, Computed>] extends [
  never,
]
  ? Resource<Table, Spec extends { under: readonly (infer Parent extends string)[] } ? Parent : never>
  : { error: 'No column or computed field gives this'; field: Unsupplied<Spec, Table, Computed> };

/** Gives the records that the contract declares their table, their scope and their rules. */
export function defineResource<
  Spec extends Records,
  Table extends RecordTable,
  Computed extends ComputedFields = Record<never, SQL>,
>(records: Spec, rules: Declaration<Table, Computed, NoInfer<Spec>>): Checked<Spec, Table, Computed> {
  const declaration = { ...records, ...rules } as unknown as AnyDeclaration;
  const { name, plural, scope, views } = declaration;
  const table: PgTable = scope.table;
  const querySchemas = new Map(views.map((view) => [view, listQuerySchema(declaration, view)]));

  function actionsOn(row: object, actor: Actor): string[] {
    if (!actor.confirmed && !declaration.openToUnconfirmed) return [];
    if (declaration.can) return declaration.can(row as never, actor);
    const open = { edit: writersOf(declaration), delete: declaration.deleters ?? [] };
    return Object.entries(open).flatMap(([action, roles]) => (actsAs(actor, ...roles) ? action : []));
  }

  const select = (db: Db, fields: ReaderFields) => db.select(fields.selection as SelectedFields).from(table);

  function present(rows: object[], actor: Actor): Shown[] {
    const view = viewOf(declaration, actor);
    return rows.map(unpacked).map((row) => view.parse({ ...row, can: actionsOn(row, actor) }) as Shown);
  }

  const readQuery = (actor: Actor, query: unknown): ListQuery =>
    parseInput(querySchemas.get(viewOf(declaration, actor)) as z.ZodObject, query) as unknown as ListQuery;

  const keyOf = (part: string, actor: Actor, query?: unknown, countUpTo?: number): StatementKey => ({
    shape: JSON.stringify([plural, part, actor.roles, Object.keys(query ?? {})]),
    values: JSON.stringify([actor, language(), query, countUpTo]),
  });

  function planOf(actor: Actor, query: ListQuery, within?: SQL): ListPlan & { fields: ReaderFields } {
    const fields = readerFields(declaration, actor);
    const { where, orderBy } = planList(declaration, actor, fields, query);
    return { fields, where: allOf(where, within), orderBy };
  }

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
    ...writerOf<Table>(declaration),

    async list(context, query, within, countUpTo) {
      const { actor, db, runtime } = context;
      const asked = readQuery(actor, query);
      // A statement that is kept needs no plan.
      let planned: ReturnType<typeof planOf> | undefined;
      const plan = () => (planned ??= planOf(actor, asked, within));
      // A search is planned well only with its words in sight.
      const isRepeatable = !within && !asked.q;
      const run = <Rows>(part: string, build: (db: Db) => Preparable<Rows>): Promise<Rows> =>
        isRepeatable
          ? runtime.statements(db, keyOf(part, actor, query, countUpTo), build)
          : build(db).prepare('').execute();
      const rows = await run('page', (handle) =>
        select(handle, plan().fields)
          .where(plan().where)
          .orderBy(...plan().orderBy)
          .limit(writtenOut(asked.limit))
          .offset(asked.offset),
      );
      const countAll = (handle: Db) => {
        const matching = handle
          .select({ one: sql`1` })
          .from(table)
          .where(plan().where);
        return handle.select({ rows: count() }).from((countUpTo ? matching.limit(countUpTo) : matching).as('matching'));
      };
      const isWhole = asked.offset === 0 && rows.length < asked.limit;
      return {
        count: isWhole ? rows.length : theRow(await run('total', countAll)).rows,
        records: present(rows, actor),
      };
    },

    async count({ actor, db, runtime }, query) {
      const asked = readQuery(actor, query);
      const build = (pool: Db) => pool.select({ rows: count() }).from(table).where(planOf(actor, asked).where);
      return theRow(await runtime.statements(db, keyOf('count', actor, query), build)).rows;
    },

    async listAll(context, query, within) {
      const plan = planOf(context.actor, readQuery(context.actor, query), within);
      // The ids are fixed first, so that a change meanwhile neither repeats nor drops a row.
      const rows = await context.db
        .select({ id: scope.table.id })
        .from(table)
        .where(plan.where)
        .orderBy(...plan.orderBy);
      return inOrder(
        context,
        rows.map(({ id }) => id as string),
      );
    },

    async find(context, where) {
      const fields = readerFields(declaration, context.actor);
      const rows = await select(context.db, fields)
        .where(allOf(where, scope.where(context.actor)))
        .orderBy(scope.table.createdAt, scope.table.id);
      return present(rows, context.actor);
    },

    async show(context, id) {
      const { actor, db, runtime } = context;
      const isIt = eq(scope.table.id, sql.placeholder('id'));
      const build = (pool: Db) => select(pool, readerFields(declaration, actor)).where(allOf(isIt, scope.where(actor)));
      const [record] = present(await runtime.statements(db, keyOf('one', actor), build, { id }), actor);
      if (!record) throw notFound(scope.noun);
      return record;
    },

    async requireVersion(context, row, version) {
      if (version === undefined || version === row.version) return;
      const message = t('Someone changed this {noun} while you had it open.', { noun: nameOf(scope.noun) });
      throw new ApiError(409, 'stale-version', message, { [name]: await resource.show(context, row.id) });
    },
  };
  return resource as Checked<Spec, Table, Computed>;
}
