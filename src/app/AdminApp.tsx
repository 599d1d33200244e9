import { LinearProgress } from '@mui/material';
import { useAtomValue } from 'jotai';
import { createElement, lazy, Suspense, useEffect, useState, type ComponentType, type ReactElement } from 'react';
import {
  Admin,
  CanAccess,
  CustomRoutes,
  memoryStore,
  Notification,
  Resource,
  useNotificationContext,
} from 'react-admin';
import { Navigate, Route, useLocation } from 'react-router-dom';
import { NOTIFICATION_TIMEOUT_MS } from '@contract/constants';
import { t } from '@contract/i18n';
import { withAccessRules } from '../authProvider';
import { loadSession } from '../authProvider/session';
import { dataProvider } from '../dataProvider';
import { switchLanguage } from '../dataProvider/messages';
import { createQueryClient } from '../dataProvider/queryClient';
import { sessionAtom } from '../state/session';
import { leftAloneAtom } from '../state/undo';
import { NotAllowed, NotFound } from '../ui/NotFound';
import { DeclaredTabs } from '../ui/RecordTabs';
import { useThemeOptions } from '../ui/theme';
import { AppLayout } from './AppLayout';
import { i18nProvider } from './i18n';
import { Home, PAGES, RESOURCES, rolesOf, TABS } from './screens';

const authProvider = withAccessRules(rolesOf);
const LeftAlone = lazy(() => import('../ui/history/LeftAlone'));

/** A new notice replaces the one on screen. Queued behind it, it would tell of a state that has since changed. */
function Notices(): ReactElement {
  const newest = useNotificationContext().notifications.at(-1);
  const hasLeftAlone = useAtomValue(leftAloneAtom) !== null;
  const [shown, setShown] = useState({ notice: newest, key: 0 });
  if (newest && newest !== shown.notice) setShown({ notice: newest, key: shown.key + 1 });
  return (
    <>
      <Notification
        key={shown.key}
        autoHideDuration={NOTIFICATION_TIMEOUT_MS}
        anchorOrigin={{ vertical: 'bottom', horizontal: 'center' }}
        multiLine
      />
      <Suspense>{hasLeftAlone && <LeftAlone />}</Suspense>
    </>
  );
}

function guarded(name: string, screen?: ComponentType): ReactElement | undefined {
  return (
    screen && (
      <CanAccess resource={name} action="show" accessDenied={<NotAllowed />}>
        {createElement(screen)}
      </CanAccess>
    )
  );
}

function SignedInApp(): ReactElement {
  const [queryClient] = useState(createQueryClient);
  const [store] = useState(() => memoryStore());
  return (
    <Admin
      basename="/app"
      {...{ authProvider, dataProvider, i18nProvider, queryClient, store }}
      theme={useThemeOptions()}
      darkTheme={null}
      defaultTheme="light"
      layout={AppLayout}
      dashboard={Home}
      notification={Notices}
      catchAll={NotFound}
      accessDenied={NotAllowed}
      loginPage={false}
      requireAuth
      disableTelemetry
    >
      {RESOURCES.map(({ name, list, page, create, sort, perPage }) => (
        <Resource
          key={name}
          name={name}
          list={guarded(name, list)}
          edit={guarded(name, page)}
          create={guarded(name, create)}
          recordRepresentation="name"
          options={{ sort, perPage }}
        />
      ))}
      <CustomRoutes>
        {PAGES.map(({ path, page }) => (
          <Route key={path} path={path} element={guarded(path, page)} />
        ))}
      </CustomRoutes>
    </Admin>
  );
}

export default function AdminApp(): ReactElement {
  const session = useAtomValue(sessionAtom);
  const [hasAsked, setHasAsked] = useState(session !== null);
  const { pathname, search, hash } = useLocation();
  useEffect(() => {
    if (!hasAsked) void loadSession().then(() => setHasAsked(true));
  }, [hasAsked]);
  const chosen = session?.profile.language;
  useEffect(() => void (chosen && switchLanguage(chosen)), [chosen]);

  // The key drops every cached record when another user takes over, or this one's rights change.
  if (session)
    return (
      <DeclaredTabs value={TABS}>
        <SignedInApp key={[session.user.id, session.user.confirmed, ...session.user.roles].join()} />
      </DeclaredTabs>
    );
  return hasAsked ? (
    <Navigate to="/auth/login" state={{ next: pathname + search + hash }} replace />
  ) : (
    <LinearProgress aria-label={t('Loading')} />
  );
}
