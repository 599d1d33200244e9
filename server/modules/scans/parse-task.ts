import type { ScanFormat } from '@contract/lifecycles/scans';
import type { ScanSummary } from '@contract/schemas/scans';
import type { ChildTask } from '../../platform/children';

export type ParsedScan = { format: ScanFormat; summary: ScanSummary } | { error: string };

/** Reads a scanner's file and writes its observations to `target`, one JSON object a line. */
export const parseTask: ChildTask<{ source: string; target: string }, ParsedScan> = {
  entry: 'modules/scans/parse.child',
};
