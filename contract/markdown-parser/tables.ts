import type { AlignType } from 'mdast';
import { beforeSpaces, isSpace, type Stretch } from './source';

export interface Cell {
  /** With its pipes. */
  start: number;
  end: number;
  words: Stretch;
}

/** The cells of a row that begins with a sign. A row keeps every cell, also those that the head has no column for. */
export function cellsOf(source: string, { start, end }: Stretch): Cell[] {
  const cells: Cell[] = [];
  const last = beforeSpaces(source, start, end);
  let from = start;
  do {
    let first = source[from] === '|' ? from + 1 : from;
    while (first < last && isSpace(source[first])) first += 1;
    let pipe = first;
    while (pipe < last && source[pipe] !== '|') pipe += source[pipe] === '\\' && pipe + 1 < last ? 2 : 1;
    const words = { start: first, end: beforeSpaces(source, first, pipe), next: pipe };
    cells.push({ start: from, end: pipe + 1 >= last ? end : pipe, words });
    from = pipe;
  } while (from + 1 < last);
  return cells;
}

/** How the line under a table's head aligns each column, if it is such a line. */
export function alignmentsOf(source: string, line: Stretch): AlignType[] | undefined {
  const typed = source.slice(line.start, line.end);
  if (!/^[-:| \t]+$/.test(typed) || !/[:|]/.test(typed)) return undefined;
  const rules = cellsOf(source, line).map(({ words }) => source.slice(words.start, words.end));
  if (!rules.every((rule) => /^:?-+:?$/.test(rule))) return undefined;
  return rules.map((rule) => {
    if (rule.startsWith(':')) return rule.endsWith(':') ? 'center' : 'left';
    return rule.endsWith(':') ? 'right' : null;
  });
}
