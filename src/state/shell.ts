import { atom } from 'jotai';
import { atomWithStorage } from 'jotai/utils';
import type { Branding } from '@contract/schemas/company';

export interface AppLink {
  section: string;
  label: string;
  /** A page of the portal, or with `isHandOver` the call that leads to another site. */
  path: string;
  isHandOver?: boolean;
}

const remembered = { getOnInit: true };

export const showSidebarAtom = atomWithStorage('showSidebar', true, undefined, remembered);
/** Null follows the system. */
export const colorModeAtom = atomWithStorage<'light' | 'dark' | null>('colorMode', null, undefined, remembered);
/** Part of each logo's address. Raising it makes the browser fetch them again. */
export const imageCacheAtom = atom(0);
export const brandingAtom = atom<Branding | null>(null);
export const isDemoAtom = atom(false);
export const selfSignUpAtom = atom(false);
/** The menu of whoever is signed in. */
export const appLinksAtom = atom<AppLink[]>([]);
