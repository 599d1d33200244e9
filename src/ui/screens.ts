import type { SvgIcon } from '@mui/material';
import { lazy, type ComponentType } from 'react';
import type { SortPayload } from 'react-admin';
import type { ItemOf, ListName } from '@contract/api';
import { DEFAULT_PAGE_SIZE } from '@contract/constants';
import type { AccountType, Role, RoleHolder } from '@contract/roles';

export const MENU_SECTIONS = [
  'Work',
  'Planning',
  'Results',
  'Writing',
  'Business',
  'Finance',
  'Chat',
  'Manage',
] as const;
export type MenuSection = (typeof MENU_SECTIONS)[number];

export interface MenuEntry {
  section: MenuSection;
  /** Its place in the section. */
  order: number;
  label: string;
  icon: typeof SvgIcon;
  /** When fewer roles need the entry than may open the screen. */
  roles?: readonly Role[];
  /** Only for those who see costs and margins. */
  showsCosts?: true;
}

/** A noun's screens: `/app/{name}`, `/app/{name}/{id}` and `/app/{name}/create`. Give each through `lazy`. */
export interface ResourceScreens {
  name: ListName;
  roles: readonly Role[];
  menu?: MenuEntry;
  sort: SortPayload;
  perPage: number;
  list: ComponentType;
  page?: ComponentType;
  create?: ComponentType;
}

/** A screen at `/app/{path}` that is not a noun's list or page. */
export interface PageScreen {
  path: string;
  roles: readonly Role[];
  menu?: MenuEntry;
  /** The name by which the search box finds a page that is not in the menu. */
  label?: string;
  page: ComponentType;
}

/** A tab that one noun adds to another's page. */
export interface TabScreen<Item = never> {
  on: ListName;
  /** The `tab` in the address. */
  key: string;
  label: string;
  /** Its place among that page's tabs. */
  order: number;
  isShown?(record: Item, user: RoleHolder & { accountType: AccountType }): boolean;
  count?(record: Item): number | null | undefined;
  /** Give it through `lazy` or `lazyExport`. */
  content: ComponentType<{ record: Item }>;
}

/** Where the search box leads, for records whose screens are not at `/app/{name}`. */
export interface Place {
  resource: ListName;
  label: string;
  roles: readonly Role[];
  list: string;
  /** Without it, a record is shown by searching its list for its name. */
  page?: (id: string) => string;
}

/** What a folder's `index.ts` exports by default. The app finds each by itself. */
export interface Screens {
  resource?: ResourceScreens;
  pages?: PageScreen[];
  tabs?: TabScreen[];
  places?: Place[];
}

export function defineScreens({
  resource,
  ...others
}: Omit<Screens, 'resource'> & {
  resource?: Omit<ResourceScreens, 'sort' | 'perPage'> & Partial<ResourceScreens>;
}): Screens {
  const usual = { sort: { field: 'name', order: 'ASC' }, perPage: DEFAULT_PAGE_SIZE } as const;
  return { ...others, resource: resource && { ...usual, ...resource } };
}

export function tabOn<Page extends ListName>(on: Page, tab: Omit<TabScreen<ItemOf<Page>>, 'on'>): TabScreen {
  return { on, ...tab } as TabScreen;
}

/** `lazy` for one of a file's named exports. */
export function lazyExport<Exports extends Record<Name, ComponentType<never>>, Name extends string>(
  load: () => Promise<Exports>,
  name: Name,
): Exports[Name] {
  return lazy(async () => ({ default: (await load())[name] as ComponentType })) as unknown as Exports[Name];
}
