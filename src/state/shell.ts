import { atom, getDefaultStore } from 'jotai';
import { atomWithStorage } from 'jotai/utils';
import type { Branding } from '@contract/schemas/company';
import { api } from '../dataProvider/http';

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
/** The partner whose look the sign-in pages have: the one named in a mailed link, or last signed in under. */
const lastBrandAtom = atomWithStorage('brand', '', undefined, remembered);
/** The menu of whoever is signed in. */
export const appLinksAtom = atom<AppLink[]>([]);

export async function loadBranding(): Promise<void> {
  const store = getDefaultStore();
  const brand = new URLSearchParams(location.search).get('brand') ?? store.get(lastBrandAtom);
  store.set(lastBrandAtom, brand);
  // The default look will do until the server answers.
  const reply = await api
    .get<{ branding: Branding; demo: boolean; selfSignUp: boolean }>(`branding?${new URLSearchParams({ brand })}`)
    .catch(() => undefined);
  if (!reply) return;
  store.set(lastBrandAtom, reply.branding.vendorId ?? '');
  store.set(brandingAtom, reply.branding);
  store.set(isDemoAtom, reply.demo);
  store.set(selfSignUpAtom, reply.selfSignUp);
}
