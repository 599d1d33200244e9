import { isDeepStrictEqual } from 'node:util';
import { desc, eq, getTableName, gt, inArray, isNotNull, isNull, ne } from 'drizzle-orm';
import type { FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { t } from '@contract/i18n';
import { actsAs } from '@contract/roles';
import type { UndoResult } from '@contract/schemas/changes';
import { listOf } from '@contract/text';
import { fieldLabel } from '@contract/words/fields';
import type { Context, Work } from '../context';
import { countPointing, pointedAt, type ForeignKey } from '../database/references';
import { allOf, lockName, preferIndexes, withSavepoint } from '../database/sql';
import { ApiError, conflict, forbidden, loggable, notFound } from '../errors';
import type { Route } from '../http/route';
import { inSteps } from '../pace';
import { updateRecord } from '../resource/routes';
import { parseInput } from '../validation';
import { changes, nounOf, type ChangeRow, type Values } from './changes';
import { fieldsTakenBy, reversalOf, type Kind, type Kinds, type Reversal } from './kinds';
import { readableFields } from './reading';
import { isObject } from './words';

const changedSince = (message: string): ApiError => new ApiError(409, 'changed-since', message);

/** What has been done to the same record since, and still stands. */
function laterChanges({ db }: Work, { recordId, call, sequence, batchId }: ChangeRow): Promise<ChangeRow[]> {
  const same = recordId ? eq(changes.recordId, recordId) : allOf(isNull(changes.recordId), eq(changes.call, call));
  const stands = allOf(eq(changes.isUndone, false), ne(changes.batchId, batchId));
  return db
    .select()
    .from(changes)
    .where(allOf(same, gt(changes.sequence, sequence), stands))
    .orderBy(changes.sequence);
}

/** Where a call changes a group of values key by key, a key that was added goes only by being set to null. */
function oldValue({ from, to }: Values[string] = { from: null, to: null }, type: z.ZodType): unknown {
  if (!isObject(from) || !isObject(to)) return from;
  const emptying = { ...Object.fromEntries(Object.keys(to).map((key) => [key, null])), ...from };
  return type.safeParse(emptying).success ? emptying : from;
}

async function callWithOldValues(
  work: Work,
  change: ChangeRow,
  { route, fields, kind }: Extract<Reversal, { by: 'call' }>,
  later: ChangeRow[],
): Promise<void> {
  const row = (await kind?.resource.declaration.scope.lock(work, change.recordId as string)) as
    Record<string, unknown> | undefined;
  const differs = (name: string): boolean => {
    const touching = later.filter(({ values }) => name in values);
    const now = row ? row[name] : (touching.at(-1) ?? change).values[name]?.to;
    return (
      touching.some(({ through }) => through !== 'undo') || !isDeepStrictEqual(now ?? null, change.values[name]?.to)
    );
  };
  const moved = fields.filter(differs);
  if (moved.length > 0)
    throw changedSince(
      t('{fields} {count, plural, one {has} other {have}} changed since.', {
        fields: listOf(moved.map(fieldLabel)),
        count: moved.length,
      }),
    );

  const taken = Object.entries(fieldsTakenBy(route) as Record<string, z.ZodType>);
  const required = taken.filter(([name, type]) => name === 'version' || !type.safeParse(undefined).success);
  const body = Object.fromEntries([
    ...required.flatMap(([name]) => (row && name in row ? [[name, row[name]]] : [])),
    ...fields.map((name) => [name, oldValue(change.values[name], fieldsTakenBy(route)[name] as z.ZodType)]),
  ]) as object;
  if (route.updates) await updateRecord(work, route.updates, change.recordId as string, body);
  else await run(work, route, change.recordId, body);
}

async function run(work: Work, route: Route, id: string | null, body: object): Promise<void> {
  await route.handle(work, {
    params: { id },
    body: route.checkedByHandler ? undefined : parseInput(route.body as z.ZodType, body),
    request: { body } as FastifyRequest,
    query: undefined,
    response: undefined,
  });
}

/** The keys by which something else can keep a record from being removed. */
const holdersOf = ({ resource, dependents }: Kind): ForeignKey[] =>
  dependents.filter(({ table }) => !resource.declaration.parts?.map(getTableName).includes(table));

async function removeMade(work: Work, id: string, kind: Kind): Promise<void> {
  const { resource } = kind;
  const { scope, takeBack } = resource.declaration;
  const row = await scope.lock(work, id);
  if (takeBack) return takeBack(work, row);
  for (const key of holdersOf(kind)) {
    if (await countPointing(work.db, key, id))
      throw conflict(t('It now has {table}.', { table: key.table.replaceAll('_', ' ') }));
  }
  await resource.remove(work, row, 'taken-back');
}

async function restore(work: Work, change: ChangeRow, { resource }: Kind): Promise<void> {
  const old = Object.fromEntries(Object.entries(change.values).map(([name, { from }]) => [name, from]));
  // Its customer may have been merged into another meanwhile.
  const values = { ...old, id: change.recordId, ...('customerId' in old && { customerId: change.ownerId }) };
  await resource.declaration.beforeCreate?.(work, values);
  await resource.insert(work, values as never, 'restored').catch((error: unknown) => {
    const isConstraint = String(Reflect.get(loggable(error) as object, 'code')).startsWith('23');
    throw isConstraint ? conflict(t('What it belonged to is gone, or another has taken its place.')) : error;
  });
  await resource.declaration.scope.load(work, change.recordId as string);
}

/** With `isOfBatch`, any change that a person has made to the record since is reason to leave it alone. */
async function revert(kinds: Kinds, work: Work, change: ChangeRow, isOfBatch: boolean): Promise<void> {
  if (change.isUndone) throw conflict(t('This has been undone already.'));
  const reversal = reversalOf(kinds, work.actor, change);
  if (reversal.by === 'nothing') throw (reversal.status === 403 ? forbidden : conflict)(reversal.reason);
  // The lock comes before the look at what has happened since.
  if (reversal.by !== 'restoring')
    await reversal.kind?.resource.declaration.scope.lock(work, change.recordId as string);
  const later = await laterChanges(work, change);
  const byPeople = later.filter(({ userId, through }) => userId && through !== 'undo');
  if (byPeople.length > 0 && ((isOfBatch && change.recordId) || reversal.by === 'removing'))
    throw changedSince(t('It has changed since.'));
  if (reversal.by === 'call') await callWithOldValues(work, change, reversal, later);
  else if (reversal.by === 'removing') await removeMade(work, change.recordId as string, reversal.kind);
  else await restore(work, change, reversal.kind);
  await work.db.update(changes).set({ isUndone: true }).where(eq(changes.id, change.id));
}

export async function undoChange(kinds: Kinds, work: Work, id: string): Promise<void> {
  const find = async (): Promise<ChangeRow> => {
    const [change] = await work.db.select().from(changes).where(eq(changes.id, id));
    if (!change) throw notFound('change');
    return change;
  };
  await lockName(work.db, `undo:${(await find()).batchId}`);
  const change = await find();
  await readableFields(kinds, work, change).catch((error: unknown) => {
    throw error instanceof ApiError && error.status === 404 ? notFound('change') : error;
  });
  await revert(kinds, work, change, false);
}

type Step = Pick<ChangeRow, 'id' | 'action' | 'effect' | 'recordId' | 'userId' | 'batchId' | 'isUndone'>;

/** One's own changes, and another's to the records whose history one may read. */
async function withinReach(kinds: Kinds, { db, actor }: Context, all: Step[]): Promise<Step[]> {
  if (actsAs(actor, 'admin') || all.every(({ userId }) => userId === actor.userId)) return all;
  const reached = new Set<unknown>();
  for (const noun of new Set(all.map(nounOf))) {
    const kind = kinds.byNoun.get(noun);
    if (!kind || !actsAs(actor, ...kind.editors)) continue;
    const { table, where } = kind.resource.declaration.scope;
    const named = db
      .select({ id: changes.recordId })
      .from(changes)
      .where(allOf(eq(changes.batchId, all[0]?.batchId ?? ''), isNotNull(changes.recordId)));
    const rows = await db
      .select({ id: table.id })
      .from(table)
      .where(allOf(inArray(table.id, named), where(actor)));
    for (const { id } of rows) reached.add(id);
  }
  return all.filter(({ recordId }) => reached.has(recordId));
}

/** Removes as one set what the first of these changes made, as far as they are of one kind and nothing stands in their way. */
async function removeUntouched(kinds: Kinds, work: Work, waiting: ChangeRow[]): Promise<ChangeRow[]> {
  const [first] = waiting as [ChangeRow];
  const reversal = reversalOf(kinds, work.actor, first);
  if (reversal.by !== 'removing' || reversal.kind.resource.declaration.takeBack) return [];
  const { resource } = reversal.kind;
  const { scope } = resource.declaration;
  const idsOf = (some: ChangeRow[]): string[] => some.map(({ recordId }) => recordId as string);
  const found = new Set((await scope.lockFound(work, idsOf(waiting))).map(({ id }) => id));
  const held = await pointedAt(work.db, holdersOf(reversal.kind), idsOf(waiting));
  const others = await work.db
    .select({ recordId: changes.recordId })
    .from(changes)
    .where(allOf(inArray(changes.recordId, idsOf(waiting)), ne(changes.batchId, first.batchId)));
  for (const { recordId } of others) held.add(recordId as string);
  const free = waiting.filter(({ recordId }) => found.has(recordId as string) && !held.has(recordId as string));
  if (free.length === 0) return [];
  await resource.removeAll(work, inArray(scope.table.id, idsOf(free)), 'taken-back');
  await work.db
    .update(changes)
    .set({ isUndone: true })
    .where(
      inArray(
        changes.id,
        free.map(({ id }) => id),
      ),
    );
  return free;
}

/** Takes back the first of these steps that are alike, until it is late. Says how many it has dealt with. */
async function undoSome(
  kinds: Kinds,
  work: Work,
  steps: Step[],
  isLate: () => boolean,
  result: UndoResult,
): Promise<number> {
  const [first] = steps as [Step];
  const unlike = steps.findIndex(({ action, effect }) => action !== first.action || effect !== first.effect);
  const ids = steps.slice(0, unlike < 0 ? undefined : unlike).map(({ id }) => id);
  await preferIndexes(work.db);
  await lockName(work.db, `undo:${first.batchId}`);
  const waiting = await work.db
    .select()
    .from(changes)
    .where(allOf(inArray(changes.id, ids), eq(changes.isUndone, false)))
    .orderBy(desc(changes.sequence));
  const removed = new Set(waiting.length > 0 ? await removeUntouched(kinds, work, waiting) : []);
  result.undone += removed.size;
  for (const change of waiting.filter((each) => !removed.has(each))) {
    try {
      await withSavepoint(work.db, () => revert(kinds, work, change, true));
      result.undone += 1;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      result.left.unshift({ recordId: change.recordId, name: change.name, reason: error.message });
    }
    if (isLate()) return ids.indexOf(change.id) + 1;
  }
  return ids.length;
}

/**
 * Newest first, so that what was made last, and may lean on the rest, goes first. It takes many transactions, and one
 * that is cut short can be asked for again.
 */
export async function undoBatch(kinds: Kinds, context: Context, batchId: string): Promise<UndoResult> {
  const { id, action, effect, recordId, userId, isUndone } = changes;
  const all = await context.db
    .select({ id, action, effect, recordId, userId, isUndone, batchId: changes.batchId })
    .from(changes)
    .where(eq(changes.batchId, batchId))
    .orderBy(desc(changes.sequence));
  const reached = await withinReach(kinds, context, all);
  if (reached.length === 0) throw notFound('change');
  const standing = reached.filter((change) => !change.isUndone);

  const made = new Set(standing.flatMap((change) => (change.effect === 'created' ? change.recordId : [])));
  const result: UndoResult = { undone: 0, left: [] };
  // Removing a record takes back what the same call did to it afterwards.
  const steps = standing.filter((change) => change.effect === 'created' || !made.has(change.recordId));
  await inSteps(steps, (some, isLate) => context.transact((work) => undoSome(kinds, work, some, isLate, result)));
  if (result.undone + result.left.length === 0) throw conflict(t('This has been undone already.'));
  return result;
}
