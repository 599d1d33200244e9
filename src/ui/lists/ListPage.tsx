import FilterIcon from '@mui/icons-material/FilterListOutlined';
import { Box, Button, Card, Drawer, Stack } from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import { ListBase, useListContext, useResourceDefinition, type ListBaseProps } from 'react-admin';
import { countOf } from '@contract/text';
import { PageHeader } from '../PageHeader';
import { useIsAtLeast } from '../useIsAtLeast';
import { SearchBox } from './SearchBox';

interface ListPageProps {
  title: string;
  /** One row, for the count under the title. */
  noun: string;
  actions?: ReactNode;
  /** `ChoiceFilter`s for the rail. */
  filters?: ReactNode;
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
        Filters{active > 0 && ` (${active})`}
      </Button>
      <Drawer
        anchor="bottom"
        open={isOpen}
        onClose={() => setIsOpen(false)}
        slotProps={{ paper: { 'aria-label': 'Filters', sx: { maxHeight: '80dvh' } } }}
      >
        <Stack spacing={2} sx={{ p: 2 }}>
          {children}
          <Button variant="contained" onClick={() => setIsOpen(false)}>
            Show the results
          </Button>
        </Stack>
      </Drawer>
    </>
  );
}

function ListLayout({ title, noun, actions, filters, children }: ListPageProps): ReactElement {
  const { total } = useListContext();
  const hasRail = useIsAtLeast('md') && filters !== undefined;
  return (
    <>
      <PageHeader title={title} summary={total === undefined ? '\u00a0' : countOf(total, noun)} actions={actions} />
      <Box
        sx={{
          display: 'grid',
          gap: hasRail ? 3 : 2,
          alignItems: 'start',
          gridTemplateColumns: hasRail ? '220px minmax(0, 1fr)' : 'minmax(0, 1fr)',
        }}
      >
        <Stack spacing={hasRail ? 2.5 : 1} direction={hasRail ? 'column' : 'row'} sx={{ maxWidth: 480 }}>
          <SearchBox />
          {hasRail ? filters : filters && <FilterSheet>{filters}</FilterSheet>}
        </Stack>
        <Card>{children}</Card>
      </Box>
    </>
  );
}

/** A whole page of one list. Its search, filters, sort and page are in the address. */
export function ListPage({ list, ...props }: ListPageProps): ReactElement {
  const { options } = useResourceDefinition<Pick<ListBaseProps, 'sort' | 'perPage'>>({ resource: list?.resource });
  return (
    <ListBase sort={options?.sort} perPage={options?.perPage} storeKey={false} {...list}>
      <ListLayout {...props} />
    </ListBase>
  );
}
