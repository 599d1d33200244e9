import { Box, Card, Skeleton } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';

export function RowsSkeleton({ rows = 4 }: { rows?: number }): ReactElement {
  return (
    <Box role="progressbar" aria-label={t('Loading')} sx={{ px: 2, py: 1 }}>
      {Array.from({ length: rows }, (_, row) => (
        <Skeleton key={row} height={52} />
      ))}
    </Box>
  );
}

export function PageSkeleton(): ReactElement {
  return (
    <>
      <Skeleton width="40%" height={40} sx={{ mb: 3 }} />
      <Card>
        <RowsSkeleton rows={6} />
      </Card>
    </>
  );
}
