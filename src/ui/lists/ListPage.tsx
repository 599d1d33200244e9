import FilterIcon from '@mui/icons-material/FilterListOutlined';
import { Box, Button, Card, Drawer, Stack } from '@mui/material';
import { lazy, Suspense, useState, type ComponentType, type ReactElement, type ReactNode } from 'react';
import { ListBase, useListContext, useResourceDefinition, type ListBaseProps } from 'react-admin';
import { t } from '@contract/i18n';
import { countOf } from '@contract/words/nouns';
import { PageHeader } from '../PageHeader';
import { useIsAtLeast } from '../useIsAtLeast';
import { ExportMenu } from './ExportMenu';
import { SearchBox } from './SearchBox';
import { ListLayoutContext, useChosenColumns, type ListLayout } from './layout';
import { SelectingContext, useBulkFields, useSelectionOfThisSearch } from './selecting';

// These hold forms, which the first list should not wait for.
const SavedViews = lazy(() => import('./SavedViews'));
const BulkBar = lazy(() => import('./BulkBar'));

interface ListPageProps {
  title: string;
  /** One row, for the count under the title. */
  noun: string;
  actions?: ReactNode;
  /** `ChoiceFilter`s for the rail. */
  filters?: ReactNode;
  /** Buttons that act on the selected rows, in place of the bulk edit. */
  bulkActions?: ComponentType<{ onDone: () => void }>;
  choices?: ListLayout['choices'];
  /** Above the list. */
  notice?: ReactNode;
  /** For a list that is not its resource's own. */
  list?: Pick<ListBaseProps, 'resource' | 'filter' | 'sort' | 'perPage' | 'queryOptions'>;
  children: ReactNode;
}

function FilterSheet({ children }: { children: ReactNode }): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  const active = Object.keys(useListContext().filterValues as object).filter((name) => name !== 'q').length;
  return (
    <>
      <Button variant="outlined" startIcon={<FilterIcon />} onClick={() => setIsOpen(true)} sx={{ flex: 'none' }}>
        {t('Filters')}
        {active > 0 && ` (${active})`}
      </Button>
      <Drawer
        anchor="bottom"
        open={isOpen}
        onClose={() => setIsOpen(false)}
        slotProps={{ paper: { 'aria-label': t('Filters'), sx: { maxHeight: '80dvh' } } }}
      >
        <Stack spacing={2} sx={{ p: 2 }}>
          {children}
          <Button variant="contained" onClick={() => setIsOpen(false)}>
            {t('Show the results')}
          </Button>
        </Stack>
      </Drawer>
    </>
  );
}

function ListBody({
  title,
  noun,
  actions,
  filters,
  bulkActions: BulkActions,
  choices = {},
  notice,
  children,
}: ListPageProps): ReactElement {
  const { total, onUnselectItems } = useListContext();
  useSelectionOfThisSearch();
  const columns = useChosenColumns();
  const [isSelecting, setIsSelecting] = useState(false);
  const offersBulkEdit = (useBulkFields().length > 0 || BulkActions) && (total ?? 0) > 1 && !isSelecting;
  const views = (
    <Suspense>
      <SavedViews {...columns} />
    </Suspense>
  );
  function stopSelecting(): void {
    onUnselectItems();
    setIsSelecting(false);
  }
  const hasRail = useIsAtLeast('md') && filters !== undefined;
  return (
    <>
      <PageHeader
        title={title}
        summary={total === undefined ? '\u00a0' : countOf(total, noun)}
        actions={
          <>
            {offersBulkEdit && (
              <Button variant="outlined" onClick={() => setIsSelecting(true)}>
                {t('Select rows')}
              </Button>
            )}
            <ExportMenu />
            {actions}
          </>
        }
      />
      {notice}
      <Box
        sx={{
          display: 'grid',
          gap: hasRail ? 3 : 2,
          alignItems: 'start',
          gridTemplateColumns: hasRail ? '220px minmax(0, 1fr)' : 'minmax(0, 1fr)',
        }}
      >
        <Stack spacing={hasRail ? 2.5 : 1} direction={hasRail || !filters ? 'column' : 'row'} sx={{ maxWidth: 480 }}>
          <SearchBox />
          {hasRail || !filters ? (
            <>
              {filters}
              {views}
            </>
          ) : (
            <FilterSheet>
              {filters}
              {views}
            </FilterSheet>
          )}
        </Stack>
        {/* Hidden overflow would keep the bulk bar from sticking to the window. */}
        <Card sx={{ overflow: 'clip' }}>
          <Suspense>
            {isSelecting && (
              <BulkBar
                noun={noun}
                choices={choices}
                onClose={stopSelecting}
                actions={BulkActions && <BulkActions onDone={stopSelecting} />}
              />
            )}
          </Suspense>
          <ListLayoutContext value={{ ...columns, choices }}>
            <SelectingContext value={isSelecting}>{children}</SelectingContext>
          </ListLayoutContext>
        </Card>
      </Box>
    </>
  );
}

/** A whole page of one list. Its search, filters, sort and page are in the address. */
export function ListPage({ list, ...props }: ListPageProps): ReactElement {
  const { options } = useResourceDefinition<Pick<ListBaseProps, 'sort' | 'perPage'>>({ resource: list?.resource });
  return (
    <ListBase sort={options?.sort} perPage={options?.perPage} storeKey={false} {...list}>
      <ListBody {...props} />
    </ListBase>
  );
}
