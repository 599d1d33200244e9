import { closeSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { SCAN_FORMAT_LABELS } from '@contract/lifecycles/scans';
import { storable } from '@contract/text';
import { createCollector } from './collect';
import { CSV_FORMATS, JSON_FORMATS, XML_FORMATS } from './formats';
import { readCsv, UnmatchedColumns } from './formats/csv';
import { UnreadableScan, type Format, type Sink } from './formats/format';
import { readJson } from './formats/json';
import { startOf } from './formats/text';
import { readXml } from './formats/xml';
import { OBSERVATIONS_FILE, type ParsedScan, type ParseInput } from './parse-task';
import { unpack } from './unpack';

async function readFile(path: string, { mapping }: ParseInput, begin: (format: Format) => Sink): Promise<void> {
  const start = await startOf(path);
  if (!start)
    throw new UnreadableScan('This file is empty. If it came from Nuclei, that is how it reports no results.');
  if (start.startsWith('<')) return readXml(path, XML_FORMATS, begin);
  return /^[[{]/.test(start)
    ? readJson(path, start, JSON_FORMATS, begin)
    : readCsv(path, start, CSV_FORMATS, begin, mapping);
}

/** Reads an upload whole before anything of it is stored, so that a fault at its end changes nothing. */
export async function parseScan(input: ParseInput): Promise<ParsedScan> {
  const output = openSync(join(input.folder, OBSERVATIONS_FILE), 'w');
  let reading: { format: Format; collector: ReturnType<typeof createCollector> } | undefined;
  let entry: string | undefined;

  function begin(format: Format): Sink {
    reading ??= { format, collector: createCollector(format.tool, input, (line) => writeSync(output, line)) };
    if (reading.format.tool === format.tool) return reading.collector.sink;
    throw new UnreadableScan(
      `It is ${SCAN_FORMAT_LABELS[format.format]}, beside ${SCAN_FORMAT_LABELS[reading.format.format]}. Import each tool's files by themselves.`,
    );
  }

  try {
    for (const { path, name } of await unpack(input.source, input.folder)) {
      entry = name;
      await readFile(path, input, begin);
    }
    if (!reading) throw new UnreadableScan('This file holds no scan.');
    return { format: reading.format.format, ...reading.collector.finish() };
  } catch (error) {
    if (!(error instanceof UnreadableScan)) throw error;
    return {
      error: storable(`${entry ? `${entry.slice(-100)}: ` : ''}${error.message}`),
      columns: error instanceof UnmatchedColumns ? error.columns : undefined,
    };
  } finally {
    closeSync(output);
  }
}
