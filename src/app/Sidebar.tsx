import ClosedIcon from '@mui/icons-material/ChevronRight';
import { Box, ListItemButton, Tooltip } from '@mui/material';
import { useSetAtom } from 'jotai';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { t } from '@contract/i18n';
import { dataProvider } from '../dataProvider';
import { useSession } from '../state/session';
import { appLinksAtom } from '../state/shell';
import { useAction } from '../ui/ActionButton';
import { Brand } from '../ui/Brand';
import { menuFor, shortened, type MenuGroup, type MenuLink } from './menu';

const ENTRY = { gap: 1.5, px: 1.25, py: 0.875, mb: 0.25, fontWeight: 500, overflowWrap: 'anywhere' };

export function Sidebar({ isFolded = false, onPick }: { isFolded?: boolean; onPick?: () => void }): ReactElement {
  const { user, appLinks } = useSession();
  const { run } = useAction();
  const pathname = useLocation().pathname.replace(/\/$/, '');
  const links = useMemo(() => menuFor(user, appLinks), [user, appLinks]);
  const setAppLinks = useSetAtom(appLinksAtom);
  useEffect(() => setAppLinks(links), [links, setAppLinks]);
  const current = links
    .filter(({ path }) => pathname === path || (path !== '/app' && pathname.startsWith(`${path}/`)))
    .toSorted((a, b) => b.path.length - a.path.length)[0];
  const [openSection, setOpenSection] = useState(current?.section);
  useEffect(() => setOpenSection(current?.section), [current?.section]);

  function linkTo({ label, path, isHandOver, icon: Icon }: MenuLink, isInGroup = false): ReactElement {
    const handOver = (): unknown =>
      run(() => dataProvider.call('POST /ssoauth/partnerportal').then(dataProvider.handOver));
    return (
      <Tooltip key={path} title={isFolded ? label : ''} placement="right">
        <ListItemButton
          {...(isHandOver ? { onClick: handOver } : { component: Link, role: 'link', to: path, onClick: onPick })}
          selected={path === current?.path}
          aria-current={path === current?.path ? 'page' : undefined}
          sx={{ ...ENTRY, ...(isInGroup && { py: 0.75, fontWeight: 400 }) }}
        >
          {(isFolded || !isInGroup) && <Icon fontSize="small" />}
          {!isFolded && label}
        </ListItemButton>
      </Tooltip>
    );
  }

  function group({ section, label, icon: Icon, links: inside }: MenuGroup): ReactElement {
    const isOpen = section === openSection;
    const indented = { ml: 2.5, pl: 1.375, borderLeft: 1, borderColor: 'divider' };
    return (
      <Box key={section} sx={isFolded && isOpen ? { bgcolor: 'action.hover', borderRadius: 1 } : undefined}>
        <Tooltip title={isFolded ? label : ''} placement="right">
          <ListItemButton
            aria-expanded={isOpen}
            selected={!isOpen && section === current?.section}
            onClick={() => setOpenSection(isOpen ? undefined : section)}
            sx={ENTRY}
          >
            <Icon fontSize="small" />
            {!isFolded && label}
            {!isFolded && (
              <ClosedIcon fontSize="small" color="action" sx={{ ml: 'auto', rotate: isOpen ? '90deg' : 'none' }} />
            )}
          </ListItemButton>
        </Tooltip>
        {isOpen && <Box sx={isFolded ? undefined : indented}>{inside.map((link) => linkTo(link, true))}</Box>}
      </Box>
    );
  }

  return (
    <Box component="nav" aria-label={t('Main')} sx={{ width: isFolded ? 64 : 236, px: 1.5, pb: 2 }}>
      <Box sx={{ minHeight: 56, display: 'flex', alignItems: 'center', px: 0.5, mb: 1 }}>
        <Brand markOnly={isFolded} isSquare={isFolded} />
      </Box>
      {shortened(links).map((entry) => ('links' in entry ? group(entry) : linkTo(entry)))}
    </Box>
  );
}
