import { diffArrays } from 'diff';
import { diffWords, type Piece } from '@contract/passages';

/** A sentence, a line or a code block, as it is and as suggested. */
export interface Stretch {
  before: string;
  after: string;
}

const AFTER_SENTENCE = /(?<=[^\d\s][.!?] |\n)(?=[^\n])/;
const ENDS_SENTENCE = /(?:[^\d\s][.!?] |\n)$/;
const LEAST_KEPT = 0.4;

/** Cutting within a code block or emphasis would let half of its signs be accepted. */
const isClosed = (text: string): boolean => !/```|\*\*/.test(text.replace(/(?<!`)(`+)[^`][^]*?\1|\*\*[^]*?\*\*/g, ''));

function wordPieces(before: string, after: string): Piece[] {
  const [old, next] = [before.split(/(\n{2,})/), after.split(/(\n{2,})/)];
  // Paragraph by paragraph, a long text stays within what a word diff can do.
  return old.length === next.length
    ? old.flatMap((text, at) => diffWords(text, next[at] ?? ''))
    : diffWords(before, after);
}

/** Joined, the `before`s give the first text and the `after`s the second. Any mix of them reads as whole sentences. */
export function stretchesOf(before: string, after: string): Stretch[] {
  const stretches: Stretch[] = [];
  let open = { before: '', after: '' };
  function close(): void {
    const last = stretches.at(-1);
    if (last && last.before === last.after && open.before === open.after) last.after = last.before += open.before;
    else if (open.before || open.after) stretches.push(open);
    open = { before: '', after: '' };
  }
  for (const { kind, text } of wordPieces(before, after)) {
    for (const chunk of kind === 'same' ? text.split(AFTER_SENTENCE) : [text]) {
      const sides = [open.before, open.after];
      if (chunk.trim() && sides.every((side) => ENDS_SENTENCE.test(side.slice(-3)) && isClosed(side))) close();
      if (kind !== 'added') open.before += chunk;
      if (kind !== 'removed') open.after += chunk;
    }
  }
  close();
  return stretches;
}

/** A diff of whole words, for reading. A stretch that keeps little is shown as old and new. */
export function readablePieces({ before, after }: Stretch): Piece[] {
  const wordsOf = (text: string): string[] => text.trimEnd().match(/\s*\S+/g) ?? [];
  const pieces = (diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: 1000 }) ?? []).map(
    ({ added, removed, value }): Piece => ({
      kind: added ? 'added' : removed ? 'removed' : 'same',
      text: value.join(''),
    }),
  );
  const kept = pieces.reduce((sum, { kind, text }) => sum + (kind === 'same' ? text.length : 0), 0);
  if (kept > LEAST_KEPT * Math.min(before.length, after.length)) return pieces;
  const whole: Piece[] = [
    { kind: 'removed', text: before.trim() && `${before.trim()}\n` },
    { kind: 'added', text: after.trim() },
  ];
  return whole.filter(({ text }) => text);
}
