import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { t } from '@contract/i18n';
import { useRead } from '../../dataProvider/hooks';
import { dayOf } from '../../ui/format';

export function History({ findingId }: { findingId: string }): ReactElement {
  const history = useRead('GET /findings/:id/history', { id: findingId }).data?.history;
  return (
    <div>
      <Typography variant="h3" component="h2" sx={{ mb: 1.25, pb: 1, borderBottom: 1, borderColor: 'divider' }}>
        {t('History')}
      </Typography>
      <Box
        component="ol"
        sx={{ m: 0, p: 0, listStyle: 'none', display: 'grid', rowGap: 1.25, overflowWrap: 'anywhere' }}
      >
        {history?.map(({ at, by, text, note }, index) => (
          <li key={index}>
            {text}
            <Typography variant="caption" component="div" color="textSecondary">
              {[dayOf(at), by].filter(Boolean).join(' · ')}
            </Typography>
            {note && (
              <Typography color="textSecondary" sx={{ whiteSpace: 'pre-line' }}>
                {note}
              </Typography>
            )}
          </li>
        ))}
      </Box>
    </div>
  );
}
