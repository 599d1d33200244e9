import MenuIcon from '@mui/icons-material/MenuOutlined';
import { Alert, Box, Drawer, IconButton, Link } from '@mui/material';
import { useAtom } from 'jotai';
import { Suspense, useState, type ReactElement, type ReactNode } from 'react';
import { t } from '@contract/i18n';
import { checkSession } from '../authProvider/session';
import { useRenewal } from '../authProvider/useRenewal';
import { ChatDock } from '../chat/ChatDock';
import { NoMailNotice } from '../custom-pages/settings/NoMailNotice';
import { useLivePages } from '../dataProvider/useLivePages';
import { useUnsentWork } from '../editor/shared/useUnsentWork';
import { InboxButton } from '../resources/alerts/InboxButton';
import { HoldBanner } from '../resources/assessments/HoldBanner';
import { useSession } from '../state/session';
import { showSidebarAtom } from '../state/shell';
import { PageSkeleton } from '../ui/Skeletons';
import { StatusChip } from '../ui/StatusChip';
import { useIsAtLeast } from '../ui/useIsAtLeast';
import { SearchButton } from './search/SearchButton';
import { Sidebar } from './Sidebar';
import { SignInEnded } from './SignInEnded';
import { UserMenu } from './UserMenu';

const panel = { bgcolor: 'background.paper', borderColor: 'divider', position: 'sticky', top: 0 };

export function AppLayout({ children }: { children?: ReactNode }): ReactElement {
  const { user, firm } = useSession();
  const isDesktop = useIsAtLeast('md');
  const [showSidebar, setShowSidebar] = useAtom(showSidebarAtom);
  const [showSheet, setShowSheet] = useState(false);
  useRenewal();
  useUnsentWork();
  useLivePages(checkSession);

  return (
    <Box sx={{ display: 'flex', minHeight: '100dvh' }}>
      <Link
        href="#content"
        sx={{
          position: 'fixed',
          zIndex: 'tooltip',
          p: 1.5,
          bgcolor: 'background.paper',
          '&:not(:focus)': { top: -100 },
        }}
      >
        {t('Skip to the content')}
      </Link>
      {isDesktop ? (
        <Box sx={{ borderRight: 1, ...panel, height: '100dvh', overflowY: 'auto', flex: 'none' }}>
          <Sidebar isFolded={!showSidebar} />
        </Box>
      ) : (
        <Drawer open={showSheet} onClose={() => setShowSheet(false)}>
          <Sidebar onPick={() => setShowSheet(false)} />
        </Drawer>
      )}
      <Box sx={{ flex: 1, minWidth: 0 }}>
        <Box
          component="header"
          sx={{
            borderBottom: 1,
            ...panel,
            zIndex: 'appBar',
            height: 56,
            px: { xs: 1, sm: 2 },
            display: 'flex',
            alignItems: 'center',
            gap: { xs: 0, sm: 1 },
          }}
        >
          <IconButton
            aria-label={t('Menu')}
            aria-expanded={isDesktop ? showSidebar : showSheet}
            onClick={() => (isDesktop ? setShowSidebar(!showSidebar) : setShowSheet(true))}
          >
            <MenuIcon />
          </IconButton>
          {firm.demo && <StatusChip label={t('Sample data')} tone="warning" />}
          <Box sx={{ flex: 1 }} />
          <SearchButton />
          <InboxButton />
          <ChatDock />
          <UserMenu />
        </Box>
        <Box
          component="main"
          id="content"
          tabIndex={-1}
          sx={{ p: { xs: 2, sm: 3 }, maxWidth: 1440, mx: 'auto', outline: 'none' }}
        >
          {!user.confirmed && (
            <Alert severity="info" sx={{ mb: 3 }}>
              {t(
                'You can accept quotes and follow progress. Authorizing tests and reading results will open once the testing firm, or your company’s admin, has confirmed your account.',
              )}
            </Alert>
          )}
          <NoMailNotice />
          <HoldBanner />
          <Suspense fallback={<PageSkeleton />}>{children}</Suspense>
        </Box>
      </Box>
      <SignInEnded />
    </Box>
  );
}
