import { getDefaultStore } from 'jotai';
import { atomWithStorage } from 'jotai/utils';
import { call } from '../dataProvider/calls';
import { brandingAtom, isDemoAtom, selfSignUpAtom } from '../state/shell';

/** The partner whose look the sign-in pages have: the one named in a mailed link, or last signed in under. */
const lastBrandAtom = atomWithStorage('brand', '', undefined, { getOnInit: true });
export async function loadBranding(): Promise<void> {
  const store = getDefaultStore();
  const brand = new URLSearchParams(location.search).get('brand') ?? store.get(lastBrandAtom);
  store.set(lastBrandAtom, brand);
  // The default look will do until the server answers.
  const reply = await call('GET /branding', { query: { brand } }).catch(() => undefined);
  if (!reply) return;
  store.set(lastBrandAtom, reply.branding.vendorId ?? '');
  store.set(brandingAtom, reply.branding);
  store.set(isDemoAtom, reply.demo);
  store.set(selfSignUpAtom, reply.selfSignUp);
}
