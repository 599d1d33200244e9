import simpleRestProvider from 'ra-data-simple-rest';
import type { DataProvider, Identifier, RaRecord } from 'react-admin';
import { LIMITS } from '@contract/limits';
import { changesBetween } from './changes';
import { call, messageOf, type CallOptions } from './http';
import { fetchList } from './lists';

/** Screens say "partner" where the API says "vendor". A resource may be a nested list, such as `scans/{id}/observations`. */
export const pathOf = (resource: string): string => resource.replace(/^partners\b/, 'vendors');

/** ra-data-simple-rest makes the single-record calls. This turns its PUT into our POST and opens the reply's envelope. */
function records(meta?: unknown): DataProvider {
  return simpleRestProvider('', async (url, options: RequestInit = {}) => {
    const method = (options.method === 'PUT' ? 'POST' : options.method) as CallOptions['method'];
    const body: unknown = typeof options.body === 'string' ? JSON.parse(options.body) : undefined;
    const reply = await call<object>(pathOf((url as string).slice(1)), {
      ...(meta as CallOptions),
      method,
      body,
      signal: options.signal ?? undefined,
    });
    const json: unknown = Object.values(reply).find((value) => typeof value === 'object' && !Array.isArray(value));
    return { status: 200, headers: new Headers(), body: '', json: json ?? {} };
  });
}

/** Tries every record, so that one refusal does not hide what happened to the rest. */
async function forEachRecord<Id extends Identifier>(
  ids: Id[],
  task: (id: Id) => Promise<unknown>,
): Promise<{ data: Id[] }> {
  const failures: unknown[] = [];
  for (const id of ids) await task(id).catch((error: unknown) => failures.push(error));
  if (failures.length > 0) throw new Error(`${failures.length} of ${ids.length} failed: ${messageOf(failures[0])}`);
  return { data: ids };
}

export const dataProvider: DataProvider = {
  getList: (resource, params) => fetchList(pathOf(resource), params),

  async getMany<Item extends RaRecord>(resource: string, { ids }: { ids: Identifier[] }) {
    const data: Item[] = [];
    for (let start = 0; start < ids.length; start += LIMITS.listRows) {
      const id = ids.slice(start, start + LIMITS.listRows);
      data.push(
        ...(await fetchList<Item>(pathOf(resource), { filter: { id }, pagination: { page: 1, perPage: id.length } }))
          .data,
      );
    }
    return { data };
  },

  getManyReference: (resource, { target, id, ...params }) =>
    fetchList(pathOf(resource), { ...params, filter: { ...(params.filter as object), [target]: id } }),

  getOne: (resource, params) => records(params.meta).getOne(resource, params),

  /** `meta.under` names the record that it is made under, such as `partners/{id}`. */
  create(resource, params) {
    const { under } = (params.meta ?? {}) as { under?: string };
    return records().create(under ? `${under}/${pathOf(resource)}` : resource, params);
  },

  update(resource, params) {
    const before = (params.previousData ?? {}) as { version?: number };
    return records().update(resource, {
      ...params,
      data: { ...changesBetween(before, params.data), version: before.version } as never,
    });
  },

  async delete(resource, params) {
    await records().delete(resource, params);
    return { data: (params.previousData ?? { id: params.id }) as never };
  },

  updateMany: (resource, { ids, data }) =>
    forEachRecord(ids, (id) => records().update(resource, { id, data, previousData: { id } })),
  deleteMany: (resource, { ids }) => forEachRecord(ids, (id) => records().delete(resource, { id })),
};
