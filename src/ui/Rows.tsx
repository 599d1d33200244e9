import { Alert, Box } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import type { RaRecord, UseGetListHookValue } from 'react-admin';
import { EmptyState, type EmptyStateProps } from './EmptyState';
import { RowsSkeleton } from './Skeletons';

interface RowsProps<Item extends RaRecord> {
  list: Pick<UseGetListHookValue<Item>, 'data' | 'error'>;
  empty: EmptyStateProps;
  children: (items: Item[]) => ReactNode;
}

/** A short list that is not a table, with its loading, failed and empty states. */
export function Rows<Item extends RaRecord>({ list: { data, error }, empty, children }: RowsProps<Item>): ReactElement {
  if (!data) return error ? <Alert severity="error">{error.message}</Alert> : <RowsSkeleton />;
  return data.length === 0 ? <EmptyState {...empty} /> : <>{children(data)}</>;
}

/** One of them. Its actions drop under it on a phone. */
export function Row({ children, actions }: { children: ReactNode; actions?: ReactNode }): ReactElement {
  const line = { display: 'flex', alignItems: 'center', columnGap: 1.5 };
  return (
    <Box
      sx={{
        ...line,
        flexWrap: 'wrap',
        rowGap: 0.5,
        px: 2,
        py: 1,
        minHeight: 56,
        '&:not(:first-of-type)': { borderTop: 1, borderColor: 'divider' },
      }}
    >
      <Box sx={{ ...line, flex: '1 1 180px', minWidth: 0, overflowWrap: 'anywhere' }}>{children}</Box>
      <Box sx={{ ...line, flexWrap: 'wrap', columnGap: 1, ml: 'auto' }}>{actions}</Box>
    </Box>
  );
}

export const QUIET = { size: 'small', variant: 'text' } as const;
