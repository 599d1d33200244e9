import { isDeepStrictEqual } from 'node:util';
import { desc, eq, getTableColumns } from 'drizzle-orm';
import { userIdOf } from '../actor';
import { continuesTyping } from '../autosave';
import type { Work } from '../context';
import { insertRows } from '../database/sets';
import { inBatches } from '../database/sql';
import type { AnyDeclaration } from '../resource/fields';
import { changes, type ChangeRow, type Values } from './changes';

type Row = Record<string, unknown> & { id: string };

export interface Write {
  entryId: string;
  before?: Row;
  after?: Row;
  /** What changed with the row in other tables, such as a quote's total. */
  beside?: Values;
}

type NewChange = Pick<ChangeRow, 'id' | 'action' | 'effect' | 'recordId' | 'values' | 'secrets'> & Partial<ChangeRow>;

export const LONG_TEXT = 200;

export function differences(before: object, after: object, fields: string[]): Values {
  const values: Values = {};
  for (const name of fields) {
    const from = (Reflect.get(before, name) as unknown) ?? null;
    const to = (Reflect.get(after, name) as unknown) ?? null;
    if (from !== to && (from === null || !isDeepStrictEqual(from, to))) values[name] = { from, to };
  }
  return values;
}

/** Adds a save to the last change if it goes on with the same typing. */
async function fold(work: Work, { recordId, values, action, name, formerName }: NewChange): Promise<boolean> {
  const ofRecord = eq(changes.recordId, recordId as string);
  const [last] = await work.db.select().from(changes).where(ofRecord).orderBy(desc(changes.sequence)).limit(1);
  if (last?.action !== action || last.isUndone || last.call !== work.origin.call) return false;
  const typed = Object.entries(values);
  if (!typed.every(([field, { to }]) => typeof to === 'string' && field in last.values)) return false;
  const texts = typed.map(([, { from, to }]): [string, string] => [String(from), String(to)]);
  if (!continuesTyping(work, { ...last, authorId: last.userId }, texts)) return false;
  const longer = Object.fromEntries(typed.map(([field, { to }]) => [field, { from: last.values[field]?.from, to }]));
  await work.db
    .update(changes)
    .set({ name, formerName: last.formerName ?? formerName, values: { ...last.values, ...longer } })
    .where(eq(changes.id, last.id));
  return true;
}

export async function keepChanges(work: Work, made: NewChange[]): Promise<void> {
  const { actor, origin, now } = work;
  const [first, second] = made;
  if (!first || (origin.isTyping && !second && first.recordId && (await fold(work, first)))) return;
  const { batchId, through, call } = origin;
  const shared = { createdAt: now, userId: userIdOf(actor), byToken: Boolean(actor.tokenAccess), batchId };
  const rows = made.map((change) => ({ ...shared, through, call, ...change }));
  await insertRows(work.db, changes, rows);
  for (const row of rows) origin.samples.set([row.action, ...Object.keys(row.values), ...row.secrets].join(), row);
}

const nameOf = (row?: Row): string =>
  [row?.name, row?.title, row?.label].find((name) => typeof name === 'string') ?? '';

function isWorthNoting(value: unknown): boolean {
  const text = JSON.stringify(value);
  return !['""', '[]', '{}', 'false'].includes(text) && text.length <= LONG_TEXT;
}

/** Keeps the old and new values of the columns that some view shows. */
export function historyKeeper(
  declaration: AnyDeclaration,
): (work: Work, action: string, writes: Write[]) => Promise<void> {
  const { name: noun, scope, views, secrets = [], bookkeeping = [], deleters } = declaration;
  const widest = views.at(-1)?.shape ?? {};
  const unnoted = ['id', 'version', ...secrets, ...bookkeeping];
  const stored = Object.keys(getTableColumns(scope.table)).filter((column) => !unnoted.includes(column));
  const shown = stored.filter(
    (column) => column !== 'createdAt' && (column in widest || column.replace(/Id$/, '') in widest),
  );

  function changeOf(action: string, { entryId, before, after, beside }: Write): NewChange[] {
    const row = (after ?? before) as Row;
    // A record that can be deleted outright can be brought back, and needs every column for that.
    const all = Object.entries(differences(before ?? {}, after ?? {}, !after && deleters ? stored : shown));
    const values = { ...Object.fromEntries(before ? all : all.filter(([, { to }]) => isWorthNoting(to))), ...beside };
    const changedSecrets = after ? Object.keys(differences(before ?? {}, after, secrets)) : [];
    if (before && after && Object.keys(values).length + changedSecrets.length === 0) return [];
    const owner = ['customer', 'vendor'].includes(noun) ? row.id : (row.customerId ?? row.vendorId);
    return [
      {
        ...{ id: entryId, action, recordId: row.id, ownerId: owner as string | undefined, name: nameOf(row) },
        effect: !before ? 'created' : after ? 'changed' : 'deleted',
        formerName: nameOf(before) && nameOf(before) !== nameOf(after) ? nameOf(before) : null,
        currency: row.currency as string | undefined,
        values,
        secrets: changedSecrets,
      },
    ];
  }

  return async (work, action, writes) => {
    if (declaration.keepsHistory === false) return;
    const made = writes.flatMap((write) => changeOf(action, write));
    await inBatches(made, (batch) => keepChanges(work, batch));
  };
}

/** Erases every old and new value of a customer or vendor. Call it after the last write to their records. */
export async function eraseHistory({ db }: Work, companyId: string): Promise<void> {
  await db.delete(changes).where(eq(changes.ownerId, companyId));
}

export async function handOverHistory({ db }: Work, fromCompanyId: string, toCompanyId: string): Promise<void> {
  await db.update(changes).set({ ownerId: toCompanyId }).where(eq(changes.ownerId, fromCompanyId));
}
