import { inArray, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { DEFAULT_PAGE_SIZE } from '@contract/constants';
import { LIMITS } from '@contract/limits';
import { storable } from '@contract/text';
import type { Actor } from '../actor';
import { allOf, anyOf } from '../database/sql';
import { parseInput } from '../validation';
import { bareType, type AnyDeclaration, type ReaderFields } from './fields';

export interface ListPlan {
  where: SQL;
  orderBy: SQL[];
  offset: number;
  limit: number;
}

interface Paging {
  offset: number;
  limit: number;
  sort?: string;
  direction?: 'ASC' | 'DESC';
  q?: string;
}

const wholeNumber = z
  .string()
  .regex(/^\d{1,9}$/, 'Enter a whole number, 0 or more.')
  .transform(Number);
const withoutDirection = (sort: string): string => sort.replace(/^-/, '');

/** A filter's value arrives as text, once or several times. */
function filterValues(field: z.ZodType): z.ZodType {
  const type = bareType(field instanceof z.ZodArray ? field.element : field);
  let one: z.ZodType = type instanceof z.ZodString ? type.overwrite(storable) : type;
  if (type instanceof z.ZodBoolean) one = z.stringbool('Choose true or false.');
  if (type instanceof z.ZodNumber) one = wholeNumber;
  return z.preprocess((value) => [value].flat(), z.array(one).max(LIMITS.listRows)).optional();
}

/** The query that the list takes from a reader with this view. */
export function listQuerySchema(declaration: AnyDeclaration, { shape }: z.ZodObject): z.ZodObject {
  const filters = ['id', ...(declaration.filters ?? [])].filter((name) => name in shape);
  const sorts = ['id', 'createdAt', ...declaration.sort.map(withoutDirection)].filter((name) => name in shape);
  const named = Object.entries(declaration.namedFilters ?? {});
  return z.strictObject({
    offset: wholeNumber.default(0).describe('How many rows to skip'),
    limit: wholeNumber
      .pipe(z.number().min(1).max(LIMITS.listRows))
      .default(DEFAULT_PAGE_SIZE)
      .describe(`Rows in the reply: ${DEFAULT_PAGE_SIZE} unless given, ${LIMITS.listRows} at most`),
    sort: z.enum([...new Set(sorts)]).optional(),
    direction: z
      .string()
      .toUpperCase()
      .pipe(z.enum(['ASC', 'DESC']))
      .optional()
      .describe('ASC or DESC'),
    q: z
      .string()
      .trim()
      .max(500)
      .overwrite(storable)
      .optional()
      .describe('Text to search for, whatever its case and accents'),
    ...Object.fromEntries(filters.map((name) => [name, filterValues(shape[name] as z.ZodType)])),
    ...Object.fromEntries(named.map(([name, filter]) => [name, filter.value.optional()])),
  });
}

export function planList(
  declaration: AnyDeclaration,
  fields: ReaderFields,
  actor: Actor,
  schema: z.ZodObject,
  query: unknown,
): ListPlan {
  const { offset, limit, sort, direction, q, ...filters } = parseInput(schema, query) as unknown as Paging;
  const { table } = declaration.scope;

  const filterClauses = Object.entries(filters as Record<string, unknown[] | undefined>).map(([name, values]) => {
    if (values === undefined) return undefined;
    const named = declaration.namedFilters?.[name];
    if (named) return named.where(values as never, actor);
    const field = sql`${fields.valueOf(name)}`;
    const isList = fields.view.shape[name] instanceof z.ZodArray;
    return isList ? anyOf(...values.map((value) => sql`${value} = any(${field})`)) : inArray(field, values);
  });

  const [fallback] = declaration.sort;
  const descending = direction ? direction === 'DESC' : !sort && fallback.startsWith('-');
  const way = sql.raw(descending ? 'desc' : 'asc');
  const sorted = sort ?? withoutDirection(fallback);
  return {
    where: allOf(declaration.scope.where(actor), q ? fields.matching(q) : false, ...filterClauses),
    // The id makes the order stable across pages. With all three going one way, one index serves both directions.
    orderBy: [
      sql`${fields.orderOf(sorted)} ${way}${sql.raw(fields.canBeNull(sorted) ? ' nulls last' : '')}`,
      sql`${table.createdAt} ${way}`,
      sql`${table.id} ${way}`,
    ],
    offset,
    limit,
  };
}
