import { Box, Card, LinearProgress } from '@mui/material';
import { Suspense, type ReactElement } from 'react';
import { Outlet } from 'react-router-dom';
import { t } from '@contract/i18n';
import { Brand } from '../../ui/Brand';

export function AuthLayout(): ReactElement {
  return (
    <Box component="main" sx={{ maxWidth: 480, mx: 'auto', px: 2, pt: { xs: 4, sm: '10vh' }, pb: 6 }}>
      <Box sx={{ display: 'flex', justifyContent: 'center', mb: 3 }}>
        <Brand />
      </Box>
      <Card sx={{ p: { xs: 2.5, sm: 4 } }}>
        <Suspense fallback={<LinearProgress aria-label={t('Loading')} />}>
          <Outlet />
        </Suspense>
      </Card>
    </Box>
  );
}
