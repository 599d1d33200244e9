import { Box, Button } from '@mui/material';
import { useContext, type ReactElement, type ReactNode } from 'react';
import { DataTable, Pagination, useListContext, type RaRecord } from 'react-admin';
import { messageOf } from '../../dataProvider/http';
import { EmptyState, type EmptyStateProps } from '../EmptyState';
import { RowsSkeleton } from '../Skeletons';
import { SelectPage, SelectRow } from './SelectBox';
import { SelectingContext } from './selecting';

/** Give these to a column's `sx` to drop it on a narrower screen. */
export const fromTablet = { display: { xs: 'none', sm: 'table-cell' } };
export const fromDesktop = { display: { xs: 'none', lg: 'table-cell' } };

export interface RecordTableProps<Item> {
  /** What to say when there is nothing yet. */
  empty: EmptyStateProps;
  /** Where a click on a row leads. */
  linkTo?: (record: Item) => string;
  children: ReactNode;
}

/** The rows of the surrounding list, with its loading, failed and empty states and its paging. */
export function RecordTable<Item extends RaRecord>({ empty, linkTo, children }: RecordTableProps<Item>): ReactElement {
  const { data, total = 0, error, isPending, refetch, filterValues, setFilters, perPage } = useListContext<Item>();
  const isSelecting = useContext(SelectingContext);
  if (error) {
    return (
      <EmptyState title="This list could not be loaded" text={messageOf(error)}>
        <Button variant="outlined" onClick={() => void refetch()}>
          Try again
        </Button>
      </EmptyState>
    );
  }
  if (isPending) return <RowsSkeleton />;
  if (data.length === 0 && Object.keys(filterValues as object).length > 0) {
    return (
      <EmptyState title="Nothing matches" text="Try other words, or fewer filters.">
        <Button variant="outlined" onClick={() => setFilters({})}>
          Clear the filters
        </Button>
      </EmptyState>
    );
  }
  if (data.length === 0) return <EmptyState {...empty} />;
  return (
    <>
      <Box
        sx={{
          overflowX: 'auto',
          '& tbody td': { height: 56, py: 1 },
          '& td, & th': { px: { xs: 1.25, sm: 2 } },
          '& tbody tr:last-child td': { borderBottom: 0 },
        }}
      >
        <DataTable<Item>
          bulkActionButtons={false}
          rowClick={linkTo ? (_id, _resource, record) => linkTo(record as Item) : false}
          hover={linkTo !== undefined}
        >
          {isSelecting && (
            <DataTable.Col<Item>
              label={<SelectPage />}
              sx={{ width: 56 }}
              render={(row) => <SelectRow id={String(row.id)} name={String(row.name ?? row.title)} />}
            />
          )}
          {children}
        </DataTable>
      </Box>
      {total > Math.min(perPage, 25) && (
        <Pagination
          rowsPerPageOptions={[...new Set([perPage, 25, 50, 100])].toSorted((a, b) => a - b)}
          sx={{ borderTop: 1, borderColor: 'divider' }}
        />
      )}
    </>
  );
}
