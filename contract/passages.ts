import { diffArrays } from 'diff';

export interface Span {
  start: number;
  end: number;
}

/** A stretch of a field's plain text as it read when someone pointed at it. */
export interface Passage extends Span {
  basis: string;
}

export interface Piece {
  kind: 'same' | 'added' | 'removed';
  text: string;
}

// Past this, two texts have too little in common for a word diff to be worth its time.
const MOST_EDITS = 1500;
// A text that repeats itself can use up the time with fewer.
const MOST_MS = 1000;
const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}_]+|\s+|[^]/gu) ?? [];

export function diffWords(before: string, after: string): Piece[] {
  const changes = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MOST_EDITS, timeout: MOST_MS });
  const pieces: Piece[] = changes?.map(({ added, removed, value }) => ({
    kind: added ? 'added' : removed ? 'removed' : 'same',
    text: value.join(''),
  })) ?? [
    { kind: 'removed', text: before },
    { kind: 'added', text: after },
  ];
  return pieces.filter(({ text }) => text);
}

/** What is left of the passage's words, with whatever took the place of the others. */
function followEdits({ basis, start, end }: Passage, text: string): Span | undefined {
  let [from, to] = [0, 0];
  let span: Span | undefined;
  let isReplacing = false;
  for (const { kind, text: piece } of diffWords(basis, text)) {
    const [first, last] = [Math.max(start - from, 0), Math.min(end - from, piece.length)];
    if (kind === 'same' && first < last && piece.slice(first, last).trim())
      span = { start: span?.start ?? to + first, end: to + last };
    if (kind === 'added' && isReplacing) span = { start: span?.start ?? to, end: to + piece.length };
    isReplacing = kind === 'removed' && first === 0 && last === piece.length;
    if (kind !== 'added') from += piece.length;
    if (kind !== 'removed') to += piece.length;
  }
  return span;
}

/** Where a passage is in today's text, also when it was reworded or moved. Nothing if it was deleted. */
export function locatePassage(passage: Passage, text: string): Span | undefined {
  const { basis, start, end } = passage;
  if (basis === text) return { start, end };
  const quote = basis.slice(start, end);
  const at = text.indexOf(quote);
  const isUnique = (within: string): boolean => within.indexOf(quote) === within.lastIndexOf(quote);
  if (at >= 0 && isUnique(text) && isUnique(basis)) return { start: at, end: at + quote.length };
  return followEdits(passage, text);
}
