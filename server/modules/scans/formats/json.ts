import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { JSONParser, TokenType } from '@streamparser/json';
import { t } from '@contract/i18n';
import { readableScans } from '@contract/lifecycles/scans';
import { LIMITS } from '@contract/limits';
import { showControls } from '@contract/text';
import { UnreadableFile } from '../../../platform/unreadable';
import { type Format, type Sink } from './format';
import { textOf } from './text';

type Key = string | number | undefined;
/** By a path such as `$.runs.*.tool`: what to do with each value there, which is read whole and then let go. */
type Records = Record<string, (value: unknown, keys: Key[]) => void>;

export interface JsonFile {
  isList: boolean;
  /** Streams the file. It may be called again, for what one pass must know before another. */
  walk(records: Records): Promise<void>;
  /** Reads it as JSON Lines. */
  lines(read: (record: unknown) => void): Promise<void>;
}

export interface JsonFormat extends Format {
  /** Keys that give the format away: of the top object, or of the top array's first. */
  keys: { object?: string[]; array?: string[] };
  read(file: JsonFile, sink: Sink): Promise<void>;
}

const tooDeep = (line: number): UnreadableFile =>
  new UnreadableFile(
    t('This file is nested more than {scanNesting} deep, at line {line}.', { scanNesting: LIMITS.scanNesting, line }),
  );
const OPENERS = [TokenType.LEFT_BRACE, TokenType.LEFT_BRACKET];
const CLOSERS = [TokenType.RIGHT_BRACE, TokenType.RIGHT_BRACKET];

function matches(pattern: string, keys: Key[]): boolean {
  const steps = pattern.split('.').slice(1);
  return (
    steps.length === keys.length &&
    steps.every((step, index) => (step === '*' ? typeof keys[index] === 'number' : step === keys[index]))
  );
}

interface Walk {
  records: Records;
  /** Is given each key with its depth, and ends the walk by returning true. */
  onKey?: (key: string, depth: number) => boolean;
}

async function walk(path: string, { records, onKey }: Walk): Promise<void> {
  const patterns = Object.keys(records);
  const parser = new JSONParser({ paths: patterns.length > 0 ? patterns : ['$.\0'], keepStack: false });
  let [line, depth, lastText, isFinished, hasClosed] = [1, 0, '', false, false];
  parser.onToken = ({ token, value }) => {
    if (OPENERS.includes(token) && ++depth > LIMITS.scanNesting) throw tooDeep(line);
    if (CLOSERS.includes(token)) hasClosed = --depth === 0;
    if (token === TokenType.STRING) lastText = value as string;
    if (token === TokenType.COLON) isFinished ||= onKey?.(lastText, depth) ?? false;
  };
  parser.onValue = ({ value, key, stack }) => {
    const keys = [...stack.map((parent) => parent.key), key].slice(1);
    for (const pattern of patterns) if (matches(pattern, keys)) records[pattern]?.(value, keys);
  };
  try {
    for await (const piece of textOf(path)) {
      // Line by line, so that a fault can be placed.
      for (const part of showControls(piece).split(/(?<=\n)/)) {
        parser.write(part);
        if (isFinished) return;
        if (part.endsWith('\n')) line += 1;
      }
    }
  } catch (error) {
    if (isFinished) return;
    throw error instanceof UnreadableFile
      ? error
      : new UnreadableFile(t('This file is not valid JSON at line {line}.', { line }));
  }
  if (!hasClosed)
    throw new UnreadableFile(t('This file is cut off: it ends at line {line}, before the scan does.', { line }));
}

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth >= LIMITS.scanNesting || Object.values(value).some((inner) => isTooDeep(inner, depth + 1));
}

async function lines(path: string, read: (record: unknown) => void): Promise<void> {
  let number = 0;
  for await (const line of createInterface({ input: Readable.from(textOf(path)), crlfDelay: Infinity })) {
    number += 1;
    if (!line.trim()) continue;
    let record: unknown;
    try {
      record = JSON.parse(showControls(line).trim().replace(/,$/, ''));
    } catch {
      throw new UnreadableFile(t('Line {number} of this file is not valid JSON. It may be cut off.', { number }));
    }
    if (isTooDeep(record)) throw tooDeep(number);
    read(record);
  }
}

export async function readJson(
  path: string,
  start: string,
  formats: JsonFormat[],
  begin: (format: Format) => Sink,
): Promise<void> {
  const [top, telling] = start.startsWith('[') ? (['array', 2] as const) : (['object', 1] as const);
  // An empty list names no tool. It is what Nuclei exports when it found nothing.
  let format = /^\[\s*\]\s*$/.test(start) ? formats.find(({ keys }) => keys.array) : undefined;
  const onKey = (key: string, depth: number): boolean => {
    if (depth === telling) format ??= formats.find(({ keys }) => keys[top]?.includes(key));
    return format !== undefined;
  };
  await walk(path, { records: {}, onKey });
  if (!format)
    throw new UnreadableFile(t('This JSON file is no scan. Sallyport reads {scans}.', { scans: readableScans() }));
  await format.read(
    { isList: top === 'array', walk: (records) => walk(path, { records }), lines: (read) => lines(path, read) },
    begin(format),
  );
}
