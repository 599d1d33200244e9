import { useMutation, useQuery, type UseQueryResult } from '@tanstack/react-query';
import {
  useCreate,
  useDelete,
  useGetList,
  type RaRecord,
  type SortPayload,
  type UseGetListHookValue,
} from 'react-admin';
import type { ApiRead, DeletedFrom, ItemOf, ListName, ReplyOf } from '@contract/api';
import { LIMITS } from '@contract/limits';
import { call, type Address, type InputArgs } from './calls';

/** Wraps a write, so that what it changed is fetched again. Every move goes through this. */
export function useWrite(): <Result>(write: () => Promise<Result>) => Promise<Result> {
  const { mutateAsync } = useMutation({ mutationFn: (write: () => Promise<unknown>) => write() });
  return mutateAsync as <Result>(write: () => Promise<Result>) => Promise<Result>;
}

/** A GET that is neither a record nor a paged list. */
export function useRead<Name extends ApiRead>(
  name: Name,
  ...[input]: InputArgs<Address<Name> & { enabled?: boolean }>
): UseQueryResult<ReplyOf<Name>> {
  const { enabled = true, ...address }: { enabled?: boolean } = input ?? {};
  return useQuery({ queryKey: ['read', name, address], queryFn: () => call(name, ...([address] as never)), enabled });
}

/** Every row of a list, in the server's own order unless told otherwise. */
export function useAll<List extends ListName>(
  list: List,
  filter: object = {},
  { enabled = true, sort = { field: '', order: 'ASC' } }: { enabled?: boolean; sort?: SortPayload } = {},
): UseGetListHookValue<ItemOf<List> & RaRecord<string>> {
  const pagination = { page: 1, perPage: LIMITS.listRows };
  return useGetList(list, { filter, sort, pagination, meta: { whole: true } }, { enabled });
}

/** Creates a record. `under` names the one that it is made under, such as `partners/{id}`. */
export function useCreateRecord<List extends ListName>(
  resource: List,
): (data: object, under?: string) => Promise<ItemOf<List>> {
  const [create] = useCreate();
  return (data, under) => create(resource, { data, meta: { under } }, { returnPromise: true }) as Promise<ItemOf<List>>;
}

/** Deletes a record. `resource` is the path before its id, such as `quotes` or `assessments/{id}/uploads`. */
export function useDeleteRecord(resource: DeletedFrom): (id: string) => Promise<unknown> {
  const [remove] = useDelete();
  return (id) => remove(resource, { id }, { returnPromise: true });
}
