import { Box, Button, Card, LinearProgress } from '@mui/material';
import { Suspense, type ReactElement } from 'react';
import { Outlet } from 'react-router-dom';
import { language, t } from '@contract/i18n';
import { LANGUAGE_NAMES, LANGUAGES } from '@contract/languages';
import { switchLanguage } from '../../dataProvider/messages';
import { Brand } from '../../ui/Brand';

function LanguageLinks(): ReactElement {
  return (
    <Box
      component="nav"
      aria-label={t('Language')}
      sx={{ display: 'flex', flexWrap: 'wrap', justifyContent: 'center', mt: 2 }}
    >
      {LANGUAGES.map((each) => (
        <Button
          key={each}
          size="small"
          color="secondary"
          lang={each}
          aria-current={each === language()}
          onClick={() => switchLanguage(each)}
          sx={{ fontWeight: each === language() ? 600 : 400 }}
        >
          {LANGUAGE_NAMES[each]}
        </Button>
      ))}
    </Box>
  );
}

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
      <LanguageLinks />
    </Box>
  );
}
