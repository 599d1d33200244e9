import { atom, getDefaultStore } from 'jotai';
import { atomWithStorage } from 'jotai/utils';
import type { Branding } from '@contract/schemas/company';
import { api } from '../dataProvider/http';

export interface AppLink {
  section: string;
  label: string;
  path: string;
}

const remembered = { getOnInit: true };

export const showSidebarAtom = atomWithStorage('showSidebar', true, undefined, remembered);
/** Null follows the system. */
export const colorModeAtom = atomWithStorage<'light' | 'dark' | null>('colorMode', null, undefined, remembered);
/** Part of each logo's address. Raising it makes the browser fetch them again. */
export const imageCacheAtom = atom(0);
export const brandingAtom = atom<Branding | null>(null);
export const isDemoAtom = atom(false);
/** The menu of whoever is signed in. */
export const appLinksAtom = atom<AppLink[]>([]);

export async function loadBranding(): Promise<void> {
  // The default look will do until the server answers.
  const reply = await api.get<{ branding: Branding; demo: boolean }>('branding').catch(() => undefined);
  if (!reply) return;
  getDefaultStore().set(brandingAtom, reply.branding);
  getDefaultStore().set(isDemoAtom, reply.demo);
}
