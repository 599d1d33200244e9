import type { SQL } from 'drizzle-orm';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { t } from '@contract/i18n';
import { SOURCE_LANGUAGE } from '@contract/languages';
import { minorUnitsPerMajor } from '@contract/money';
import { bareType } from '@contract/resource/views';
import { CalendarDate, Instant, Money, SignedMoney } from '@contract/schemas/common';
import { ExportQuery, PORTAL_ID } from '@contract/schemas/lists';
import { capitalize, spelledOut } from '@contract/text';
import { fieldLabel } from '@contract/words/fields';
import type { Context } from '../context';
import { inLanguage } from '../language';
import { sendSpreadsheet } from '../spreadsheets/send';
import type { Cell } from '../spreadsheets/tasks';
import { parseInput } from '../validation';
import { readerFields } from './fields';
import type { Resource, Shown } from './resource';

/** A name such as `taxId` is for people after all when it holds free text. */
function isForPrograms(name: string, type?: z.ZodType): boolean {
  const namesRecord = /Ids?$/.test(name) && !(type && bareType(type) instanceof z.ZodString);
  return namesRecord || ['id', 'can', 'version'].includes(name);
}

/** In the form that spreadsheet programs read as a time. */
const timeOf = (instant: string): string => new Date(instant).toISOString().slice(0, 19).replace('T', ' ');

export function inWords(value: unknown): string {
  if (typeof value === 'boolean') return value ? t('Yes') : t('No');
  if (Array.isArray(value)) return value.map(inWords).filter(Boolean).join('; ');
  if (typeof value === 'string' && /^\d{4}-\d\d-\d\dT/.test(value) && Instant.safeParse(value).success)
    return `${timeOf(value)} UTC`;
  if (typeof value !== 'object' || value === null) return String((value as string | number | null) ?? '');
  if ('name' in value) return inWords(value.name);
  return Object.entries(value)
    .filter(([name, part]) => !isForPrograms(name) && inWords(part) !== '')
    .map(([name, part]) => `${fieldLabel(name)}: ${inWords(part)}`)
    .join(', ');
}

function cellOf(type: z.ZodType, value: unknown, { currency }: Shown): Cell {
  if (value === null || value === undefined) return null;
  if (type === Money || type === SignedMoney) return Number(value) / minorUnitsPerMajor(String(currency));
  if (type === Instant) return { date: timeOf(value as string) };
  if (type === CalendarDate) return { date: value as string };
  if (type instanceof z.ZodEnum) return capitalize(inWords(value).replaceAll('-', ' '));
  if (type instanceof z.ZodRecord && type.valueType === Money) {
    return inWords(Object.entries(value).map(([code, amount]) => `${amount / minorUnitsPerMajor(code)} ${code}`));
  }
  return typeof value === 'number' ? value : inWords(value);
}

/** Sends the rows that a list's query matches, with the fields of the reader's own view as columns. */
export async function sendExport(
  context: Context,
  response: FastifyReply,
  resource: Resource,
  { export: wanted, ...query }: Record<string, unknown>,
  within?: SQL,
): Promise<void> {
  const { export: format = 'csv' } = parseInput(ExportQuery, { export: wanted });
  const { declaration } = resource;
  const { view, readable } = readerFields(declaration, context.actor);
  const telling = Object.keys(view.shape).filter(
    (name) => !isForPrograms(name, view.shape[name] as z.ZodType) && name !== 'createdAt',
  );
  const columns = readable(
    declaration.exported?.filter((name) => !isForPrograms(name, view.shape[name] as z.ZodType)) ?? [
      ...telling,
      'createdAt',
      ...(declaration.isReimported ? ['id'] : []),
    ],
  );
  const types = columns.map((name) => bareType(view.shape[name] as z.ZodType));
  const more = (await declaration.moreColumns?.(context)) ?? [];
  const batches = await resource.listAll(context, query, within);
  await context.transact((work) => work.record(`${declaration.name}.exported`, null, columns));

  async function* rows(): AsyncGenerator<Cell[][]> {
    yield [
      columns
        .map(
          (name, index) => (name === 'id' ? PORTAL_ID : spelledOut(name)) + (types[index] === Instant ? ' (UTC)' : ''),
        )
        .concat(more.map(({ header }) => header)),
    ];
    for await (const records of batches) {
      const cellsOf = (record: Shown): Cell[] =>
        columns
          .map((name, index) => cellOf(types[index] as z.ZodType, record[name], record))
          .concat(more.map((column) => column.cellOf(record)));
      // Scripts read these files, and the portal imports them again.
      yield inLanguage(SOURCE_LANGUAGE, () => records.map(cellsOf));
    }
  }
  await sendSpreadsheet(context, response, { name: declaration.plural.toLowerCase(), format }, rows());
}
