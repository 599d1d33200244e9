import type { ComponentProps, ReactElement } from 'react';
import { useGetList } from 'react-admin';
import { RelatedList } from './RelatedList';

const ROWS = 8;

/** Left out while it would be empty. */
export function ListIfAny(list: ComponentProps<typeof RelatedList>): ReactElement | false {
  const { total = 0 } = useGetList(list.resource, {
    filter: list.filter,
    sort: { field: '', order: 'ASC' },
    pagination: { page: 1, perPage: 1 },
  });
  return total > 0 && <RelatedList perPage={ROWS} {...list} />;
}
