import { TAB, type Line } from './line';
import { FOOTNOTE, matchAt } from './source';

/** What begins a block that holds other blocks. */
export type Opening = { start: number } & (
  | { type: 'blockquote' }
  | { type: 'footnoteDefinition'; label: string }
  | {
      type: 'listItem';
      marker: string;
      number: number | null;
      /** The indent of the item's further lines. */
      width: number;
      /** The blank lines so far, while it holds nothing else. */
      blanks: number;
    }
);

const ITEM = /(?:[-*+]|(\d{1,9})[.)])(?![^ \t\r\n])/y;

export function isRule({ source, first, end }: Line): boolean {
  const sign = source[first];
  if (sign !== '-' && sign !== '*' && sign !== '_') return false;
  let count = 0;
  for (let at = first; at < end; at += 1) {
    if (source[at] === sign) count += 1;
    else if (source[at] !== ' ' && source[at] !== '\t') return false;
  }
  return count >= 3;
}

function openItem(line: Line, isInterrupting: boolean): Opening | undefined {
  const { first: start, indent } = line;
  const [typed, digits] = matchAt(ITEM, line.source, start) ?? [];
  if (!typed || isRule(line)) return undefined;
  const after = line.copy();
  after.skipSigns(typed.length);
  if (isInterrupting && (after.isBlank || (digits ?? '1') !== '1')) return undefined;
  const gap = after.isBlank || after.indent > TAB ? 1 : after.indent;
  line.skipSigns(typed.length);
  line.skipIndent(gap);
  return {
    type: 'listItem',
    start,
    marker: typed.slice(-1),
    number: digits ? Number(digits) : null,
    width: indent + typed.length + gap,
    blanks: Number(line.isBlank),
  };
}

function passQuote(line: Line): boolean {
  if (line.indent >= TAB || line.source[line.first] !== '>') return false;
  line.skipSigns(1);
  line.skipIndent(1);
  return true;
}

/** Reads one opening, and moves past it. Only a list that starts at 1 and holds something can interrupt a paragraph. */
export function open(line: Line, isInterrupting: boolean): Opening | undefined {
  const { source, first: start } = line;
  if (line.indent >= TAB || line.isBlank) return undefined;
  if (passQuote(line)) return { type: 'blockquote', start };
  const [typed, label] = (source[start] === '[' && matchAt(FOOTNOTE, source, start)) || [];
  if (!typed || !label || source[start + typed.length] !== ':') return openItem(line, isInterrupting);
  line.skipSigns(typed.length + 1);
  line.skipSigns(0);
  return { type: 'footnoteDefinition', start, label };
}

/** Whether a line still belongs to a container. If so, this moves past what says so. */
export function continues(opening: Opening, line: Line): boolean {
  if (opening.type === 'blockquote') return passQuote(line);
  if (opening.type === 'footnoteDefinition') {
    if (line.isBlank) return true;
    if (line.indent < TAB) return false;
    line.skipIndent(TAB);
    return true;
  }
  if (!line.isBlank && (opening.blanks > 1 || line.indent < opening.width)) return false;
  opening.blanks = line.isBlank && opening.blanks > 0 ? opening.blanks + 1 : 0;
  line.skipIndent(opening.width);
  return true;
}
