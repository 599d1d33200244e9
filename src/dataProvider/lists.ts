import type { GetListParams, RaRecord } from 'react-admin';
import { LIMITS } from '@contract/limits';
import { MESSAGES } from '@contract/messages';
import type { ExportFormat } from '@contract/schemas/lists';
import { saveResponse } from './download';
import { ApiFailure } from './failure';
import { request, send } from './http';
import { keysOf, pathOf } from './paths';
import { queryString, type QueryValue } from './query-string';

type Page<Item> = { data: Item[]; total: number };

function listPath(resource: string, { pagination, sort, filter }: GetListParams): string {
  const query = queryString({
    ...(pagination && { offset: (pagination.page - 1) * pagination.perPage, limit: pagination.perPage }),
    ...(sort?.field && { sort: sort.field, direction: sort.order }),
    ...(filter as Record<string, QueryValue>),
  });
  return `${pathOf(resource)}?${query}`;
}

async function fetchPage<Item>(resource: string, params: GetListParams): Promise<Page<Item>> {
  const { background } = (params.meta ?? {}) as { background?: boolean };
  const reply = await request(listPath(resource, params), { signal: params.signal, background }).catch(
    (error: unknown) => {
      if (error instanceof ApiFailure && error.body.error) error.message = error.body.error;
      throw error instanceof Error && error.message ? error : new Error(MESSAGES.unknown);
    },
  );
  const items = reply[keysOf(resource)[1]];
  if (!Array.isArray(items)) throw new Error(MESSAGES.noItems);
  return { data: items as Item[], total: (reply.count as number | undefined) ?? items.length };
}

/** The one function behind every list. With `meta.whole` it reads page after page, until it has every row. */
export async function fetchList<Item extends RaRecord>(resource: string, params: GetListParams): Promise<Page<Item>> {
  if (!(params.meta as { whole?: boolean } | undefined)?.whole) return fetchPage(resource, params);
  // By id, since a row that is added meanwhile pushes another onto the next page too.
  const rows = new Map<unknown, Item>();
  for (let page = 1; ; page += 1) {
    const { data, total } = await fetchPage<Item>(resource, {
      ...params,
      pagination: { page, perPage: LIMITS.listRows },
    });
    for (const row of data) rows.set(row.id, row);
    if (page * LIMITS.listRows >= total) return { data: [...rows.values()], total: rows.size };
  }
}

/** Saves every row that matches as a spreadsheet. */
export async function exportList(resource: string, params: GetListParams, format: ExportFormat): Promise<void> {
  await saveResponse(
    await send(listPath(resource, { ...params, filter: { ...(params.filter as object), export: format } })),
  );
}
