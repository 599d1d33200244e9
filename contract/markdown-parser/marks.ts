import type { PhrasingContent, Text } from 'mdast';
import { DEEPEST, type Content } from './source';

/** A finished node, some text, or a run of `*`, `_` or `~` that is text unless it finds its partner. */
export interface Piece {
  start: number;
  end: number;
  holds: PhrasingContent | string | Run;
  /** How deep marks nest in it. */
  depth: number;
}

interface Run {
  type: 'run';
  sign: string;
  opens: boolean;
  closes: boolean;
}
type RunPiece = Piece & { holds: Run };

export class NestedTooDeep extends Error {}

const isRun = (piece: Piece): piece is RunPiece => typeof piece.holds === 'object' && piece.holds.type === 'run';
const sizeOf = ({ start, end }: Piece): number => end - start;

function kindOf(sign: string | undefined): 'space' | 'punctuation' | 'letter' {
  if (sign === undefined || /\s/.test(sign)) return 'space';
  return /[\p{P}\p{S}]/u.test(sign) ? 'punctuation' : 'letter';
}

/** What stands on either side of a run says whether it can open or close a mark. */
export function runOf(text: string, start: number, end: number): Run {
  const sign = text.charAt(start);
  const [before, after] = [kindOf(text[start - 1]), kindOf(text[end])];
  const opens = after === 'letter' || (after === 'punctuation' && before !== 'letter') || text[end] === '~';
  const closes =
    before === 'letter' ||
    (before === 'punctuation' && after !== 'letter') ||
    (text[start - 1] === '~' && sign !== '~');
  if (sign !== '_') return { type: 'run', sign, opens, closes };
  return {
    type: 'run',
    sign,
    opens: opens && (before !== 'letter' || !closes),
    closes: closes && (after !== 'letter' || !opens),
  };
}

function fits(opener: RunPiece, closer: RunPiece): boolean {
  if (opener.holds.sign !== closer.holds.sign) return false;
  const isTwoSided = opener.holds.closes || closer.holds.opens;
  return !isTwoSided || sizeOf(closer) % 3 === 0 || (sizeOf(opener) + sizeOf(closer)) % 3 !== 0;
}

function marked(opener: RunPiece, inside: Piece[], closer: RunPiece, content: Content): Piece {
  const size = Math.min(2, sizeOf(opener), sizeOf(closer));
  const type = closer.holds.sign === '~' ? 'delete' : size === 2 ? 'strong' : 'emphasis';
  const [start, end] = [(opener.end -= size), (closer.start += size)];
  const pieces = pairMarks(inside, content);
  const depth = pieces.reduce((deepest, piece) => Math.max(deepest, piece.depth), 0) + 1;
  if (depth > DEEPEST) throw new NestedTooDeep();
  const holds: PhrasingContent = { type, children: nodesOf(pieces, content), position: content.positionOf(start, end) };
  return { start, end, holds, depth };
}

function pair(pieces: Piece[], content: Content, isStriking: boolean): Piece[] {
  const isWanted = (piece: Piece): piece is RunPiece => isRun(piece) && (piece.holds.sign === '~') === isStriking;
  if (!pieces.some(isWanted)) return pieces;
  const result: Piece[] = [];
  const openers: { piece: RunPiece; index: number }[] = [];
  // For each kind of closer, the openers that are known not to fit. This is what keeps the search linear.
  const tried = new Array<number>(12).fill(0);
  for (const piece of pieces) {
    while (isWanted(piece) && piece.holds.closes && sizeOf(piece) > 0) {
      const kind = (piece.holds.sign === '_' ? 6 : 0) + (piece.holds.opens ? 3 : 0) + (sizeOf(piece) % 3);
      const floor = tried[kind] as number;
      let at = openers.length - 1;
      while (at >= floor && !fits(openers[at]?.piece as RunPiece, piece)) at -= 1;
      const opener = at >= floor && openers[at];
      if (!opener) {
        tried[kind] = openers.length;
        break;
      }
      const mark = marked(opener.piece, result.splice(opener.index + 1), piece, content);
      const isUsedUp = sizeOf(opener.piece) === 0;
      if (isUsedUp) result.pop();
      result.push(mark);
      openers.length = isUsedUp ? at : at + 1;
      for (let each = 0; each < tried.length; each += 1) tried[each] = Math.min(tried[each] as number, at);
    }
    if (sizeOf(piece) === 0) continue;
    if (isWanted(piece) && piece.holds.opens) openers.push({ piece, index: result.length });
    result.push(piece);
  }
  return result;
}

/** Where striking and emphasis overlap, the kind that is paired first wins. */
export const pairMarks = (pieces: Piece[], content: Content, strikesFirst = true): Piece[] =>
  pair(pair(pieces, content, strikesFirst), content, !strikesFirst);

/** Joins text, and the runs that found no partner. */
export function nodesOf(pieces: Piece[], content: Content): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  let text: Text | undefined;
  let from = 0;
  for (const [index, { start, end, holds }] of pieces.entries()) {
    if (typeof holds === 'object' && holds.type !== 'run') {
      nodes.push(holds);
      continue;
    }
    if (!text) {
      nodes.push((text = { type: 'text', value: '', position: undefined }));
      from = start;
    }
    text.value += typeof holds === 'string' ? holds : content.text.slice(start, end);
    const next = pieces[index + 1];
    if (next && (typeof next.holds === 'string' || isRun(next))) continue;
    text.position = content.positionOf(from, end);
    text = undefined;
  }
  return nodes;
}
