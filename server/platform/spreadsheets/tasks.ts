import type { ChildTask } from '../children';

/** `date` is `2026-03-31` or `2026-03-31 09:00:00`. */
export type Cell = string | number | null | { date: string };

export const plainValue = (cell: Cell): string | number | null => (typeof cell === 'object' && cell ? cell.date : cell);

export interface SheetRow {
  /** As a spreadsheet program numbers it. */
  number: number;
  cells: string[];
}

export interface Sheet {
  name: string;
  header: string[];
  /** Those below the header that hold anything. */
  rows: SheetRow[];
  /** How many of the header's cells are known ones. */
  recognized: number;
  /** Without one, `header` is blank. */
  hasHeader: boolean;
}

export type Workbook = { sheets: Sheet[] } | { error: string };

/** `known` are the headers to look for, which tell the header from a title above it. */
export const readTask: ChildTask<{ path: string; known: string[]; hasHeader?: boolean }, Workbook> = {
  entry: 'platform/spreadsheets/read.child',
};

/** `source` holds one JSON array of cells a line, the header first. */
export const writeTask: ChildTask<{ source: string; target: string; sheet: string }, null> = {
  entry: 'platform/spreadsheets/write.child',
};
