import ColumnsIcon from '@mui/icons-material/ViewColumnOutlined';
import { Alert, Box, Button, IconButton } from '@mui/material';
import { lazy, Suspense, useContext, useState, type ReactElement, type ReactNode } from 'react';
import { DataTable, Pagination, useListContext, type RaRecord } from 'react-admin';
import { t } from '@contract/i18n';
import { isUnanswered, messageOf } from '../../dataProvider/failure';
import { EmptyState, type EmptyStateProps } from '../EmptyState';
import { RowsSkeleton } from '../Skeletons';
import { SelectPage, SelectRow } from './SelectBox';
import { ListLayoutContext } from './layout';
import { moveByKey } from './moveByKey';
import { SelectingContext } from './selecting';
import { useColumns } from './useColumns';

const ColumnChooser = lazy(() => import('./ColumnChooser'));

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
  const [isSelecting, layout] = [useContext(SelectingContext), useContext(ListLayoutContext)];
  const { shown, offered, chosen } = useColumns(children);
  const [chooserAnchor, setChooserAnchor] = useState<HTMLElement>();
  // Rows outlast a lost connection, and with them any dialog that was opened from one.
  if (error && !(data?.length && isUnanswered(error))) {
    return (
      <EmptyState title={t('This list could not be loaded')} text={messageOf(error)}>
        <Button variant="outlined" onClick={() => void refetch()}>
          {t('Try again')}
        </Button>
      </EmptyState>
    );
  }
  if (isPending || !data) return <RowsSkeleton />;
  if (data.length === 0 && Object.keys(filterValues as object).length > 0) {
    return (
      <EmptyState title={t('Nothing matches')} text={t('Try other words, or fewer filters.')}>
        <Button variant="outlined" onClick={() => setFilters({})}>
          {t('Clear the filters')}
        </Button>
      </EmptyState>
    );
  }
  if (data.length === 0) return <EmptyState {...empty} />;
  return (
    <>
      {error && (
        <Alert severity="warning" square>
          {t('These rows may be out of date. {reason}', { reason: messageOf(error) })}
        </Alert>
      )}
      <Box
        onKeyDown={layout && moveByKey}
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
          {shown}
          {offered.length > 1 && (
            <DataTable.Col<Item>
              sx={{ ...fromTablet, width: 40, '&&&': { px: 0.5 } }}
              render={() => null}
              label={
                <IconButton
                  size="small"
                  aria-label={t('Choose columns')}
                  onClick={({ currentTarget }) => setChooserAnchor(currentTarget)}
                >
                  <ColumnsIcon fontSize="small" />
                </IconButton>
              }
            />
          )}
        </DataTable>
      </Box>
      <Suspense>
        {chooserAnchor && layout && (
          <ColumnChooser
            {...{ anchor: chooserAnchor, offered, chosen }}
            onChange={layout.setColumns}
            onClose={() => setChooserAnchor(undefined)}
          />
        )}
      </Suspense>
      {total > Math.min(perPage, 25) && (
        <Pagination
          rowsPerPageOptions={[...new Set([perPage, 25, 50, 100])].toSorted((a, b) => a - b)}
          sx={{ borderTop: 1, borderColor: 'divider' }}
        />
      )}
    </>
  );
}
