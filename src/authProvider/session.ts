import { getDefaultStore } from 'jotai';
import { MESSAGES } from '@contract/messages';
import type { Session } from '@contract/schemas/auth';
import { api, ApiFailure } from '../dataProvider/http';
import { dropAllDrafts } from '../state/drafts';
import { sessionAtom, signInEndedAtom } from '../state/session';

const store = getDefaultStore();
const statusOf = (error: unknown): number => (error instanceof ApiFailure ? error.status : 0);

export async function loadSession(): Promise<Session | null> {
  const session = await api.get<Session>('app/session').catch(() => null);
  store.set(sessionAtom, session);
  if (session) store.set(signInEndedAtom, false);
  return session;
}

export async function renewSession(): Promise<void> {
  try {
    store.set(sessionAtom, await api.post<Session>('app/session'));
  } catch (error) {
    // Any other failure says nothing about the sign-in.
    if (statusOf(error) === 401) store.set(sessionAtom, null);
  }
}

export async function login(credentials: { email: string; password: string }): Promise<void> {
  await api.post('auth/login', credentials).catch((error: unknown) => {
    const status = statusOf(error);
    if (status === 401 || status === 429) throw error;
    throw new Error(status === 0 ? MESSAGES.offline : MESSAGES.loginFailed);
  });
}

export async function verify(code: string): Promise<void> {
  await api.post('auth/verify', { code }).catch((error: unknown) => {
    const status = statusOf(error);
    throw new Error(status === 0 ? MESSAGES.offline : status === 401 ? MESSAGES.wrongCode : MESSAGES.verifyFailed, {
      cause: error,
    });
  });
  await loadSession();
}

/** The reload leaves nothing of this person's in memory. */
export async function logout(): Promise<void> {
  await api.post('auth/logout');
  dropAllDrafts();
  location.assign('/auth/login');
}
