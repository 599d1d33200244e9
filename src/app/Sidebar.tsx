import { Box, ListItemButton, Tooltip, Typography } from '@mui/material';
import { useSetAtom } from 'jotai';
import { Fragment, useEffect, useMemo, useRef, type ReactElement } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { t } from '@contract/i18n';
import { dataProvider } from '../dataProvider';
import { useSession } from '../state/session';
import { appLinksAtom } from '../state/shell';
import { useAction } from '../ui/ActionButton';
import { Brand } from '../ui/Brand';
import { menuFor } from './menu';

export function Sidebar({ isFolded = false, onPick }: { isFolded?: boolean; onPick?: () => void }): ReactElement {
  const { user, appLinks } = useSession();
  const { run } = useAction();
  const { pathname } = useLocation();
  const links = useMemo(() => menuFor(user, appLinks), [user, appLinks]);
  const setAppLinks = useSetAtom(appLinksAtom);
  useEffect(() => setAppLinks(links), [links, setAppLinks]);
  const current = links
    .filter(({ path }) => pathname === path || (path !== '/app' && pathname.startsWith(`${path}/`)))
    .toSorted((a, b) => b.path.length - a.path.length)[0];
  const nav = useRef<HTMLElement>(null);
  // A long menu runs past the window. `scrollIntoView` would also move the place where the Tab key starts.
  useEffect(() => {
    const below = (nav.current?.querySelector('[aria-current]')?.getBoundingClientRect().bottom ?? 0) - innerHeight;
    if (below > 0) nav.current?.parentElement?.scrollBy(0, below + 16);
  }, [current?.path]);

  return (
    <Box ref={nav} component="nav" aria-label={t('Main')} sx={{ width: isFolded ? 64 : 236, px: 1.5, pb: 2 }}>
      <Box sx={{ minHeight: 56, display: 'flex', alignItems: 'center', px: 0.5, mb: 1 }}>
        <Brand markOnly={isFolded} isSquare={isFolded} />
      </Box>
      {links.map(({ section, label, path, isHandOver, icon: Icon }, index) => (
        <Fragment key={path}>
          {section !== (links[index - 1]?.section ?? '') && (
            <Typography variant="caption" component="div" color="textSecondary" sx={{ mt: 2, mb: 0.5, px: 1.25 }}>
              {!isFolded && section}
            </Typography>
          )}
          <Tooltip title={isFolded ? label : ''} placement="right">
            <ListItemButton
              {...(isHandOver
                ? {
                    onClick: () =>
                      run(() => dataProvider.call('POST /ssoauth/partnerportal').then(dataProvider.handOver)),
                  }
                : { component: Link, role: 'link', to: path, onClick: onPick })}
              selected={path === current?.path}
              aria-current={path === current?.path ? 'page' : undefined}
              sx={{ gap: 1.5, px: 1.25, py: 0.875, mb: 0.25, fontWeight: 500 }}
            >
              <Icon fontSize="small" />
              {!isFolded && label}
            </ListItemButton>
          </Tooltip>
        </Fragment>
      ))}
    </Box>
  );
}
