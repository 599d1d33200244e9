import type { ReactElement, ReactNode } from 'react';
import { ListBase, useResourceDefinition, type ListBaseProps, type RaRecord } from 'react-admin';
import { DEFAULT_PAGE_SIZE } from '@contract/constants';
import { POLL_MS } from '../RecordPage';
import { Section } from '../Section';
import { ExportMenu } from './ExportMenu';

interface RelatedListProps<Item> extends Pick<ListBaseProps, 'filter' | 'sort' | 'perPage'> {
  title: string;
  /** A resource, or a nested list such as `customers/{id}/quotes`. */
  resource: string;
  actions?: ReactNode;
  /** While this holds for a row, the list is fetched again every second. */
  isBusy?: (record: Item) => boolean;
  children: ReactNode;
}

/** A list in a card on another record's page. */
export function RelatedList<Item extends RaRecord>({
  title,
  actions,
  isBusy,
  children,
  ...list
}: RelatedListProps<Item>): ReactElement {
  const { options } = useResourceDefinition<Pick<ListBaseProps, 'sort'>>({ resource: list.resource.split('/').at(-1) });
  return (
    <ListBase<Item>
      sort={options?.sort ?? { field: 'createdAt', order: 'DESC' }}
      perPage={DEFAULT_PAGE_SIZE}
      {...list}
      disableSyncWithLocation
      storeKey={false}
      queryOptions={
        isBusy && {
          meta: { background: true },
          staleTime: 0,
          refetchInterval: ({ state }) => (state.data?.data.some(isBusy) ? POLL_MS : false),
        }
      }
    >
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
