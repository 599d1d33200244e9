import { Box, Card, LinearProgress } from '@mui/material';
import { Suspense, type ReactElement } from 'react';
import { Outlet } from 'react-router-dom';
import { language, t } from '@contract/i18n';
import { switchLanguage } from '../../dataProvider/messages';
import { Brand } from '../../ui/Brand';
import { LanguageSelect } from '../../ui/forms/LanguageSelect';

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
      <Box sx={{ width: 160, mx: 'auto', mt: 3 }}>
        <LanguageSelect value={language()} onChange={switchLanguage} />
      </Box>
    </Box>
  );
}
