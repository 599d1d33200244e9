import { pipeline, Readable } from 'node:stream';
import { CsvError, parse, type Options } from 'csv-parse';
import { parse as parseWhole } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { t } from '@contract/i18n';
import { encodingOf } from '../decode';
import { UnreadableFile } from '../unreadable';
import { unguarded } from './csv';
import type { SheetRow } from './tasks';

const DELIMITERS = [',', ';', '\t', '|'];
const START_BYTES = 256 * 1024;
// The parser reads a piece to its end, also when its first rows have settled the matter.
const PIECE_BYTES = 16 * 1024;
const TRIED_ROWS = 30;
// A spreadsheet program has no more, however many empty ones it saves.
const [MOST_EMPTY_ROWS, MOST_CELLS] = [1_048_576, 16_384];
// The parser builds an error, and drops it, for each row of another length than the first.
const RAGGED_ROW_COST = 20;

export class NoTable extends UnreadableFile {}

const optionsFor = (delimiter: string): Options => ({
  ...{ relax_column_count: true, relax_quotes: true, ltrim: delimiter !== '\t' },
  ...{ delimiter, record_delimiter: ['\r\n', '\n', '\r'], ignore_last_delimiters: MOST_CELLS + 1 },
});

/** The rows of a CSV file, afresh on each call. `fitOf` says how well the top rows suit a delimiter. */
export function readDelimited(bytes: Buffer, fitOf: (top: SheetRow[]) => number): () => AsyncGenerator<SheetRow> {
  const encoding = encodingOf(bytes);
  const start = iconv.decode(bytes.subarray(0, START_BYTES), encoding);
  // Text has a stray control character at most. Anything binary has many.
  const strays = start.slice(0, 400).match(/[^\P{Cc}\t\r\n]|\ufffd/gu)?.length ?? 0;
  if (strays > Math.min(8, start.length / 8) || start.startsWith('%PDF'))
    throw new NoTable(t('This is not a CSV or XLSX file.'));
  const [preamble = '', declared] = /^\ufeff*(?:"?sep=(.)"?[,;]*(?:\r\n|\n|\r))?/i.exec(start) ?? [];

  function fitFor(delimiter: string): number {
    const options = { ...optionsFor(delimiter), to: TRIED_ROWS, skip_records_with_error: true };
    const top: string[][] = parseWhole(start.slice(preamble.length), options);
    return fitOf(top.map((cells, index) => ({ number: index + 1, cells })));
  }
  const fits = DELIMITERS.map(fitFor);
  const delimiter = declared ?? (DELIMITERS[fits.indexOf(Math.max(...fits))] as string);

  function* pieces(): Generator<string> {
    const decoder = iconv.getDecoder(encoding);
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      const piece = decoder.write(bytes.subarray(at, at + PIECE_BYTES)).slice(at === 0 ? preamble.length : 0);
      // oxlint-disable-next-line no-control-regex -- DOS programs end a file with Ctrl-Z
      yield at + PIECE_BYTES < bytes.length ? piece : piece.replace(/\x1a$/, '');
    }
  }

  return async function* () {
    let [number, width, empty] = [0, 0, 0];
    try {
      const records = pipeline(Readable.from(pieces()), parse(optionsFor(delimiter)), () => undefined);
      for await (const cells of records as AsyncIterable<string[]>) {
        number += 1;
        width ||= cells.length;
        if (cells.length > MOST_CELLS) throw new UnreadableFile(t('This file has columns beyond ZZ.'));
        if (cells.some(Boolean)) yield { number, cells: cells.map(unguarded) };
        else empty += cells.length === width ? 1 : RAGGED_ROW_COST;
        if (empty > MOST_EMPTY_ROWS) throw new UnreadableFile(t('This file has too many empty rows. Delete them.'));
      }
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      throw new UnreadableFile(
        t(
          'A quotation mark in row {records} is never closed, so the file is cut off or it is unclear where that cell ends.',
          { records: Number(error.records) + 1 },
        ),
      );
    }
  };
}
