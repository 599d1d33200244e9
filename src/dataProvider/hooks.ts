import { useMutation, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useGetList, type RaRecord, type SortPayload, type UseGetListHookValue } from 'react-admin';
import { LIMITS } from '@contract/limits';
import { api } from './http';

/** Wraps a write, so that what it changed is fetched again. Every write goes through this. */
export function useWrite(): <Result>(write: () => Promise<Result>) => Promise<Result> {
  const { mutateAsync } = useMutation({ mutationFn: (write: () => Promise<unknown>) => write() });
  return mutateAsync as <Result>(write: () => Promise<Result>) => Promise<Result>;
}

/** A GET that is neither a record nor a paged list. */
export function useRead<Reply>(path: string, enabled = true): UseQueryResult<Reply> {
  return useQuery({ queryKey: ['read', path], queryFn: () => api.get<Reply>(path), enabled });
}

/** A short list whole, in the server's own order unless told otherwise. */
export function useAll<Item extends RaRecord>(
  resource: string,
  filter: object = {},
  { enabled = true, sort = { field: '', order: 'ASC' } }: { enabled?: boolean; sort?: SortPayload } = {},
): UseGetListHookValue<Item> {
  return useGetList<Item>(resource, { filter, sort, pagination: { page: 1, perPage: LIMITS.listRows } }, { enabled });
}
