import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import { storable } from '@contract/text';
import { UnreadableFile } from '../unreadable';
import { readDelimited } from './delimited';
import { headerKey } from './headers';
import type { Sheet, SheetRow, Workbook } from './tasks';
import { MOST_COLUMNS, readXlsx } from './xlsx';

const ROWS_ABOVE_HEADER = 30;
/** In characters. An empty cell has to be sent to the main process too. */
const LEAST_CELL_COST = 8;
const LOOKS_LIKE_DATA = /\w@\w|^[\w.-]+\.[a-z]{2,}$|\d[./-]\d+[./-]\d|:\/\//i;

export interface Table extends Omit<Sheet, 'rows'> {
  /** Those below the header that hold anything, afresh on each call. */
  rows(): AsyncGenerator<SheetRow>;
}

export interface TableOptions {
  /** The headers to look for, which tell the header from a title above it. */
  known: string[];
  /** Set once a person has said whether the file has one. */
  hasHeader?: boolean;
}

const filled = ({ cells }: SheetRow): number => cells.filter(Boolean).length;

/** What someone has added below the rows. In a list of companies it could be a name. */
export const isFooter = ({ cells }: SheetRow): boolean =>
  /^(?:(?:grand |sub)?totals?|sum(?:me)?|exported|generated|source|notes?|end of)\b/i.test(cells.find(Boolean) ?? '') &&
  cells.filter((cell) => /\p{L}/u.test(cell)).length === 1;

/** Round a table that was copied from a chat. */
const isFence = (row: SheetRow): boolean => filled(row) === 1 && /^```\w*$/.test(row.cells[0] ?? '');

const tidied = ({ number, cells }: SheetRow): SheetRow => ({
  number,
  cells: Array.from(cells, (cell = '') => cell && storable(cell).normalize().trim()),
});

/** The row near the top with the most known headers or, with none, the first that is about full. */
function likeliestHeader(top: SheetRow[], known: Set<string>): SheetRow & { recognized: number } {
  const keyOf = (cell: string): string => (cell.length > 100 ? '' : headerKey(cell));
  const scores = top.map(({ cells }) => new Set(cells.map(keyOf).filter((key) => known.has(key))).size);
  const recognized = Math.max(0, ...scores);
  const widest = Math.max(0, ...top.map(filled));
  // A title such as "Customer" can be a known header too, but it stands alone in its row.
  const best = top.filter((_row, index) => scores[index] === recognized);
  return { ...(best.find((row) => filled(row) > widest / 2) ?? best[0] ?? { number: 0, cells: [] }), recognized };
}

async function tableOf(
  name: string,
  source: () => AsyncIterable<SheetRow> | Iterable<SheetRow>,
  known: Set<string>,
  stated: boolean | undefined,
): Promise<Table> {
  async function* all(): AsyncGenerator<SheetRow> {
    for await (const row of source()) {
      const tidy = tidied(row);
      if (filled(tidy) && !isFence(tidy)) yield tidy;
    }
  }
  const top: SheetRow[] = [];
  for await (const row of all()) if (top.push(row) >= ROWS_ABOVE_HEADER) break;
  const { number, cells, recognized } = likeliestHeader(top, known);
  if (cells.length > MOST_COLUMNS) throw new UnreadableFile(t('This file has columns beyond ZZ.'));
  // A plain list must not lose its first row.
  const isList =
    top.every((row) => filled(row) === 1) || cells.some((cell) => LOOKS_LIKE_DATA.test(cell.slice(0, 200)));
  const hasHeader = stated ?? (recognized > 0 || !isList);
  const width = Math.max(0, ...top.map((row) => Math.min(row.cells.length, MOST_COLUMNS)));
  return {
    ...{ name, recognized, hasHeader, header: hasHeader ? cells : Array<string>(width).fill('') },
    async *rows() {
      for await (const row of all()) {
        const isHeader = row.number <= number || cells.every((cell, index) => cell === (row.cells[index] ?? ''));
        if (hasHeader ? !isHeader : row.number >= number) yield row;
      }
    },
  };
}

/** The one reader of tables: CSV and XLSX as people save them, in any usual encoding and delimiter, with titles and empty rows. */
export async function openTables(bytes: Buffer, { known: headers, hasHeader }: TableOptions): Promise<Table[]> {
  const known = new Set(headers.map(headerKey));
  const signature = bytes.toString('hex', 0, 4);
  if (signature === 'd0cf11e0')
    throw new UnreadableFile(
      t('This is an old Excel file, or one with a password. Save it as XLSX or CSV, with no password.'),
    );
  if (signature !== '504b0304') {
    // The delimiter that shows the most known headers, and then the most columns.
    const fitOf = (top: SheetRow[]): number => {
      const { recognized, cells } = likeliestHeader(top.map(tidied).filter(filled), known);
      return recognized * 1000 + cells.length;
    };
    return [await tableOf('', readDelimited(bytes, fitOf), known, hasHeader)];
  }
  let sheets: ReturnType<typeof readXlsx>;
  try {
    sheets = readXlsx(bytes);
  } catch (error) {
    if (error instanceof UnreadableFile) throw error;
    throw new UnreadableFile(t('This file is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV.'));
  }
  return Promise.all(sheets.map(({ name, rows }) => tableOf(name, () => rows, known, hasHeader)));
}

/** Whole, for an import that previews each row. */
export async function readWorkbook(bytes: Buffer, known: string[], hasHeader?: boolean): Promise<Workbook> {
  try {
    const sheets: Sheet[] = [];
    // One long string can stand in every cell of a workbook.
    let characters = 0;
    for (const table of await openTables(bytes, { known, hasHeader })) {
      const rows: SheetRow[] = [];
      for await (const row of table.rows()) {
        characters += row.cells.reduce((sum, cell) => sum + Math.max(cell.length, LEAST_CELL_COST), 0);
        if (characters > 2 * LIMITS.spreadsheetBytes) return { error: t('This file holds too much text. Split it.') };
        if (rows.push(row) > LIMITS.importRows)
          return {
            error: t('An import takes at most {importRows, plural, one {# row} other {# rows}}. Split the file.', {
              importRows: LIMITS.importRows,
            }),
          };
      }
      if (rows.length > 0) sheets.push({ ...table, rows });
    }
    return sheets.length > 0 ? { sheets } : { error: t('This file has no rows below a header.') };
  } catch (error) {
    if (error instanceof UnreadableFile) return { error: error.message };
    throw error;
  }
}
