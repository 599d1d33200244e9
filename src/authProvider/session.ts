import { getDefaultStore } from 'jotai';
import { reader } from '@contract/dates';
import { MESSAGES } from '@contract/messages';
import type { Session } from '@contract/schemas/auth';
import type { SsoStart } from '@contract/schemas/sso';
import { api, ApiFailure, call } from '../dataProvider/http';
import { dropAllDrafts } from '../state/drafts';
import { sessionAtom, signInEndedAtom, signInEndsAtom } from '../state/session';
import { colorModeAtom } from '../state/shell';
import { tellOtherTabs } from './tabs';

const store = getDefaultStore();
const statusOf = (error: unknown): number => (error instanceof ApiFailure ? error.status : 0);

function adoptSession(session: Session): void {
  const { timeLeft, profile } = session;
  const withoutClock = (each: Session | null): string => JSON.stringify({ ...each, timeLeft: null });
  reader.timeZone = profile.timeZone ?? undefined;
  store.set(colorModeAtom, profile.theme === 'system' ? null : profile.theme);
  // Most replies differ only in the time left, which should not redraw every page.
  if (withoutClock(session) !== withoutClock(store.get(sessionAtom))) store.set(sessionAtom, session);
  store.set(signInEndsAtom, {
    at: Date.now() + Math.min(timeLeft.idleMs, timeLeft.lifetimeMs),
    canRenew: timeLeft.idleMs < timeLeft.lifetimeMs,
  });
  store.set(signInEndedAtom, false);
}

export async function loadSession(): Promise<Session | null> {
  const session = await api.get<Session>('app/session').catch(() => null);
  if (session) adoptSession(session);
  else store.set(sessionAtom, null);
  return session;
}

/** Asks how the sign-in stands, without renewing it. The server knows of the work in every tab. */
export async function checkSession(): Promise<void> {
  try {
    adoptSession(await call<Session>('app/session', { background: true }));
  } catch (error) {
    if (statusOf(error) === 401) store.set(signInEndedAtom, true);
  }
}

/** For a change of who is signed in, or of their profile. */
export async function reloadSessionEverywhere(): Promise<void> {
  await loadSession();
  tellOtherTabs('changed');
}

export async function renewSession(): Promise<void> {
  try {
    adoptSession(await api.post<Session>('app/session'));
    tellOtherTabs('changed');
  } catch (error) {
    // Any other failure says nothing about the sign-in.
    if (statusOf(error) === 401) store.set(sessionAtom, null);
  }
}

export async function changeProfile(changes: object): Promise<void> {
  adoptSession(await api.post<Session>('users/me', changes));
  tellOtherTabs('changed');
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
  await reloadSessionEverywhere();
}

/** For forgot, reset, lockdown and sign-up: a failure has the server's message, or the offline one. */
export function askAsVisitor<Reply>(path: string, body: object): Promise<Reply> {
  return api.post<Reply>(`auth/${path}`, body).catch((error: unknown) => {
    throw error instanceof ApiFailure && error.body.message ? error : new Error(MESSAGES.offline);
  });
}

export async function goToProvider(start: SsoStart): Promise<void> {
  location.assign((await askAsVisitor<{ redirect: string }>('sso/start', start)).redirect);
}

/** The reload leaves nothing of this person's in memory. */
export function leavePortal(): void {
  dropAllDrafts();
  tellOtherTabs('signed-out');
  location.assign('/auth/login');
}

export async function logout(): Promise<void> {
  await api.post('auth/logout');
  leavePortal();
}

export async function switchCompany(userId: string): Promise<void> {
  await api.post('users/me/switch', { userId });
  tellOtherTabs('changed');
  location.assign('/app');
}
