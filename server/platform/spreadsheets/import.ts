import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { LIMITS } from '@contract/limits';
import { ImportReport, type ImportedRow } from '@contract/schemas/lists';
import type { Context, Work } from '../context';
import { lockName } from '../database/sql';
import { ApiError, badRequest, invalid, type FieldProblems } from '../errors';
import { post, type Route, type RouteSpec } from '../http/route';
import { incomingFile } from '../http/transfer';
import { parseInput } from '../validation';
import { chooseSheet, headersOf, matchColumns, type ImportField, type Mapping } from './matching';
import { readTask, type Sheet, type SheetRow } from './tasks';

export type { ImportField };

const BATCH_ROWS = 50;

export interface RowPlan {
  outcome: Exclude<ImportedRow['outcome'], 'failed'>;
  message?: string;
  /** A later row of the file with the same key is skipped. */
  key?: string;
  /** Left out of a preview. */
  write?(work: Work): Promise<unknown>;
}

/** Judges one row without writing. It gets the cells that are filled, by field, and throws an `ApiError` to refuse. */
export type PlanRow = (context: Context, values: Record<string, string>) => Promise<RowPlan>;

interface ImportSpec extends Pick<RouteSpec, 'summary' | 'roles' | 'subject'> {
  /** The first one names a row in the result. */
  fields: ImportField[];
  /** Runs before the file is received: check here what the path's `id` and the form's other fields name. */
  begin(context: Context, call: { id: string; form: Record<string, string> }): Promise<PlanRow>;
}

const Choices = z.object({
  commit: z.stringbool('Choose true or false.').default(false).describe('Without it, nothing is written'),
  sheet: z.string().optional(),
  mapping: z.string().optional().describe('JSON: for each field, the index of its column'),
});

function parseMapping(json: string): Mapping {
  try {
    return z.record(z.string(), z.int().min(0)).parse(JSON.parse(json));
  } catch {
    throw invalid({ mapping: 'Send a JSON object of field names and column indexes.' });
  }
}

function reasonOf(error: unknown, fields: ImportField[]): string {
  if (!(error instanceof ApiError)) throw error;
  const problems = Object.entries((error.extra.fields ?? {}) as FieldProblems);
  const labelOf = (name: string): string => fields.find((field) => field.name === name)?.label ?? name;
  return problems.map(([name, problem]) => `${labelOf(name)}: ${problem}`).join(' ') || error.message;
}

function rowJudge(sheet: Sheet, fields: ImportField[], mapping: Mapping, plan: PlanRow) {
  const firstRowOf = new Map<string, number>();
  return async (context: Context, { number, cells }: SheetRow): Promise<ImportedRow & Pick<RowPlan, 'write'>> => {
    const pairs = Object.entries(mapping).map(([name, index]): [string, string] => [name, cells[index] ?? '']);
    const values = Object.fromEntries(pairs.filter(([, text]) => text !== ''));
    const row = { row: number, label: (values[fields[0]?.name ?? ''] ?? '').slice(0, 200) };
    try {
      if (cells.slice(sheet.header.length).some(Boolean))
        throw badRequest(
          'It has more cells than the header. Put quotation marks around a value that holds the separator.',
        );
      const { key, message = '', ...planned } = await plan(context, values);
      const earlier = key === undefined ? undefined : firstRowOf.get(key);
      if (earlier) return { ...row, outcome: 'skipped', message: `It repeats row ${earlier}.` };
      if (key !== undefined) firstRowOf.set(key, number);
      return { ...row, ...planned, message };
    } catch (error) {
      return { ...row, outcome: 'failed', message: reasonOf(error, fields) };
    }
  };
}

/** A multipart POST that previews or imports a CSV or XLSX file, and reports on each row. `ImportDialog` drives it. */
export function importRoute(path: string, { fields, ...spec }: ImportSpec): Route {
  const { summary, roles, subject } = spec;
  const checkedByHandler = { multipart: true, body: Choices.extend({ file: z.string().meta({ format: 'binary' }) }) };
  return post(
    path as '/:id',
    { summary, roles, subject, checkedByHandler, reply: { import: ImportReport } },
    async ({ context, params, request }) => {
      await subject?.load(context, params.id);
      const file = await incomingFile(request, LIMITS.spreadsheetBytes);
      const choices = parseInput(Choices, file.fields);
      const plan = await spec.begin(context, { id: params.id, form: file.fields });
      const { files, children } = context.runtime;
      const workbook = await files.withScratch(async (folder) =>
        children.run(readTask, { path: await file.saveIn(folder), known: fields.flatMap(headersOf) }),
      );
      if ('error' in workbook) throw badRequest(workbook.error);

      const { sheet, problems } = chooseSheet(workbook.sheets, choices.sheet);
      const matched = matchColumns(fields, sheet.header, choices.mapping ? parseMapping(choices.mapping) : undefined);
      problems.push(...matched.problems);
      if (choices.commit && problems.length > 0) throw badRequest(problems.join(' '));

      const judge = rowJudge(sheet, fields, matched.mapping, plan);
      const rows: ImportedRow[] = [];
      for (let start = 0; problems.length === 0 && start < sheet.rows.length; start += BATCH_ROWS) {
        await context.transact(async (work) => {
          // Two imports at once would each find a row missing, and both add it.
          if (choices.commit) await lockName(work.db, `import:${path}`);
          for (const row of sheet.rows.slice(start, start + BATCH_ROWS)) {
            const judged = await judge(work, row);
            if (choices.commit) await judged.write?.(work);
            rows.push(judged);
          }
        });
        await setImmediate();
      }
      const sampleOf = (index: number): string => sheet.rows.find(({ cells }) => cells[index])?.cells[index] ?? '';
      return {
        import: {
          committed: choices.commit,
          sheets: workbook.sheets.map(({ name }) => name),
          sheet: sheet.name,
          columns: sheet.header.map((header, index) => ({ header, sample: sampleOf(index).slice(0, 80) })),
          fields: fields.map(({ name, label, required = false }) => ({ name, label, required })),
          mapping: matched.mapping,
          problems,
          rows,
        },
      };
    },
  );
}
