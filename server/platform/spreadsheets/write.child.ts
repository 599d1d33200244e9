import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import writeXlsxFile, { type Row } from 'write-excel-file/node';
import { showControls } from '@contract/text';
import { serveTask } from '../children';
import { writeTask, type Cell } from './tasks';

const CELL_CHARACTERS = 32_767;
const CUT = ' [Cut at the most that a cell holds. The CSV export has all of it.]';

function fitted(text: string): string {
  return text.length > CELL_CHARACTERS ? text.slice(0, CELL_CHARACTERS - CUT.length).toWellFormed() + CUT : text;
}

serveTask(writeTask, async ({ source, target, sheet }) => {
  const rows: Row[] = [];
  const widths: number[] = [];
  for await (const line of createInterface({ input: createReadStream(source) })) {
    const cells = JSON.parse(line) as Cell[];
    cells.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, String(cell ?? '').length)));
    const values = cells.map((cell) => (typeof cell === 'string' ? fitted(showControls(cell)) : cell));
    rows.push(rows.length === 0 ? values.map((value) => ({ value: String(value), fontWeight: 'bold' })) : values);
  }
  const columns = widths.map((width) => ({ width: Math.min(width + 2, 50) }));
  await writeXlsxFile(rows, { sheet: sheet.slice(0, 31), columns, stickyRowsCount: 1 }).toFile(target);
  return null;
});
