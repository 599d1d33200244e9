import type { GetListParams, RaRecord } from 'react-admin';
import { MESSAGES } from '@contract/messages';
import { ApiFailure, call } from './http';

export function listQuery({ pagination, sort, filter }: Omit<GetListParams, 'meta'>): URLSearchParams {
  const query = new URLSearchParams();
  if (pagination) {
    query.set('offset', String((pagination.page - 1) * pagination.perPage));
    query.set('limit', String(pagination.perPage));
  }
  if (sort?.field) {
    query.set('sort', sort.field);
    query.set('direction', sort.order);
  }
  for (const [name, value] of Object.entries((filter ?? {}) as Record<string, string | string[] | null | undefined>)) {
    for (const each of [value ?? []].flat()) if (each !== '') query.append(name, each);
  }
  return query;
}

/** The one function behind every list. The items are in whichever field of the reply is an array. */
export async function fetchList<Item extends RaRecord>(
  path: string,
  params: GetListParams,
): Promise<{ data: Item[]; total: number }> {
  const { background } = (params.meta ?? {}) as { background?: boolean };
  const reply = await call<{ count?: number }>(`${path}?${listQuery(params)}`, {
    signal: params.signal,
    background,
  }).catch((error: unknown) => {
    if (error instanceof ApiFailure && error.body.error) error.message = error.body.error;
    throw error instanceof Error && error.message ? error : new Error(MESSAGES.unknown);
  });
  const items = Object.values(reply).find(Array.isArray) as Item[] | undefined;
  if (!items) throw new Error(MESSAGES.noItems);
  return { data: items, total: reply.count ?? items.length };
}
