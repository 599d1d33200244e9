import { Alert, Box, Card, LinearProgress, Link, Stack, Typography } from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { t } from '@contract/i18n';
import { REPORT_FORMAT_LABELS } from '@contract/labels';
import { dataProvider } from '../../../../dataProvider';
import { ActionButton } from '../../../../ui/ActionButton';
import { QUIET } from '../../../../ui/Rows';

export const REPORT_SETTINGS = '/app/settings/admin?tab=reports';

interface WithSampleProps {
  name: string;
  query: { typeId?: string; designId?: string; look?: string };
  /** Of the record, so that the sample is made again after a save. */
  version: number;
  children: ReactNode;
}

/** Settings, and beside them a made-up report. The last picture stays until the next is there. */
export function WithSample({ name, query, version, children }: WithSampleProps): ReactElement {
  const url = `${dataProvider.urlOf('GET /settings/reports/sample', { query: { ...query, format: 'svg' } })}&version=${version}`;
  const [settled, setSettled] = useState<{ url: string; hasFailed?: true }>();
  return (
    <>
      <Typography variant="h2" sx={{ overflowWrap: 'anywhere' }}>
        <Link component={RouterLink} to={REPORT_SETTINGS}>
          {t('Reports')}
        </Link>{' '}
        / {name}
      </Typography>
      <Box
        sx={{
          display: 'grid',
          gap: 2,
          alignItems: 'start',
          gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: 'minmax(0, 3fr) minmax(0, 2fr)' },
        }}
      >
        <Stack spacing={2}>{children}</Stack>
        <Card component="section" aria-label={t('Sample')} sx={{ position: { md: 'sticky' }, top: 72 }}>
          <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', px: 2, py: 1 }}>
            <Typography variant="h2" sx={{ mr: 'auto' }}>
              {t('Sample')}
            </Typography>
            {Object.entries(REPORT_FORMAT_LABELS).map(([format, label]) => (
              <ActionButton
                key={format}
                label={t('Sample as {label}', { label })}
                button={QUIET}
                action={() => dataProvider.download('GET /settings/reports/sample', { query: { ...query, format } })}
              />
            ))}
          </Box>
          <LinearProgress
            aria-label={t('Making the sample')}
            sx={{ visibility: settled?.url === url ? 'hidden' : undefined }}
          />
          {settled?.hasFailed && (
            <Alert severity="error">{t('The sample could not be made. “Sample as PDF” says why.')}</Alert>
          )}
          <Box
            tabIndex={0}
            role="group"
            aria-label={t('The sample’s pages')}
            sx={{ height: 'calc(100dvh - 150px)', overflowY: 'auto', p: 1.5, bgcolor: '#C5CAD3' }}
          >
            <Box
              component="img"
              src={url}
              alt={t('A made-up report with these settings')}
              onLoad={() => setSettled({ url })}
              onError={() => setSettled({ url, hasFailed: true })}
              sx={{ display: 'block', width: '100%', bgcolor: '#FFF' }}
            />
          </Box>
        </Card>
      </Box>
    </>
  );
}
