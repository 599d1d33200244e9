import { CsvError, parse } from 'csv-parse/sync';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/node';
import { LIMITS, MEGABYTE } from '@contract/limits';
import { countOf, storable } from '@contract/text';
import { unguarded } from './csv';
import { headerKey } from './headers';
import type { Sheet, SheetRow, Workbook } from './tasks';

const DELIMITERS = [',', ';', '\t', '|'];
const ROWS_ABOVE_HEADER = 30;
const TOO_MANY_ROWS = `An import takes at most ${countOf(LIMITS.importRows, 'row')}. Split the file.`;

class Unreadable extends Error {}

const filled = ({ cells }: SheetRow): number => cells.filter(Boolean).length;

/** The header is the row near the top with the most known headers or, with none, the first that is about full. */
function toSheet(name: string, grid: string[][], known: Set<string>): Sheet {
  const rows = grid
    .map((cells, index) => ({ number: index + 1, cells: cells.map((cell) => storable(cell).normalize().trim()) }))
    .filter(filled);
  const top = rows.slice(0, ROWS_ABOVE_HEADER);
  const scores = top.map(({ cells }) => new Set(cells.map(headerKey).filter((key) => known.has(key))).size);
  const recognized = Math.max(0, ...scores);
  const widest = Math.max(0, ...top.map(filled));
  const isAboutFull = (row: SheetRow): boolean => filled(row) > widest / 2;
  // A title such as "Customer" can be a known header too, but it stands alone in its row.
  const best = top.filter((_row, index) => scores[index] === recognized);
  const header = best.find(isAboutFull) ?? best[0] ?? { number: 0, cells: [] };
  const repeatsHeader = ({ cells }: SheetRow): boolean => cells.join('\n') === header.cells.join('\n');
  return {
    name,
    header: header.cells,
    rows: rows.filter((row) => row.number > header.number && !repeatsHeader(row)),
    recognized,
  };
}

function decode(bytes: Buffer): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && bytes[3] === 0))
    return new TextDecoder('utf-16le').decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second && bytes[2] === 0))
    return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Without `stream`, some versions of Node read Windows-1252 as Latin-1 and lose its quotes and euro sign.
    const text = new TextDecoder('windows-1252').decode(bytes, { stream: true });
    if (/[\0]/.test(text) || text.startsWith('%PDF')) throw new Unreadable('This is not a CSV or XLSX file.');
    return text;
  }
}

function parseCsv(text: string, delimiter: string, to?: number): string[][] {
  const lenient = { relax_column_count: true, relax_quotes: true, ltrim: delimiter !== '\t' };
  return parse(text, { ...lenient, delimiter, record_delimiter: ['\r\n', '\n', '\r'], to });
}

/** The delimiter that shows the most known headers, and then the most columns. */
function delimiterOf(text: string, known: Set<string>): string {
  const tried = DELIMITERS.map((delimiter) => {
    try {
      const { recognized, header } = toSheet('', parseCsv(text, delimiter, ROWS_ABOVE_HEADER), known);
      return { delimiter, score: recognized * 1000 + header.length };
    } catch {
      // A quote is left open. Reading without quotes still shows the delimiter, and the real reading names the fault.
      return { delimiter, score: (text.split(/[\r\n]/, 1)[0]?.split(delimiter).length ?? 0) * 1000 };
    }
  });
  return tried.reduce((best, each) => (each.score > best.score ? each : best)).delimiter;
}

function readCsv(bytes: Buffer, known: Set<string>): Sheet[] {
  // eslint-disable-next-line no-control-regex -- DOS programs end a file with Ctrl-Z
  const whole = decode(bytes).replace(/^\ufeff+|\x1a$/g, '');
  const [declaration = '', declared] = /^"?sep=(.)"?(?:\r\n|\n|\r)/i.exec(whole) ?? [];
  const text = whole.slice(declaration.length);
  try {
    const grid = parseCsv(text, declared ?? delimiterOf(text, known));
    return [
      toSheet(
        '',
        grid.map((cells) => cells.map(unguarded)),
        known,
      ),
    ];
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const row = Number(error.records) + 1;
    throw new Unreadable(`A quotation mark in row ${row} is never closed, so it is unclear where that cell ends.`);
  }
}

/** The workbook's XML, unpacked under a cap and stored again, so that its reader never meets the sender's archive. */
function repacked(bytes: Buffer): Buffer {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      size += originalSize;
      if (size <= LIMITS.unpackedSheetBytes) return true;
      throw new Unreadable(`This workbook unpacks to more than ${LIMITS.unpackedSheetBytes / MEGABYTE} MB.`);
    },
  });
  // The reader fills in every cell up to the farthest one.
  const farCell = /<(\w+:)?c\s[^<>]*\br="([A-Z]{3}\d+|[A-Z]+\d{6,})"[^<>/]*>/;
  if (Object.values(parts).some((part) => farCell.test(strFromU8(part))))
    throw new Unreadable('This workbook has a cell beyond row 99,999 or column ZZ. Remove it or split the file.');
  return Buffer.from(zipSync(parts, { level: 0 }));
}

function textOf(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace('T00:00:00.000Z', '');
  return String((cell as string | number | boolean | null) ?? '');
}

async function readXlsx(bytes: Buffer, known: Set<string>): Promise<Sheet[]> {
  try {
    const sheets = await readXlsxFile(repacked(bytes));
    return sheets.map(({ sheet, data }) =>
      toSheet(
        sheet,
        data.map((cells) => cells.map(textOf)),
        known,
      ),
    );
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    throw new Unreadable('This file is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV.');
  }
}

/** Reads a CSV or XLSX file as people save them: in any usual encoding and delimiter, with titles and empty rows. */
export async function readWorkbook(bytes: Buffer, knownHeaders: string[]): Promise<Workbook> {
  const known = new Set(knownHeaders.map(headerKey));
  const signature = bytes.toString('hex', 0, 4);
  if (signature === 'd0cf11e0')
    return { error: 'This is an old Excel file, or one with a password. Save it as XLSX or CSV, with no password.' };
  try {
    const all = signature === '504b0304' ? await readXlsx(bytes, known) : readCsv(bytes, known);
    const sheets = all.filter(({ rows }) => rows.length > 0);
    if (sheets.some(({ rows }) => rows.length > LIMITS.importRows)) return { error: TOO_MANY_ROWS };
    if (sheets.some(({ header }) => header.length > 702)) return { error: 'This file has columns beyond ZZ.' };
    return sheets.length > 0 ? { sheets } : { error: 'This file has no rows below a header.' };
  } catch (error) {
    if (error instanceof Unreadable) return { error: error.message };
    throw error;
  }
}
