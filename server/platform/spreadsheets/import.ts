import { setImmediate } from 'node:timers/promises';
import { t } from '@contract/i18n';
import { isBlank } from '@contract/typed-values';
import { z } from 'zod';
import type { Call, CallSpec } from '@contract/call';
import { LIMITS } from '@contract/limits';
import { ImportChoices, type IMPORT_CALL, type ImportedRow, type ImportReport } from '@contract/schemas/lists';
import type { Context, Work } from '../context';
import { lockName } from '../database/sql';
import { ApiError, badRequest, invalid, type FieldProblems } from '../errors';
import { post, type Route, type RouteSpec } from '../http/route';
import { incomingFile } from '../http/transfer';
import { parseInput } from '../validation';
import { chooseSheet, headersOf, matchColumns, type ImportField, type Mapping } from './matching';
import { readTask, type Sheet, type SheetRow } from './tasks';
import { UnclearValue } from './unclear';

export type { ImportField };

const BATCH_ROWS = 50;
const MOST_QUESTIONS = 50;

export interface RowPlan {
  outcome: Exclude<ImportedRow['outcome'], 'failed'>;
  message?: string;
  /** A later row of the file with the same key is skipped. */
  key?: string;
  /** Left out of a preview. */
  write?(work: Work): Promise<unknown>;
}

/** Judges one row without writing. It gets the cells that are filled, by field, and throws an `ApiError` to refuse. `column` gives the values that a field has in the whole file. */
export type PlanRow = (
  context: Context,
  values: Record<string, string>,
  row: number,
  column: (field: string) => Set<string>,
) => Promise<RowPlan>;

interface ImportSpec extends Pick<RouteSpec, 'roles' | 'subject'> {
  /** The first one names a row in the result. */
  fields: ImportField[] | ((context: Context) => Promise<ImportField[]>);
  /** Runs before the file is received: check here what the path's `id` and the form's other fields name. */
  begin(context: Context, call: { id: string; form: Record<string, string> }): Promise<PlanRow>;
}

function parseChoice<Schema extends z.ZodType>(name: string, json: string, schema: Schema): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    throw invalid({ [name]: t('Send a JSON object by field name, as the API reference describes it.') });
  }
}

function reasonOf(error: unknown, fields: ImportField[]): string {
  if (!(error instanceof ApiError)) throw error;
  const problems = Object.entries((error.extra.fields ?? {}) as FieldProblems);
  const labelOf = (name: string): string => fields.find((field) => field.name === name)?.label ?? name;
  return problems.map(([name, problem]) => `${labelOf(name)}: ${problem}`).join(' ') || error.message;
}

const Answers = z.record(z.string(), z.record(z.string(), z.string()));

interface Reading {
  sheet: Sheet;
  fields: ImportField[];
  mapping: Mapping;
  answers: z.infer<typeof Answers>;
  /** Filled as the rows are judged. */
  questions: Map<string, ImportReport['questions'][number]>;
}

function rowJudge({ sheet, fields, mapping, answers, questions }: Reading, plan: PlanRow) {
  const firstRowOf = new Map<string, number>();
  const given = new Map(Object.entries(answers).map(([field, byValue]) => [field, new Map(Object.entries(byValue))]));
  const prose = fields.filter(({ isProse }) => isProse).map(({ name }) => name);
  function valueIn(cells: string[], field: string): string {
    const typed = cells[mapping[field] ?? -1] ?? '';
    const value = isBlank(typed) && !prose.includes(field) ? '' : typed;
    return given.get(field)?.get(value) ?? value;
  }
  const columns = new Map<string, Set<string>>();
  const column = (field: string): Set<string> =>
    columns.get(field) ??
    (columns.set(field, new Set(sheet.rows.map(({ cells }) => valueIn(cells, field)))).get(field) as Set<string>);

  return async (context: Context, { number, cells }: SheetRow): Promise<ImportedRow & Pick<RowPlan, 'write'>> => {
    const pairs = Object.keys(mapping).map((name): [string, string] => [name, valueIn(cells, name)]);
    const values = Object.fromEntries(pairs.filter(([, text]) => text !== ''));
    const row = { row: number, label: (values[fields[0]?.name ?? ''] ?? '').slice(0, 200) };
    try {
      if (cells.slice(sheet.header.length).some(Boolean))
        throw badRequest(
          t('It has more cells than the header. Put quotation marks around a value that holds the separator.'),
        );
      const { key, message = '', ...planned } = await plan(context, values, number, column);
      const earlier = key === undefined ? undefined : firstRowOf.get(key);
      if (earlier) return { ...row, outcome: 'skipped', message: t('It repeats row {earlier}.', { earlier }) };
      if (key !== undefined) firstRowOf.set(key, number);
      return { ...row, ...planned, message };
    } catch (error) {
      if (error instanceof UnclearValue && questions.size < MOST_QUESTIONS) {
        const { field, value, choices } = error;
        questions.set(`${field} ${value}`, { field, value, choices: [...choices] });
      }
      return { ...row, outcome: 'failed', message: reasonOf(error, fields) };
    }
  };
}

/** A multipart POST that previews or imports a CSV or XLSX file, and reports on each row. `ImportDialog` drives it. */
export function importRoute(call: Call<`POST /${string}`, CallSpec & typeof IMPORT_CALL>, spec: ImportSpec): Route {
  const { roles, subject } = spec;
  const rules = { roles, subject, through: 'import' } as const;
  return post(call as Call<'POST /:id', typeof call>, rules, async ({ context, params, request }) => {
    await subject?.load(context, params.id);
    const fields = Array.isArray(spec.fields) ? spec.fields : await spec.fields(context);
    const file = await incomingFile(request, LIMITS.spreadsheetBytes);
    const choices = parseInput(ImportChoices, file.fields);
    const plan = await spec.begin(context, { id: params.id, form: file.fields });
    const { files, children } = context.runtime;
    const workbook = await files.withScratch(async (folder) =>
      children.run(
        readTask,
        {
          path: await file.saveIn(folder),
          known: fields.flatMap(headersOf),
          hasHeader: choices.hasHeader,
        },
        context.actor.companyId,
      ),
    );
    if ('error' in workbook) throw badRequest(workbook.error);

    const { sheet, problems } = chooseSheet(workbook.sheets, choices.sheet);
    const matched = matchColumns(
      fields,
      sheet.header,
      choices.mapping ? parseChoice('mapping', choices.mapping, z.record(z.string(), z.int().min(0))) : undefined,
    );
    problems.push(...matched.problems);
    if (choices.commit && problems.length > 0) throw badRequest(problems.join(' '));

    const answers = parseChoice('answers', choices.answers, Answers);
    const reading: Reading = { sheet, fields, mapping: matched.mapping, answers, questions: new Map() };
    const judge = rowJudge(reading, plan);
    const rows: ImportedRow[] = [];
    for (let start = 0; problems.length === 0 && start < sheet.rows.length; start += BATCH_ROWS) {
      await context.transact(async (work) => {
        // Two imports at once would each find a row missing, and both add it.
        if (choices.commit) await lockName(work.db, `import:${call.name}`);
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
        hasHeader: sheet.hasHeader,
        problems,
        questions: [...reading.questions.values()],
        rows,
      },
    };
  });
}
