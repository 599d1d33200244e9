import { t } from '@contract/i18n';
import { isBlank } from '@contract/typed-values';
import { z } from 'zod';
import type { Call, CallSpec } from '@contract/call';
import { LIMITS } from '@contract/limits';
import { ImportChoices, type IMPORT_CALL, type ImportedRow, type ImportReport } from '@contract/schemas/lists';
import type { Context, Work } from '../context';
import { lockName, preferIndexes } from '../database/sql';
import { ApiError, badRequest, invalid, type FieldProblems } from '../errors';
import { post, type Route, type RouteSpec } from '../http/route';
import { incomingFile } from '../http/transfer';
import { inSteps } from '../pace';
import { parseInput } from '../validation';
import { chooseSheet, headersOf, matchColumns, type ImportField, type Mapping } from './matching';
import { importAlone } from './running';
import { readTask, type Sheet, type SheetRow } from './tasks';
import { UnclearValue } from './unclear';

export type { ImportField };

const MOST_QUESTIONS = 50;
const LONGEST_CELL = 10_000;
const LONGEST_MESSAGE = 1000;

/** The cells of a row that are filled, by field. */
export type RowValues = Record<string, string>;

export interface RowPlan<Change> {
  outcome: Exclude<ImportedRow['outcome'], 'failed'>;
  message?: string;
  /** A later row of the file with the same key is skipped. */
  key?: string;
  changes?: Change[];
}

/** Takes the rows of one file, some at a time, each lot in a transaction of its own. */
export interface Importer<Change> {
  /** Finds at once what `plan` needs to know of the next rows. `column` gives the values that a field has in the whole file. */
  lookUp?(work: Work, rows: RowValues[], column: (field: string) => Set<string>): Promise<void>;
  /** Judges one row without writing, and throws an `ApiError` to refuse it. */
  plan(work: Work, values: RowValues, row: number): RowPlan<Change> | Promise<RowPlan<Change>>;
  /** Writes a lot's changes. A preview leaves it out. */
  write(work: Work, changes: Change[]): Promise<unknown>;
}

interface ImportSpec<Change> extends Pick<RouteSpec, 'roles' | 'subject'> {
  /** The first one names a row in the result. */
  fields: ImportField[] | ((context: Context) => Promise<ImportField[]>);
  /** Runs before the file is received: check here what the path's `id` and the form's other fields name. */
  begin(context: Context, call: { id: string; form: Record<string, string> }): Promise<Importer<Change>>;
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

/** Gives the function that judges the next rows, until it is late, and says what they would change. */
function rowJudge<Change>({ sheet, fields, mapping, answers, questions }: Reading, importer: Importer<Change>) {
  const firstRowOf = new Map<string, number>();
  const given = new Map(Object.entries(answers).map(([field, byValue]) => [field, new Map(Object.entries(byValue))]));
  const prose = fields.filter(({ isProse }) => isProse).map(({ name }) => name);
  const longestOf = (field: string): number => (prose.includes(field) ? LIMITS.textCharacters : LONGEST_CELL);
  function valueIn(cells: string[], field: string): string {
    const typed = cells[mapping[field] ?? -1] ?? '';
    const value = isBlank(typed) && !prose.includes(field) ? '' : typed;
    return given.get(field)?.get(value) ?? value;
  }
  const columns = new Map<string, Set<string>>();
  function column(field: string): Set<string> {
    const all = (): string[] => sheet.rows.map(({ cells }) => valueIn(cells, field).slice(0, longestOf(field)));
    return columns.get(field) ?? (columns.set(field, new Set(all())).get(field) as Set<string>);
  }
  const tooLongIn = (values: RowValues): string | undefined =>
    Object.keys(values).find((field) => (values[field] as string).length > longestOf(field));

  function valuesOf({ cells }: SheetRow): RowValues {
    const pairs = Object.keys(mapping).map((name): [string, string] => [name, valueIn(cells, name)]);
    return Object.fromEntries(pairs.filter(([, text]) => text !== ''));
  }

  type Judged = ImportedRow & Pick<RowPlan<Change>, 'changes'>;
  async function judge(work: Work, { number, cells }: SheetRow, values: RowValues): Promise<Judged> {
    const row = { row: number, label: (values[fields[0]?.name ?? ''] ?? '').slice(0, 200) };
    try {
      if (cells.slice(sheet.header.length).some(Boolean))
        throw badRequest(
          t('It has more cells than the header. Put quotation marks around a value that holds the separator.'),
        );
      const long = tooLongIn(values);
      if (long) throw invalid({ [long]: t('Use at most {count, number} characters.', { count: longestOf(long) }) });
      const { key, message = '', ...planned } = await importer.plan(work, values, number);
      const earlier = key === undefined ? undefined : firstRowOf.get(key);
      if (earlier) return { ...row, outcome: 'skipped', message: t('It repeats row {earlier}.', { earlier }) };
      if (key !== undefined) firstRowOf.set(key, number);
      return { ...row, ...planned, message };
    } catch (error) {
      if (error instanceof UnclearValue && questions.size < MOST_QUESTIONS) {
        const { field, value, choices } = error;
        questions.set(`${field} ${value}`, { field, value, choices: [...choices] });
      }
      return { ...row, outcome: 'failed', message: reasonOf(error, fields).slice(0, LONGEST_MESSAGE) };
    }
  }

  return async (work: Work, rows: SheetRow[], isLate: () => boolean): Promise<Judged[]> => {
    const values = rows.map(valuesOf);
    await importer.lookUp?.(
      work,
      values.filter((each) => !tooLongIn(each)),
      column,
    );
    const judged: Judged[] = [];
    for (const [index, row] of rows.entries()) {
      judged.push(await judge(work, row, values[index] as RowValues));
      if (isLate()) break;
    }
    return judged;
  };
}

/** A multipart POST that previews or imports a CSV or XLSX file, and reports on each row. `ImportDialog` drives it. */
export function importRoute<Change>(
  call: Call<`POST /${string}`, CallSpec & typeof IMPORT_CALL>,
  spec: ImportSpec<Change>,
): Route {
  const { roles, subject } = spec;
  const rules = { roles, subject, through: 'import' } as const;
  return post(call as Call<'POST /:id', typeof call>, rules, async ({ context, params, request }) => {
    await subject?.load(context, params.id);
    const fields = Array.isArray(spec.fields) ? spec.fields : await spec.fields(context);
    const file = await incomingFile(request, LIMITS.spreadsheetBytes);
    const choices = parseInput(ImportChoices, file.fields);
    const importer = await spec.begin(context, { id: params.id, form: file.fields });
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
    const judge = rowJudge(reading, importer);
    const rows: ImportedRow[] = [];
    const takeRows = (advance?: (work: Work, done: number) => Promise<void>): Promise<void> =>
      inSteps(sheet.rows, (some, isLate) =>
        context.transact(async (work) => {
          await preferIndexes(work.db);
          // Rows can name another place than the path's, and two imports would each find one missing.
          if (advance) await lockName(work.db, `import:${call.name}`);
          const judged = await judge(work, some, isLate);
          const changes = judged.flatMap((row) => row.changes ?? []);
          if (advance && changes.length > 0) await importer.write(work, changes);
          rows.push(...judged.map(({ changes: _changes, ...row }) => row));
          await advance?.(work, rows.length);
          return judged.length;
        }),
      );
    const place = `${call.name} ${params.id?.toLowerCase() ?? context.actor.companyId}`;
    if (choices.commit) await importAlone(context, place, sheet.rows.length, takeRows);
    else if (problems.length === 0) await takeRows();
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
