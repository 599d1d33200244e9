import { Readable } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { READABLE_SCANS } from '@contract/lifecycles/scans';
import type { ColumnMapping, CsvColumns } from '@contract/schemas/scans';
import { showControls } from '@contract/text';
import { byScore, byWord, placeOfUrl, UnreadableScan, type Format, type Sink } from './format';
import { textOf } from './text';

/** The cell under the first of these headers that the file has. */
export type Row = (...headers: string[]) => string;

export interface CsvFormat extends Format {
  /** The header row has one name of each group. */
  headers: string[][];
  read(row: Row, sink: Sink): void;
}

/** A CSV file of no known tool, which can be read once someone has said what its columns hold. */
export class UnmatchedColumns extends UnreadableScan {
  constructor(readonly columns: CsvColumns) {
    super('This CSV file is from no tool that Sallyport knows. Match its columns to import it.');
  }
}

// Someone may have typed a title above the header.
const HEADER_WITHIN_ROWS = 10;
const keyOf = (header: string): string => header.trim().toLowerCase().replace(/\s+/g, ' ');

/** A spreadsheet may write a port or a rule's id as 443.0. */
const tidied = (cell: string): string => cell.trim().replace(/^(\d+)\.0$/, '$1');

function delimiterOf(start: string): string {
  const count = (line: string, sign: string): number => line.split(sign).length;
  const lines = start.split(/\r\n|\n|\r/, HEADER_WITHIN_ROWS);
  const line = lines.find((each) => /[,;\t].*[,;\t]/.test(each.slice(0, 2000))) ?? lines[0] ?? '';
  return [',', ';', '\t'].reduce((best, sign) => (count(line, sign) > count(line, best) ? sign : best));
}

async function* rowsOf(path: string, start: string): AsyncGenerator<{ cells: string[]; line: number }> {
  const parser = parse({
    delimiter: delimiterOf(start),
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    info: true,
  });
  async function* cleaned(): AsyncGenerator<string> {
    for await (const piece of textOf(path)) yield showControls(piece);
  }
  try {
    for await (const { record, info } of Readable.from(cleaned()).pipe(parser) as AsyncIterable<{
      record: string[];
      info: { lines: number };
    }>) {
      if (record.some((cell) => cell.trim())) yield { cells: record.map(tidied), line: info.lines };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const problem =
      error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'is cut off: it ends inside a quoted cell' : 'is not valid CSV';
    throw new UnreadableScan(`This file ${problem}, at line ${String(error.lines)}.`);
  }
}

const SEVERITY_WORDS: Record<string, string> = { moderate: 'medium', severe: 'high', important: 'high' };

function readMapped(cells: string[], mapping: ColumnMapping, sink: Sink): void {
  const cell = (field: keyof ColumnMapping): string => cells[mapping[field] ?? -1] ?? '';
  const [host, place, severity] = [cell('host'), cell('place'), cell('severity').toLowerCase()];
  sink.host(host);
  sink.observation({
    ruleId: cell('ruleId') || cell('title'),
    title: cell('title'),
    severity:
      byScore(severity) ??
      byWord(Object.hasOwn(SEVERITY_WORDS, severity) ? (SEVERITY_WORDS[severity] as string) : severity),
    host,
    ...(/^\d+$/.test(place) ? { port: place } : { place: place || (host.includes('://') ? placeOfUrl(host) : '') }),
    description: cell('description'),
    remediation: cell('remediation'),
    evidence: cell('evidence'),
  });
}

async function findHeader(
  path: string,
  start: string,
  formats: CsvFormat[],
): Promise<{ format?: CsvFormat; index: number; first: string[][] }> {
  const first: string[][] = [];
  for await (const { cells } of rowsOf(path, start)) {
    const keys = cells.map(keyOf);
    const format = formats.find(({ headers }) =>
      headers.every((names) => names.some((name) => keys.includes(keyOf(name)))),
    );
    if (first.push(cells) >= HEADER_WITHIN_ROWS || format)
      return { format, first, index: format ? first.length - 1 : first.findIndex(isFull) };
  }
  return { first, index: first.findIndex(isFull) };
}

const isFull = (cells: string[]): boolean => cells.filter(Boolean).length >= 2;

export async function readCsv(
  path: string,
  start: string,
  formats: CsvFormat[],
  begin: (format: Format) => Sink,
  mapping?: ColumnMapping,
): Promise<void> {
  const unknown = new UnreadableScan(`This file is no scan. Sallyport reads ${READABLE_SCANS}.`);
  // Text has a stray control character at most. Anything binary has many.
  const head = start.slice(0, 400);
  if (head.length - head.replace(/[^\P{Cc}\t\r\n]|\ufffd/gu, '').length > 8) throw unknown;
  const { format, first, index } = await findHeader(path, start, formats);
  const header = first[index];
  if (!header || (!format && first.length <= index + 1)) throw unknown;
  if (!format && !mapping)
    throw new UnmatchedColumns(
      header
        .slice(0, 200)
        .map((name, column) => ({ header: name.slice(0, 80), sample: first[index + 1]?.[column]?.slice(0, 80) ?? '' })),
    );

  const sink = begin(format ?? { format: 'csv', tool: 'csv' });
  const keys = header.map(keyOf);
  const width = header.findLastIndex(Boolean) + 1;
  let [seen, shortLine] = [0, 0];
  for await (const { cells, line } of rowsOf(path, start)) {
    if (seen++ <= index) continue;
    shortLine = cells.length < width ? line : 0;
    if (format)
      format.read(
        (...names) => cells[names.map((name) => keys.indexOf(keyOf(name))).find((column) => column >= 0) ?? -1] ?? '',
        sink,
      );
    else if (mapping) readMapped(cells, mapping, sink);
  }
  // A scanner writes every cell of every row.
  if (format && shortLine)
    throw new UnreadableScan(
      `This file is cut off: its last row, at line ${shortLine}, has fewer cells than the header.`,
    );
}
