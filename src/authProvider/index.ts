import { getDefaultStore } from 'jotai';
import type { AuthProvider } from 'react-admin';
import { actsAs, type Role } from '@contract/roles';
import { call, open } from '../dataProvider/calls';
import { sessionAtom } from '../state/session';
import { loadSession, login, loginWithPasskey, logout, renewSession, verify } from './session';

const LOGIN_PATH = '/auth/login';
const store = getDefaultStore();

/** The sign-in pages use it directly, so that they load nothing of react-admin. */
export const authProvider = {
  login,
  verify,
  loginWithPasskey,
  renew: renewSession,
  /** For the calls of someone who is not signed in yet. */
  call,
  open,
  // react-admin also calls this when a check fails, which must not end the sign-in on the server.
  logout: async ({ byUser = false }: { byUser?: boolean } = {}) =>
    byUser ? logout().then(() => false as const) : LOGIN_PATH,
  async checkAuth() {
    if (store.get(sessionAtom) ?? (await loadSession())) return;
    throw Object.assign(new Error(), { message: false, redirectTo: LOGIN_PATH });
  },
  // Rejecting here would make react-admin report a failed save as a success. The HTTP client deals with 401.
  checkError: () => Promise.resolve(),
  getIdentity() {
    const user = store.get(sessionAtom)?.user;
    return Promise.resolve({ id: user?.id ?? '', fullName: user?.name });
  },
} satisfies AuthProvider;

/** `rolesOf` says who may open a resource's screens. The server decides about everything else. */
export function withAccessRules(rolesOf: (resource: string) => readonly Role[] | undefined): AuthProvider {
  return {
    ...authProvider,
    canAccess({ resource }) {
      const user = store.get(sessionAtom)?.user;
      const roles = rolesOf(resource);
      return Promise.resolve(user !== undefined && (!roles || actsAs(user, ...roles)));
    },
  };
}
