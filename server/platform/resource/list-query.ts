import { inArray, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { withoutDirection } from '@contract/resource/list-query';
import type { Actor } from '../actor';
import { allOf, anyOf } from '../database/sql';
import type { AnyDeclaration, ReaderFields } from './fields';

export interface ListPlan {
  where: SQL;
  orderBy: SQL[];
}

export interface ListQuery {
  offset: number;
  limit: number;
  sort?: string;
  direction?: 'ASC' | 'DESC';
  q?: string;
}

export function planList(declaration: AnyDeclaration, actor: Actor, fields: ReaderFields, query: ListQuery): ListPlan {
  const { offset, limit, sort, direction, q, ...filters } = query;
  const { table } = declaration.scope;

  const filterClauses = Object.entries(filters as Record<string, unknown[] | undefined>).map(([name, values]) => {
    if (values === undefined) return undefined;
    const named = declaration.filterBy?.[name];
    if (named) return named(values as never, actor);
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
  };
}
