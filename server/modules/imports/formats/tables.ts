import { t } from '@contract/i18n';
import type { ImportFormat } from '@contract/lifecycles/imports';
import { fromPlainText } from '@contract/markdown';
import { areScores, meaningOf } from '@contract/typed-values';
import { headerKey } from '../../../platform/spreadsheets/headers';
import { isFooter, openTables, type Table } from '../../../platform/spreadsheets/read';
import { UnreadableFile } from '../../../platform/unreadable';
import type { Plan } from '../plan';
import { textsFor } from '../texts';
import { BUILT_IN, BUILT_IN_NAMES, byNames, ownFields } from './common';
import { GHOSTWRITER_COLUMNS, ghostwriterWording } from './ghostwriter';
import { readAsvsRows } from './owasp';

const ASVS_COLUMNS = ['req_id', 'req_description', 'chapter_name'];

const has = ({ header }: Table, name: string): boolean => header.map(headerKey).includes(headerKey(name));

async function* recordsOf(table: Table): AsyncGenerator<Record<string, string>> {
  const keys = table.header.map((name) =>
    name.length > 1 ? name.toLowerCase().replace(/[\s-]+/g, '_') : name.toUpperCase(),
  );
  for await (const { cells } of table.rows())
    yield Object.fromEntries(keys.map((key, index) => [key, cells[index] ?? '']));
}

async function readSheet(table: Table, plan: Plan): Promise<void> {
  const { html } = textsFor(plan);
  // A cell is plain text, unless another tool has plainly filled it with HTML.
  const convert = (text: string): string =>
    /^<(p|ul|ol|div|pre)[\s>][^]*>$/.test(text) ? html(text) : fromPlainText(text);
  const rated = table.header.findIndex((name) => meaningOf(name, { severity: BUILT_IN.severity }));
  const ratings = new Set<string>();
  for await (const { cells } of table.rows()) ratings.add(cells[rated] ?? '');
  const amongScores = areScores(ratings);
  for await (const { number, cells } of table.rows()) {
    if (isFooter({ number, cells }) && !/\s\p{L}/u.test(cells.find(Boolean) ?? '')) continue;
    if (cells.slice(table.header.length).some(Boolean))
      throw new UnreadableFile(
        t('Row {number} has more cells than the header. Put quotation marks around a value that holds the separator.', {
          number,
        }),
      );
    const named = table.header.map((name, index): [string, string] => [
      name || `Column ${index + 1}`,
      cells[index] ?? '',
    ]);
    await plan.template(byNames(named, convert, ownFields(plan, { internal: true }), { amongScores }));
  }
}

/** Nothing if it is no table that this knows. */
export async function readTables(bytes: Buffer, plan: Plan): Promise<ImportFormat | undefined> {
  const tables = await openTables(bytes, { known: [...BUILT_IN_NAMES, ...GHOSTWRITER_COLUMNS, ...ASVS_COLUMNS] });
  let format: ImportFormat | undefined;
  for (const table of tables) {
    if (ASVS_COLUMNS.every((name) => has(table, name))) {
      const rows: object[] = [];
      // A row of totals has neither.
      for await (const record of recordsOf(table)) if (record.req_id || record.req_description) rows.push(record);
      format = await readAsvsRows(rows, plan).then(() => 'asvs-csv');
    } else if (GHOSTWRITER_COLUMNS.filter((name) => has(table, name)).length > 1) {
      const texts = textsFor(plan);
      for await (const record of recordsOf(table))
        await plan.template({ ...ghostwriterWording(record, texts, ownFields(plan)), tags: record.tags?.split(',') });
      format = 'ghostwriter-csv';
    } else if (table.recognized > 1 && table.header.some((name) => meaningOf(name, { title: BUILT_IN.title }))) {
      format = await readSheet(table, plan).then(() => 'spreadsheet');
    } else if (table.header.length > 0) plan.lose(t('sheets that have no column of titles'));
  }
  return format;
}
