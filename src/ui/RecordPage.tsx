import { Box, Button, Stack } from '@mui/material';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import { useGetOne, useResourceContext, type RaRecord } from 'react-admin';
import { Navigate, useLocation, useParams } from 'react-router-dom';
import { t } from '@contract/i18n';
import { ApiFailure } from '../dataProvider/failure';
import { EmptyState } from './EmptyState';
import { NotAllowed, NotFound } from './NotFound';
import { PageHeader, type PageHeaderProps } from './PageHeader';
import { PageSkeleton } from './Skeletons';

export const POLL_MS = 1000;

interface WithRecordProps<Item> {
  /** By default, the route's resource and its `:id`. */
  resource?: string;
  id?: string;
  /** While this holds, the record is fetched again every second. */
  isBusy?: (record: Item) => boolean;
  children: (record: Item) => ReactNode;
}

/** Loads a page's record, and shows what a page shows until it has one. */
export function WithRecord<Item extends RaRecord<string>>({
  isBusy,
  children,
  ...props
}: WithRecordProps<Item>): ReactElement {
  const resource = useResourceContext(props) ?? '';
  const [params, { pathname, search }] = [useParams(), useLocation()];
  const id = props.id ?? params.id ?? '';
  const { data, error, refetch } = useGetOne<Item>(
    resource,
    { id, meta: isBusy && { background: true } },
    { refetchInterval: ({ state }) => (state.data && isBusy?.(state.data) ? POLL_MS : false) },
  );
  const status = error instanceof ApiFailure ? error.status : undefined;
  if (status === 404) return <NotFound />;
  if (status === 403) return <NotAllowed />;
  // It was merged into another.
  if (data && params.id === id && data.id !== id.toLowerCase())
    return <Navigate to={pathname.replace(id, data.id) + search} replace />;
  if (data) return <Fragment key={id}>{children(data)}</Fragment>;
  if (!error) return <PageSkeleton />;
  return (
    <EmptyState isPage title={t('This could not be loaded')} text={error.message}>
      <Button variant="contained" onClick={() => void refetch()}>
        {t('Try again')}
      </Button>
    </EmptyState>
  );
}

interface RecordPageProps extends PageHeaderProps {
  /** Alerts that say what the record is waiting for. */
  notices?: ReactNode;
  aside?: ReactNode;
  children: ReactNode;
}

export function RecordPage({ notices, aside, children, ...header }: RecordPageProps): ReactElement {
  return (
    <>
      <PageHeader {...header} />
      <Stack spacing={1.5} sx={{ mb: 3, '&:empty': { display: 'none' } }}>
        {notices}
      </Stack>
      <Box
        sx={{
          display: 'grid',
          gap: 3,
          alignItems: 'start',
          gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: aside ? 'minmax(0, 1fr) 280px' : undefined },
        }}
      >
        <Stack spacing={3}>{children}</Stack>
        {aside && (
          <Stack component="aside" spacing={3} sx={{ pt: { md: 1.75 } }}>
            {aside}
          </Stack>
        )}
      </Box>
    </>
  );
}
