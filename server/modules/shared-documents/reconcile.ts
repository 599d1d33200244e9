import { isDeepStrictEqual } from 'node:util';
import { eq, inArray } from 'drizzle-orm';
import * as Y from 'yjs';
import type { Problems } from '@contract/shared-documents';
import { loadActor } from '../../access/actors';
import type { Actor } from '../../platform/actor';
import { systemContext, workIn, type Runtime, type Work } from '../../platform/context';
import { inBatches, lockName, withSavepoint } from '../../platform/database/sql';
import { ApiError } from '../../platform/errors';
import { originOf } from '../../platform/origin';
import { RECORDED } from '../../platform/signals';
import { sharedDocuments, sharedUpdates, type FieldState, type SharedUpdateRow } from '../../schema/shared-documents';
import { Draft } from './draft';
import { changedOutside, fieldsOf, hashOf, problemsIn, storable } from './fields';
import type { DocumentRef, RecordFields } from './kind';
import { announce, fromBase64, toBase64 } from './news';

export interface Reconciled {
  state: Buffer;
  problems: Problems;
  parts: string[];
}

export interface ReconcileOptions {
  /** Leaves the typing to wait, unless the record has been written from outside. */
  onlyFollow?: boolean;
  /** Someone who may write, as whom refused fields are tried again. */
  retryAs?: Actor;
}

/** Holds back only the fields that a refusal names, so that the others are still saved. */
async function writeFields(
  work: Work,
  ref: DocumentRef,
  changes: Record<string, unknown>,
  byModel: boolean,
): Promise<Problems> {
  const { kind, id } = ref;
  const fields = Object.keys(changes);
  if (fields.length === 0) return {};
  try {
    await withSavepoint(work.db, () => kind.write(work, id, changes, byModel));
    return {};
  } catch (error) {
    if (!(error instanceof ApiError) || error.status >= 500) throw error;
    const named = Object.entries((error.extra.fields ?? {}) as Problems)
      .map(([name, problem]) => [kind.fieldOf?.(name) ?? name, problem] as const)
      .filter(([field]) => fields.includes(field));
    if (named.length === 0 && fields.length === 1) return { [fields[0] as string]: error.message };
    const problems: Problems = Object.fromEntries(named);
    const others = Object.entries(changes).filter(([field]) => !(field in problems));
    for (const part of named.length > 0 ? [others] : others.map((entry) => [entry]))
      Object.assign(problems, await writeFields(work, ref, Object.fromEntries(part), byModel));
    return problems;
  }
}

/** Each author's updates are saved as theirs, so that the history names who wrote what. */
function byAuthor(waiting: SharedUpdateRow[]): SharedUpdateRow[][] {
  const runs = new Map<string, SharedUpdateRow[]>();
  for (const row of waiting) {
    const key = `${row.authorId} ${row.byModel}`;
    (runs.get(key) ?? runs.set(key, []).get(key))?.push(row);
  }
  return [...runs.values()];
}

const suggestionsOf = (fields: Record<string, FieldState>): unknown[] =>
  Object.values(fields).flatMap(({ suggestions = [] }) =>
    suggestions.map(({ id, added, removed }) => [id, added, removed]),
  );

async function saveTyping(
  work: Work,
  ref: DocumentRef,
  draft: Draft,
  { record, waiting, retryAs }: { record: RecordFields; waiting: SharedUpdateRow[]; retryAs?: Actor },
): Promise<void> {
  const contents = (rows: SharedUpdateRow[]): Buffer[] => rows.map(({ content }) => fromBase64(content));
  const meant = Y.mergeDeleteSets(contents(waiting).map((update) => Y.decodeUpdate(update).ds));
  const maySuggest =
    suggestionsOf(draft.fields).length > 0 || contents(waiting).some((update) => update.includes('insertion'));

  const written = new Set<string>();

  async function saveAs(actor: Actor, byModel: boolean): Promise<void> {
    const changes = draft.takeChanges(record);
    if (Object.keys(changes).length === 0) return;
    const origin = originOf(actor, { isTyping: !byModel });
    const problems = await writeFields(workIn(work.runtime, work.db, actor, null, origin), ref, changes, byModel);
    for (const [field, value] of Object.entries(changes)) {
      Object.assign(
        draft.fields[field] ?? {},
        { problem: problems[field] },
        !problems[field] && { hash: hashOf(value) },
      );
      written.add(field);
    }
  }

  for (const run of byAuthor(waiting)) {
    const { authorId, byModel } = run[0] as SharedUpdateRow;
    draft.merge(contents(run), meant, maySuggest);
    await saveAs(await loadActor(work, authorId), byModel);
  }
  if (retryAs && waiting.length === 0) await saveAs(retryAs, false);
  if (written.size === 0) return;
  // The record may have tidied a value. The document keeps it as typed, or a space just typed would vanish.
  const saved = fieldsOf(await ref.kind.lock(work, ref.id));
  for (const field of written) Object.assign(draft.fields[field] ?? {}, { hash: hashOf(saved[field]) });
}

/**
 * Makes a document and its record agree, in one transaction: a write from outside goes into the document, what was
 * typed goes into the record, and the waiting updates are folded into the stored state. No process keeps a document
 * in memory, so any of them can do this, and any can die.
 */
export async function reconcile(
  runtime: Runtime,
  ref: DocumentRef,
  { onlyFollow, retryAs }: ReconcileOptions = {},
): Promise<Reconciled> {
  const { name, kind, id } = ref;
  return (await systemContext(runtime)).transact(async (work) => {
    const { db } = work;
    await lockName(db, `shared-document:${name}`);
    const record = await kind.lock(work, id);
    const [row] = await db.select().from(sharedDocuments).where(eq(sharedDocuments.name, name));
    const [before, parts] = [row?.fields ?? {}, record.parts ?? []];
    const outside = changedOutside(record, before);
    const waiting =
      onlyFollow && outside.length === 0
        ? []
        : await db.select().from(sharedUpdates).where(eq(sharedUpdates.document, name)).orderBy(sharedUpdates.sequence);
    const isRetry = retryAs !== undefined && Object.keys(problemsIn(before)).length > 0;
    if (row && outside.length + waiting.length === 0 && !isRetry)
      return { state: fromBase64(row.state), problems: problemsIn(before), parts };

    const draft = new Draft(row && fromBase64(row.state), structuredClone(before));
    for (const field of outside) draft.follow(record, field);
    await saveTyping(work, ref, draft, { record, waiting, retryAs });

    const set = { state: toBase64(Y.encodeStateAsUpdate(draft.doc)), fields: storable(draft.fields) };
    await db
      .insert(sharedDocuments)
      .values({ ...set, name, recordId: id, customerId: record.customerId })
      .onConflictDoUpdate({ target: sharedDocuments.name, set });
    await inBatches(
      waiting.map(({ sequence }) => sequence),
      (done) => db.delete(sharedUpdates).where(inArray(sharedUpdates.sequence, done)),
    );

    const [update, problems] = [draft.ownUpdate(), problemsIn(set.fields)];
    if (row && (update || !isDeepStrictEqual(problems, problemsIn(before))))
      await announce(runtime, db, { name, problems, update: update && toBase64(update) });
    // A suggestion changes no record, but the pages that list it must follow.
    if (!isDeepStrictEqual([suggestionsOf(set.fields), problems], [suggestionsOf(before), problemsIn(before)]))
      await runtime.signals.send(db, RECORDED, { action: `${kind.noun}.suggested`, id });
    return { state: fromBase64(set.state), problems, parts };
  });
}
