import { plainValue, type Cell } from './tasks';

/** A spreadsheet program would run a cell that starts so. An apostrophe before it makes it text. */
const FORMULA_START = /^'*(\s*[=+\-@＝＋－＠]|[\t\r])/;

function csvCell(cell: string | number | null): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = FORMULA_START.test(cell) ? `'${cell}` : cell;
  // Semicolons and tabs part cells too, where the reader's program is set that way.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const csvLine = (cells: Cell[]): string => `${cells.map(plainValue).map(csvCell).join(',')}\r\n`;

/** Takes off the apostrophe that an export put on. */
export const unguarded = (text: string): string =>
  text.startsWith("'") && FORMULA_START.test(text) ? text.slice(1) : text;
