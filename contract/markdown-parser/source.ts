import type { Nodes } from 'mdast';

export type Position = NonNullable<Nodes['position']>;

/** Offsets alone: nothing reads a line's or a column's number. */
export const positionOf = (start: number, end: number): Position =>
  ({ start: { offset: start }, end: { offset: end } }) as Position;

/** Quotations, lists and marks nest no deeper, so that any walk of a tree may recurse. */
export const DEEPEST = 20;

export const isSpace = (sign: string | undefined): boolean => sign === ' ' || sign === '\t';

/** Where the spaces and tabs before `end` begin. An expression that ends in `\s+$` would take quadratic time. */
export function beforeSpaces(text: string, start: number, end: number): number {
  let at = end;
  while (at > start && isSpace(text[at - 1])) at -= 1;
  return at;
}

export function matchAt(sticky: RegExp, text: string, at: number): RegExpExecArray | null {
  sticky.lastIndex = at;
  return sticky.exec(text);
}

/** The end of what a sticky expression matches here, or the same place. */
export function skip(sticky: RegExp, text: string, at: number): number {
  sticky.lastIndex = at;
  return sticky.test(text) ? sticky.lastIndex : at;
}

export const FOOTNOTE = /\[\^((?:\\[[\]\\]|\\(?![[\]\\])|[^[\]\\ \t\r\n]){1,999})\]/y;

export const footnoteIdOf = (label: string): string => label.toLowerCase().toUpperCase().toLowerCase();

/** A part of one line. `next` is where the following line begins. */
export interface Stretch {
  start: number;
  end: number;
  next: number;
}

/** The words of a block, without the signs that its lists and quotations put before each line. */
export class Content {
  readonly text: string;
  private readonly starts: number[] = [];
  private readonly offsets: number[] = [];

  constructor(source: string, lines: Stretch[]) {
    let text = '';
    for (const [index, { start, end, next }] of lines.entries()) {
      if (start !== lines[index - 1]?.next) {
        this.starts.push(text.length);
        this.offsets.push(start);
      }
      text += source.slice(start, index === lines.length - 1 ? end : next);
    }
    this.text = text;
  }

  private offsetOf(at: number): number {
    let [low, high] = [0, this.starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.starts[middle] as number) <= at) low = middle;
      else high = middle - 1;
    }
    return (this.offsets[low] as number) + at - (this.starts[low] as number);
  }

  positionOf(start: number, end: number): Position {
    return positionOf(this.offsetOf(start), this.offsetOf(end - 1) + 1);
  }
}
