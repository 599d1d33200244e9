import simpleRestProvider from 'ra-data-simple-rest';
import type { DataProvider, Identifier, RaRecord } from 'react-admin';
import type { ApiCall } from '@contract/api';
import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import { call, handOver, open, submitTo, urlOf, type CallInput, type InputArgs } from './calls';
import { changesBetween } from './changes';
import { saveResponse } from './download';
import { messageOf } from './failure';
import { request, type RequestOptions } from './http';
import { exportList, fetchList } from './lists';
import { keysOf, pathOf } from './paths';

type RecordMethod =
  `get${'List' | 'One' | 'Many' | 'ManyReference'}` | 'create' | `${'update' | 'delete'}${'' | 'Many'}`;

/** ra-data-simple-rest makes the single-record calls. This turns its PUT into our POST and opens the reply's envelope. */
function records(resource: string, meta?: unknown): DataProvider {
  return simpleRestProvider('', async (url, options: RequestInit = {}) => {
    const method = (options.method === 'PUT' ? 'POST' : options.method) as RequestOptions['method'];
    const body: unknown = typeof options.body === 'string' ? JSON.parse(options.body) : undefined;
    const signal = options.signal ?? undefined;
    const reply = await request(pathOf((url as string).slice(1)), {
      ...(meta as RequestOptions),
      method,
      body,
      signal,
    });
    return { status: 200, headers: new Headers(), body: '', json: reply[keysOf(resource)[0]] ?? {} };
  });
}

/** Tries every record, so that one refusal does not hide what happened to the rest. */
async function forEachRecord<Id extends Identifier>(
  ids: Id[],
  task: (id: Id) => Promise<unknown>,
): Promise<{ data: Id[] }> {
  const failures: unknown[] = [];
  for (const id of ids) await task(id).catch((error: unknown) => failures.push(error));
  if (failures.length > 0)
    throw new Error(
      t('{count} of {count2} failed: {reason}', {
        count: failures.length,
        count2: ids.length,
        reason: messageOf(failures[0]),
      }),
    );
  return { data: ids };
}

const recordMethods: Pick<DataProvider, RecordMethod> = {
  getList: (resource, params) => fetchList(resource, params),

  async getMany<Item extends RaRecord>(resource: string, { ids }: { ids: Identifier[] }) {
    const data: Item[] = [];
    for (let start = 0; start < ids.length; start += LIMITS.listRows) {
      const id = ids.slice(start, start + LIMITS.listRows);
      data.push(
        ...(await fetchList<Item>(resource, { filter: { id }, pagination: { page: 1, perPage: id.length } })).data,
      );
    }
    return { data };
  },

  getManyReference: (resource, { target, id, ...params }) =>
    fetchList(resource, { ...params, filter: { ...(params.filter as object), [target]: id } }),

  getOne: (resource, params) => records(resource, params.meta).getOne(resource, params),

  /** `meta.under` names the record that it is made under, such as `partners/{id}`. */
  create(resource, params) {
    const { under } = (params.meta ?? {}) as { under?: string };
    return records(resource).create(under ? `${under}/${pathOf(resource)}` : resource, params);
  },

  update(resource, params) {
    const before = (params.previousData ?? {}) as { version?: number };
    return records(resource, params.meta).update(resource, {
      ...params,
      data: { ...changesBetween(before, params.data), version: before.version } as never,
    });
  },

  async delete(resource, params) {
    await records(resource).delete(resource, params);
    return { data: (params.previousData ?? { id: params.id }) as never };
  },

  updateMany: (resource, { ids, data }) =>
    forEachRecord(ids, (id) => records(resource).update(resource, { id, data, previousData: { id } })),
  deleteMany: (resource, { ids }) => forEachRecord(ids, (id) => records(resource).delete(resource, { id })),
};

/** Records go through react-admin's methods. Moves, and every other call of the contract, go through the rest. */
export const dataProvider = {
  ...recordMethods,
  ...{ call, submitTo, open, urlOf, handOver, exportList },
  download: async <Name extends ApiCall>(name: Name, ...input: InputArgs<CallInput<Name>>): Promise<void> =>
    saveResponse(await open(name, ...input)),
};
