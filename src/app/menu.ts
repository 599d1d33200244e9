import FinanceIcon from '@mui/icons-material/AccountBalanceOutlined';
import BusinessIcon from '@mui/icons-material/BusinessCenterOutlined';
import WritingIcon from '@mui/icons-material/DrawOutlined';
import PlanningIcon from '@mui/icons-material/EventNoteOutlined';
import ResultsIcon from '@mui/icons-material/GppMaybeOutlined';
import HomeIcon from '@mui/icons-material/HomeOutlined';
import AwayIcon from '@mui/icons-material/OpenInNewOutlined';
import ManageIcon from '@mui/icons-material/SettingsOutlined';
import { t } from '@contract/i18n';
import { actsAs } from '@contract/roles';
import type { Session } from '@contract/schemas/auth';
import type { AppLink } from '../state/shell';
import { MENU_SECTIONS, type MenuEntry, type MenuSection } from '../ui/screens';
import { PAGES, RESOURCES } from './screens';

export type MenuLink = AppLink & Pick<MenuEntry, 'icon'>;

interface Fold extends Pick<MenuEntry, 'label' | 'icon'> {
  section: MenuSection;
}
export type MenuGroup = Fold & { links: MenuLink[] };

const MOST_ENTRIES = 10;

/** The sections that may become one entry, the least used first. */
const FOLDS: Fold[] = [
  { section: 'Manage', label: t('Manage::menu'), icon: ManageIcon },
  { section: 'Finance', label: t('Finance::menu'), icon: FinanceIcon },
  { section: 'Writing', label: t('Writing::menu'), icon: WritingIcon },
  { section: 'Business', label: t('Business::menu'), icon: BusinessIcon },
  { section: 'Results', label: t('Results::menu'), icon: ResultsIcon },
  { section: 'Planning', label: t('Planning::menu'), icon: PlanningIcon },
];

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

/** Folds no more sections than it takes, so a role with few pages has each of them one click away. */
export function shortened(all: MenuLink[]): (MenuLink | MenuGroup)[] {
  let entries: (MenuLink | MenuGroup)[] = all;
  for (const fold of FOLDS) {
    const links = all.filter(({ section }) => section === fold.section);
    if (entries.length <= MOST_ENTRIES || links.length < 2) continue;
    entries = entries.flatMap((entry) => {
      if (entry === links[0]) return { ...fold, links };
      return entry.section === fold.section ? [] : entry;
    });
  }
  if (entries.length <= MOST_ENTRIES || !all.some(({ section }) => section === 'Elsewhere')) return entries;
  return shortened(all.map((link) => (link.section === 'Elsewhere' ? { ...link, section: 'Manage' } : link)));
}
