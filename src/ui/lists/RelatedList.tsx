import { useEffect, type ReactElement, type ReactNode } from 'react';
import { ListBase, useListContext, useResourceDefinition, type ListBaseProps, type RaRecord } from 'react-admin';
import { useSearchParams } from 'react-router-dom';
import type { ListName } from '@contract/api';
import { DEFAULT_PAGE_SIZE } from '@contract/constants';
import { POLL_MS } from '../RecordPage';
import { Section } from '../Section';
import { ExportMenu } from './ExportMenu';

interface RelatedListProps<Item> extends Pick<ListBaseProps, 'filter' | 'sort' | 'perPage'> {
  title: string;
  /** A resource, or a nested list such as `customers/{id}/quotes`. */
  resource: ListName;
  actions?: ReactNode;
  /** While this holds for a row, the list is fetched again every second. */
  isBusy?: (record: Item) => boolean;
  /** Keeps its filters in the address, beside the page's `tab`, which react-admin's own way would drop. */
  filtersInAddress?: boolean;
  children: ReactNode;
}

function filtersIn(query: URLSearchParams): object {
  try {
    return { ...(JSON.parse(query.get('filter') ?? '{}') as object) };
  } catch {
    return {};
  }
}

function FilterKeeper(): null {
  const filters = JSON.stringify(useListContext().filterValues);
  const [query, setQuery] = useSearchParams();
  useEffect(() => {
    if (filters === (query.get('filter') ?? '{}')) return;
    const next = new URLSearchParams(query);
    if (filters === '{}') next.delete('filter');
    else next.set('filter', filters);
    setQuery(next, { replace: true });
  }, [filters, query, setQuery]);
  return null;
}

/** A list in a card on another record's page. */
export function RelatedList<Item extends RaRecord>({
  title,
  actions,
  isBusy,
  filtersInAddress,
  children,
  ...list
}: RelatedListProps<Item>): ReactElement {
  const { options } = useResourceDefinition<Pick<ListBaseProps, 'sort'>>({ resource: list.resource.split('/').at(-1) });
  const [query] = useSearchParams();
  return (
    <ListBase<Item>
      sort={options?.sort ?? { field: 'createdAt', order: 'DESC' }}
      perPage={DEFAULT_PAGE_SIZE}
      {...list}
      filterDefaultValues={filtersInAddress ? filtersIn(query) : undefined}
      disableSyncWithLocation
      storeKey={false}
      queryOptions={{
        // The table shows a failure in place. A notice would outlive the page of a record that was just deleted.
        onError: () => undefined,
        ...(isBusy && {
          meta: { background: true },
          staleTime: 0,
          refetchInterval: ({ state }) => (state.data?.data.some(isBusy) ? POLL_MS : false),
        }),
      }}
    >
      {filtersInAddress && <FilterKeeper />}
      <Section
        title={title}
        actions={
          <>
            <ExportMenu isCompact />
            {actions}
          </>
        }
        flush
      >
        {children}
      </Section>
    </ListBase>
  );
}
