import type { SvgIcon } from '@mui/material';
import type { ComponentType } from 'react';
import type { SortPayload } from 'react-admin';
import { DEFAULT_PAGE_SIZE } from '@contract/constants';
import type { Role } from '@contract/roles';

export const MENU_SECTIONS = ['Work', 'Writing', 'Business', 'Manage'] as const;

export interface MenuEntry {
  section: (typeof MENU_SECTIONS)[number];
  /** Its place in the section. */
  order: number;
  label: string;
  icon: typeof SvgIcon;
  /** When fewer roles need the entry than may open the screen. */
  roles?: readonly Role[];
}

/** A noun's screens: `/app/{name}`, `/app/{name}/{id}` and `/app/{name}/create`. Give each through `lazy`. */
export interface ResourceScreens {
  name: string;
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
  page: ComponentType;
}

export function defineScreens(
  screens: Omit<ResourceScreens, 'sort' | 'perPage'> & Partial<ResourceScreens>,
): ResourceScreens {
  return { sort: { field: 'name', order: 'ASC' }, perPage: DEFAULT_PAGE_SIZE, ...screens };
}
