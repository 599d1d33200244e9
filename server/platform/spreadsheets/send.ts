import { createReadStream, createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { FastifyReply } from 'fastify';
import type { ExportFormat } from '@contract/schemas/lists';
import type { Context } from '../context';
import { csvLine } from './csv';
import { writeTask, type Cell } from './tasks';

export const SPREADSHEET_TYPES: Record<ExportFormat, string> = {
  csv: 'text/csv; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

async function* linesOf(batches: AsyncIterable<Cell[][]>, format: ExportFormat): AsyncGenerator<string> {
  // Without the byte order mark, Excel reads UTF-8 as Windows-1252.
  if (format === 'csv') yield '\ufeff';
  const line = format === 'csv' ? csvLine : (cells: Cell[]) => `${JSON.stringify(cells)}\n`;
  for await (const rows of batches) yield rows.map(line).join('');
}

/** Sends rows, the header first, as a file. It is finished on disk first, so a failure never looks like a short list. */
export function sendSpreadsheet(
  { runtime: { files, children }, actor }: Context,
  response: FastifyReply,
  { name, format }: { name: string; format: ExportFormat },
  batches: AsyncIterable<Cell[][]>,
): Promise<void> {
  return files.withScratch(async (folder) => {
    const [source, target] = [join(folder, 'rows'), join(folder, 'workbook')];
    await pipeline(linesOf(batches, format), createWriteStream(source));
    if (format === 'xlsx') await children.run(writeTask, { source, target, sheet: name }, actor.companyId);
    await response
      .type(SPREADSHEET_TYPES[format])
      .header('content-disposition', `attachment; filename="${name}-${actor.today}.${format}"`)
      .send(createReadStream(format === 'xlsx' ? target : source));
  });
}
