import { Box, LinearProgress, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { dataProvider } from '../../dataProvider';

/** How far the caller's import has come. Before its first row, the file is being read or waits for another. */
export function ImportProgress(): ReactElement {
  const { data } = useQuery({
    queryKey: ['import-progress'],
    queryFn: () => dataProvider.call('GET /importprogress'),
    refetchInterval: 500,
    gcTime: 0,
  });
  const progress = data?.progress;
  return (
    <Box>
      <LinearProgress
        aria-label={t('Importing')}
        variant={progress ? 'determinate' : 'indeterminate'}
        value={progress ? (100 * progress.done) / progress.total : undefined}
      />
      <Typography variant="body2" color="textSecondary" sx={{ mt: 1 }}>
        {progress ? t('{done, number} of {total, number} rows', progress) : t('Importing')}
      </Typography>
    </Box>
  );
}
