import { setImmediate } from 'node:timers/promises';
import type { FindHosts } from './hosts';
import { MASK, type Found } from './masks';
import { findSecrets } from './secrets';
import type { Terms } from './terms';

const ESCAPE = /\\(?=[_*[\]<>&~#@.:!`|-])/g;
const LOOKALIKE = new RegExp(`${MASK.source}|</?(?:material|request|conversation)>`, 'gi');
/** A secret shorter than this, such as the 1 in `pin=1`, is masked only where it stands as one. */
const SHORTEST_REPEATED = 4;

/** Markdown writes `a_b` as `a\_b`, which must not hide a secret. */
export const unescaped = (text: string): string => text.replace(ESCAPE, '');

/** Runs `find` on the text without its escapes, and gives the places in the text itself. */
function pastEscapes(text: string, find: (plain: string) => Found[]): Found[] {
  const escapes = new Set([...text.matchAll(ESCAPE)].map(({ index }) => index));
  if (escapes.size === 0) return find(text);
  const starts: number[] = [];
  for (let at = 0; at <= text.length; at += escapes.has(at) ? 2 : 1) starts.push(at);
  return find(unescaped(text)).map(({ kind, start, end }) => ({
    kind,
    start: starts[start] ?? 0,
    end: starts[end] ?? 0,
  }));
}

/** What is recognized anywhere in `texts` joins `terms`, so that it is masked also where nothing gives it away. */
export async function createFinder(
  texts: string[],
  terms: Terms,
  findHosts: FindHosts,
): Promise<(text: string) => Found[]> {
  for (const [index, text] of texts.entries()) {
    const plain = unescaped(text);
    for (const { kind, start, end } of [...findSecrets(plain), ...findHosts(plain)])
      if (end - start >= SHORTEST_REPEATED) terms.add(plain.slice(start, end), kind);
    if (index % 50 === 49) await setImmediate();
  }
  return (text) =>
    pastEscapes(text, (plain) => [
      ...findSecrets(plain),
      ...findHosts(plain),
      ...terms.find(plain),
      ...[...plain.matchAll(LOOKALIKE)].map(({ 0: { length }, index }): Found => ({
        kind: 'TEXT',
        start: index,
        end: index + length,
      })),
    ]);
}
