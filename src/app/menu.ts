import HomeIcon from '@mui/icons-material/HomeOutlined';
import AwayIcon from '@mui/icons-material/OpenInNewOutlined';
import { t } from '@contract/i18n';
import { actsAs } from '@contract/roles';
import type { Session } from '@contract/schemas/auth';
import type { AppLink } from '../state/shell';
import { MENU_SECTIONS, type MenuEntry } from '../ui/screens';
import { PAGES, RESOURCES } from './screens';

export type MenuLink = AppLink & Pick<MenuEntry, 'icon'>;

export function menuFor(user: Session['user'], appLinks: Session['appLinks'] = []): MenuLink[] {
  const screens = [...RESOURCES.map((resource) => ({ ...resource, path: resource.name })), ...PAGES];
  const links = screens
    .flatMap(({ menu, roles, path }) =>
      menu && actsAs(user, ...(menu.roles ?? roles)) && (user.seesCosts || !menu.showsCosts)
        ? { ...menu, path: `/app/${path}` }
        : [],
    )
    .toSorted((a, b) => MENU_SECTIONS.indexOf(a.section) - MENU_SECTIONS.indexOf(b.section) || a.order - b.order);
  const elsewhere = appLinks.map(({ label, call }) => ({
    section: 'Elsewhere',
    label,
    path: call,
    isHandOver: true,
    icon: AwayIcon,
  }));
  return [{ section: '', label: t('Home'), path: '/app', icon: HomeIcon }, ...links, ...elsewhere];
}
