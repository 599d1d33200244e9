import * as Y from 'yjs';
import { valuesIn } from '@contract/shared-documents';
import type { Unsent } from './outbox';

// What Yjs does not settle by itself when a tab comes back and is given the server's `state`.

export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The values that were set here meanwhile, and those of other people that they replace unseen. */
export function valuesOver(
  state: Uint8Array,
  unsent: Unsent[],
): { values: Map<string, unknown>; replaced: Record<string, unknown> } {
  const changes = unsent.flatMap(({ values }) => Object.entries(values));
  const values = new Map(changes.map(([field, { to }]) => [field, to]));
  const replaced: Record<string, unknown> = {};
  if (values.size === 0) return { values, replaced };
  const stored = new Y.Doc();
  Y.applyUpdate(stored, state);
  for (const field of values.keys()) {
    const theirs = valuesIn(stored).get(field);
    const isKnown = changes.some(([each, { from, to }]) => each === field && (same(from, theirs) || same(to, theirs)));
    if (!isKnown) replaced[field] = theirs;
  }
  return { values, replaced };
}

/** After a backup is restored, a tab holds text that the server has not. What is typed into it would lead nowhere. */
export function forgottenIn(doc: Y.Doc, held: Uint8Array, state: Uint8Array, unsent: Unsent[]): Uint8Array | undefined {
  const coming = Y.encodeStateVectorFromUpdate(Y.mergeUpdates([state, ...unsent.map(({ update }) => update)]));
  const clocks = Y.decodeStateVector(coming);
  const isAhead = [...Y.decodeStateVector(held)].some(([client, clock]) => clock > (clocks.get(client) ?? 0));
  return isAhead ? Y.encodeStateAsUpdate(doc, coming) : undefined;
}
