import type { Instant } from '@contract/dates';
import type { ScanFormat } from '@contract/lifecycles/scans';
import type { ColumnMapping, CsvColumns, Matching, ScanSummary } from '@contract/schemas/scans';
import type { ChildTask } from '../../platform/children';
import type { TriedPorts } from '../../schema/scans';

/** In the task's folder: one JSON object for each observation, a line each. */
export const OBSERVATIONS_FILE = 'observations.jsonl';
/** Beside it, and written last: the lines that replace those of the results that the scanner repeated. */
export const REPEATS_FILE = 'repeats.jsonl';

export const idOfLine = (line: string): string => /^\{"id":"([^"]+)"/.exec(line)?.[1] ?? '';

export interface ParseInput {
  source: string;
  folder: string;
  projectId: string;
  mapping?: ColumnMapping;
  severities?: Matching['severities'];
  /** Host names by the address that was scanned for them. */
  names?: Record<string, string>;
}

export interface Subject {
  subject: string;
  host: string;
  ip: string | null;
  /** The scanner gave up on it, so what it did not find there is not gone. */
  isUnfinished: boolean;
}

export interface ReadScan {
  format: ScanFormat;
  summary: ScanSummary;
  subjects: Subject[];
  ports: TriedPorts;
  /** Null if the file does not say. */
  scannedAt: Instant | null;
}

export type ParsedScan = ReadScan | { error: string; columns?: CsvColumns; unclearSeverities?: string[] };

export const parseTask: ChildTask<ParseInput, ParsedScan> = { entry: 'modules/scans/parse.child', isLong: true };
