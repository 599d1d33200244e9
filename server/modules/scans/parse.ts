import { closeSync, createReadStream, openSync, writeSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { t } from '@contract/i18n';
import { SCAN_FORMAT_LABELS } from '@contract/lifecycles/scans';
import { LIMITS } from '@contract/limits';
import { storable } from '@contract/text';
import { unpack, type Unpacked } from '../../platform/archives';
import { UnreadableFile } from '../../platform/unreadable';
import { createCollector } from './collect';
import { datingFormats, type Formats } from './dating';
import { readCsv, UnmatchedColumns } from './formats/csv';
import { type Format, type Sink } from './formats/format';
import { readJson } from './formats/json';
import { startOf } from './formats/text';
import { readXml } from './formats/xml';
import { OBSERVATIONS_FILE, REPEATS_FILE, type ParsedScan, type ParseInput } from './parse-task';

const MOST_FILES = 200;

async function readFile(
  path: string,
  input: ParseInput,
  formats: Formats,
  begin: (format: Format) => Sink,
): Promise<void> {
  const start = await startOf(path);
  if (!start)
    throw new UnreadableFile(t('This file is empty. If it came from Nuclei, that is how it reports no results.'));
  if (/^(# |Starting )(Nmap|Masscan) |^#masscan/i.test(start))
    throw new UnreadableFile(
      t('This is a text output of Nmap or Masscan, which leaves results out. Import its XML: -oX, or -oA.'),
    );
  if (/^- Nikto v/.test(start))
    throw new UnreadableFile(t('This is Nikto’s text output. Run it with -Format json or -Format xml.'));
  if (/^\[[\w:.-]+\] \[\w+\] \[\w+\] /.test(start))
    throw new UnreadableFile(t('This is Nuclei’s text output. Run it with -jsonl.'));
  if (/^```\w*\s+[[{<]/.test(start))
    throw new UnreadableFile(t('This scan stands between lines of ```. Remove those, and import it again.'));
  if (/^<(!doctype )?html/i.test(start))
    throw new UnreadableFile(t('This is an HTML report, which is for reading. Export the scan as XML or JSON.'));
  if (/^<[?!\w]/.test(start)) return readXml(path, formats.xml, begin);
  // A table's title may begin with a bracket too.
  const isJson = /^(\{|\[\s*([[{"\]]|$))/.test(start);
  return isJson ? readJson(path, start, formats.json, begin) : readCsv(path, formats.csv, begin, input);
}

/** `nmap -oA` writes one scan three times. */
const isTextTwin = ({ name = '' }: Unpacked, all: Unpacked[]): boolean =>
  /\.g?nmap$/.test(name) && all.some((other) => other.name === name.replace(/g?nmap$/, 'xml'));

async function* repeatsIn(path: string, complete: (line: string) => string | undefined): AsyncGenerator<string> {
  for await (const line of createInterface({ input: createReadStream(path) })) {
    const completed = complete(line);
    if (completed) yield `${completed}\n`;
  }
}

/** Writes each observation as soon as it is read, so that storing need not wait for the file's end. */
export async function parseScan(input: ParseInput): Promise<ParsedScan> {
  const output = openSync(join(input.folder, OBSERVATIONS_FILE), 'w');
  let reading: { format: Format; collector: ReturnType<typeof createCollector> } | undefined;
  let entry: string | undefined;
  const { formats, scannedAt } = datingFormats();

  function begin(format: Format): Sink {
    reading ??= { format, collector: createCollector(format.tool, input, (line) => writeSync(output, line)) };
    if (reading.format.tool === format.tool) return reading.collector.sink;
    throw new UnreadableFile(
      t("It is {format}, beside {format2}. Import each tool's files by themselves.", {
        format: SCAN_FORMAT_LABELS[format.format],
        format2: SCAN_FORMAT_LABELS[reading.format.format],
      }),
    );
  }

  try {
    const files = await unpack(input.source, input.folder, { bytes: LIMITS.scanBytes, files: MOST_FILES });
    for (const { path, name } of files.filter((file) => !isTextTwin(file, files))) {
      entry = name;
      await readFile(path, input, formats, begin);
    }
    if (!reading) throw new UnreadableFile(t('This file holds no scan.'));
    const { complete, ...read } = reading.collector.finish();
    await writeFile(
      join(input.folder, REPEATS_FILE),
      complete ? repeatsIn(join(input.folder, OBSERVATIONS_FILE), complete) : '',
    );
    return { format: reading.format.format, scannedAt: scannedAt(), ...read };
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    return {
      error: storable(`${entry ? `${entry.slice(-100)}: ` : ''}${error.message}`),
      ...(error instanceof UnmatchedColumns && { columns: error.columns, unclearSeverities: error.unclearSeverities }),
    };
  } finally {
    closeSync(output);
  }
}
