import { createTheme, CssBaseline, LinearProgress, ThemeProvider } from '@mui/material';
import { useAtomValue } from 'jotai';
import { Suspense, useEffect, useMemo, type ReactElement } from 'react';
import { NavigationType, Outlet, useLocation, useNavigationType } from 'react-router-dom';
import { t } from '@contract/i18n';
import { loadBranding } from '../authProvider/branding';
import { sessionAtom } from '../state/session';
import { useThemeOptions } from '../ui/theme';

function useScrollReset(): void {
  const { key, pathname } = useLocation();
  // A tab replaces the address without leaving the page.
  const isVisit = useNavigationType() !== NavigationType.Replace;
  useEffect(() => void window.scrollTo(0, 0), [pathname]);
  useEffect(() => void (isVisit && window.scrollTo(0, 0)), [key, isVisit]);
}

export function Root(): ReactElement {
  const options = useThemeOptions();
  const theme = useMemo(() => createTheme(options), [options]);
  const userId = useAtomValue(sessionAtom)?.user.id;
  useEffect(() => void loadBranding(), [userId]);
  useScrollReset();
  return (
    <ThemeProvider theme={theme}>
      <CssBaseline enableColorScheme />
      <Suspense fallback={<LinearProgress aria-label={t('Loading')} />}>
        <Outlet />
      </Suspense>
    </ThemeProvider>
  );
}
