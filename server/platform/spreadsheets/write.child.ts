import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import writeXlsxFile, { type Row } from 'write-excel-file/node';
import { showControls } from '@contract/text';
import { serveTask } from '../children';
import { plainValue, writeTask, type Cell } from './tasks';

const CELL_CHARACTERS = 32_767;
const CUT = ' [Cut at the most that a cell holds. The CSV export has all of it.]';

function fitted(text: string): string {
  return text.length > CELL_CHARACTERS ? text.slice(0, CELL_CHARACTERS - CUT.length).toWellFormed() + CUT : text;
}

function written(cell: Cell): Row[number] {
  if (typeof cell === 'string') return fitted(showControls(cell));
  if (typeof cell !== 'object' || cell === null) return cell;
  const [day, time] = cell.date.split(' ');
  return { value: new Date(`${day}T${time ?? '00:00'}Z`), format: time ? 'yyyy-mm-dd hh:mm' : 'yyyy-mm-dd' };
}

serveTask(writeTask, async ({ source, target, sheet }) => {
  const rows: Row[] = [];
  const widths: number[] = [];
  for await (const line of createInterface({ input: createReadStream(source) })) {
    const cells = JSON.parse(line) as Cell[];
    cells.forEach(
      (cell, column) => (widths[column] = Math.max(widths[column] ?? 0, String(plainValue(cell) ?? '').length)),
    );
    rows.push(
      cells.map((cell) =>
        rows.length === 0 ? { value: String(plainValue(cell)), fontWeight: 'bold' } : written(cell),
      ),
    );
  }
  const columns = widths.map((width) => ({ width: Math.min(width + 2, 50) }));
  await writeXlsxFile(rows, { sheet: sheet.slice(0, 31), columns, stickyRowsCount: 1 }).toFile(target);
  return null;
});
