import { asc, count, desc, eq, getTableColumns, inArray, isNull, sql, type SQL } from 'drizzle-orm';
import { getTableConfig, type PgColumn, type PgTable } from 'drizzle-orm/pg-core';
import { z } from 'zod';
import { t } from '@contract/i18n';
import { actsAs } from '@contract/roles';
import type { Change } from '@contract/schemas/changes';
import { Id } from '@contract/schemas/common';
import type { Context } from '../context';
import { ALL_ROWS, allOf, masks, rowsOf, selectable } from '../database/sql';
import { forbidden, invalid, notFound } from '../errors';
import { readerFields } from '../resource/fields';
import { changes, nounOf, type ChangeRow } from './changes';
import { reversalOf, type Kind, type Kinds } from './kinds';
import { describe } from './words';

export interface ChangesQuery {
  id?: string[];
  recordId?: string[];
  batchId?: string[];
  settings?: 'true';
  offset: number;
  limit: number;
  direction?: 'ASC' | 'DESC';
}

interface Readable {
  shape: z.ZodRawShape;
  shows(field: string): boolean;
}

/** Undefined if the reader cannot see the record. A field that is hidden from them in it is hidden in its history. */
async function readableOn({ db, actor }: Context, { resource }: Kind, id: string): Promise<Readable | undefined> {
  const { declaration } = resource;
  const { table, where } = declaration.scope;
  const { shape } = readerFields(declaration, actor).view;
  const inView = (view: z.ZodRawShape, field: string): boolean => field in view || field.replace(/Id$/, '') in view;
  const isBeside = (field: string): boolean =>
    !(field in getTableColumns(table)) && !declaration.views.some((view) => inView(view.shape, field));
  const isOffered = (field: string): boolean => field !== 'createdAt' && (inView(shape, field) || isBeside(field));
  // The admin also reads the history of what has been deleted.
  if (actsAs(actor, 'admin')) return { shape, shows: isOffered };

  const replaced = Object.entries(declaration.computed?.(actor) ?? {}).filter(
    ([field]) => field in getTableColumns(table),
  );
  const conditions = replaced.map(([field, value]): [string, SQL] => [
    field,
    selectable(masks.get(value) ?? sql`false`),
  ]);
  const [open] = await db
    .select({ id: table.id, ...Object.fromEntries(conditions) })
    .from(table as PgTable)
    .where(allOf(eq(table.id, id), where(actor)));
  return (
    open && { shape, shows: (field) => isOffered(field) && (!(field in open) || Reflect.get(open, field) === true) }
  );
}

/** Refuses a reader who may not see this change. */
export async function readableFields(
  { byNoun, byCall }: Kinds,
  context: Context,
  change: Pick<ChangeRow, 'action' | 'recordId' | 'call'>,
): Promise<Readable> {
  const kind = change.recordId ? byNoun.get(nounOf(change)) : undefined;
  if (!kind) {
    if (!actsAs(context.actor, 'admin')) throw notFound('record');
    const [shown] = Object.values(byCall.get(change.call.replace('POST', 'GET'))?.reply ?? {});
    return { shape: shown instanceof z.ZodObject ? shown.shape : {}, shows: () => true };
  }
  const readable = await readableOn(context, kind, change.recordId as string);
  if (!readable) throw notFound('record');
  if (!actsAs(context.actor, ...kind.editors))
    throw forbidden(t('Only those who may change this can read its history.'));
  return readable;
}

/** A record that has not changed since history began is found by trying each kind. */
async function requireRecord(kinds: Kinds, context: Context, recordId: string): Promise<void> {
  const { db, actor } = context;
  const [known] = await db.select().from(changes).where(eq(changes.recordId, recordId)).limit(1);
  if (known) return void (await readableFields(kinds, context, known));
  for (const [action, { resource }] of kinds.byNoun) {
    const { table, where } = resource.declaration.scope;
    if (await db.$count(table, allOf(eq(table.id, recordId), where(actor))))
      return void (await readableFields(kinds, context, { action, recordId, call: '' }));
  }
  throw notFound('record');
}

/** The names of the records that these changes' values point at. */
async function namesIn({ db }: Context, kinds: Kinds, rows: ChangeRow[]): Promise<Map<unknown, string>> {
  const wanted = new Map<PgTable, Set<string>>();
  for (const change of rows) {
    const table = kinds.byNoun.get(nounOf(change))?.resource.declaration.scope.table;
    for (const key of table ? getTableConfig(table).foreignKeys : []) {
      const { columns, foreignTable } = key.reference();
      const field = Object.entries(getTableColumns(table as PgTable)).find(
        ([, each]) => each.name === columns[0]?.name,
      )?.[0];
      const ids = Object.values(change.values[field ?? ''] ?? {}).filter((id) => Id.safeParse(id).success);
      wanted.set(foreignTable, new Set([...(wanted.get(foreignTable) ?? []), ...(ids as string[])]));
    }
  }
  const names = new Map<unknown, string>();
  for (const [table, ids] of wanted) {
    const { id, name, title } = getTableColumns(table) as Record<string, PgColumn | undefined>;
    const shown = name ?? title;
    if (!id || !shown || ids.size === 0) continue;
    for (const row of await db
      .select({ id, shown })
      .from(table)
      .where(inArray(id, [...ids])))
      names.set(row.id, String(row.shown));
  }
  return names;
}

/** An undo would then be refused. It still is where the later change is not on the same page. */
const overtakes = (later: ChangeRow, change: ChangeRow, fields: string[]): boolean =>
  later.sequence > change.sequence &&
  (later.recordId ?? later.call) === (change.recordId ?? change.call) &&
  later.batchId !== change.batchId &&
  !later.isUndone &&
  later.through !== 'undo' &&
  fields.some((name) => name in later.values);

async function present(kinds: Kinds, context: Context, rows: ChangeRow[]): Promise<Change[]> {
  const { db, actor } = context;
  if (rows.length === 0) return [];
  const names = await namesIn(context, kinds, rows);
  const userIds = rows.flatMap(({ userId }) => userId ?? []);
  const users = kinds.byNoun.get('user')?.resource.declaration.scope.table as PgTable & { id: PgColumn };
  for (const user of await rowsOf<{ id: string; name: string }>(
    db,
    sql`select id, name from ${users} where ${inArray(users.id, userIds)}`,
  ))
    names.set(user.id, user.name);
  const sizes = await db
    .select({ batchId: changes.batchId, size: count() })
    .from(changes)
    .where(inArray(changes.batchId, [...new Set(rows.map(({ batchId }) => batchId))]))
    .groupBy(changes.batchId);

  const readables = new Map<string, Readable>();
  const shown: Change[] = [];
  for (const change of rows) {
    const key = change.recordId ?? change.call;
    const { shape, shows } = readables.get(key) ?? (await readableFields(kinds, context, change));
    readables.set(key, { shape, shows });
    const fields = Object.fromEntries(Object.entries(change.values).filter(([field]) => shows(field)));
    const batchSize = sizes.find(({ batchId }) => batchId === change.batchId)?.size ?? 1;
    const reversal = reversalOf(kinds, actor, change);
    const isReversible = !change.isUndone && reversal.by !== 'nothing';
    const isOvertaken = reversal.by === 'call' && rows.some((later) => overtakes(later, change, reversal.fields));
    const isOfMany = batchSize > 1 && ['bulk', 'import'].includes(change.through);
    const { userId } = change;
    shown.push({
      ...{ ...change, batchSize, fields, described: describe(change, fields, { shape, names }) },
      user: userId ? { id: userId, name: names.get(userId) ?? t('A former user') } : null,
      can: isReversible ? [...(isOvertaken ? [] : ['undo']), ...(isOfMany ? ['undoBatch'] : [])] : [],
    });
  }
  return shown;
}

export async function listChanges(
  kinds: Kinds,
  context: Context,
  { id, recordId, batchId, settings, offset, limit, direction }: ChangesQuery,
): Promise<{ count: number; changes: Change[] }> {
  if (!recordId && !actsAs(context.actor, 'admin')) throw invalid({ recordId: t('This is required.') });
  for (const each of recordId ?? []) await requireRecord(kinds, context, each);
  const where = allOf(
    id && inArray(changes.id, id),
    recordId && inArray(changes.recordId, recordId),
    batchId && inArray(changes.batchId, batchId),
    settings ? isNull(changes.recordId) : ALL_ROWS,
  );
  const rows = await context.db
    .select()
    .from(changes)
    .where(where)
    .orderBy((direction === 'ASC' ? asc : desc)(changes.sequence))
    .limit(limit)
    .offset(offset);
  return { count: await context.db.$count(changes, where), changes: await present(kinds, context, rows) };
}
