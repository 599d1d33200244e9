import { getDefaultStore } from 'jotai';
import type { ApiCall, BodyOf, ReplyOf } from '@contract/api';
import { reader } from '@contract/dates';
import { MESSAGES } from '@contract/messages';
import type { Session } from '@contract/schemas/auth';
import type { SsoStart } from '@contract/schemas/sso';
import { call, submitTo } from '../dataProvider/calls';
import { makePasskey, showPasskey } from '../dataProvider/passkeys';
import { dropOwnDrafts, sealClearDrafts } from '../state/drafts';
import { ApiFailure, unreachableMessage } from '../dataProvider/failure';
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
  sealClearDrafts();
  store.set(signInEndsAtom, {
    at: Date.now() + Math.min(timeLeft.idleMs, timeLeft.lifetimeMs),
    canRenew: timeLeft.idleMs < timeLeft.lifetimeMs,
  });
  store.set(signInEndedAtom, false);
}

export async function loadSession(): Promise<Session | null> {
  const session = await call('GET /app/session').catch(() => null);
  if (session) adoptSession(session);
  else store.set(sessionAtom, null);
  return session;
}

/** Asks how the sign-in stands, without renewing it. The server knows of the work in every tab. */
export async function checkSession(): Promise<void> {
  try {
    adoptSession(await call('GET /app/session', { background: true }));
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
    adoptSession(await call('POST /app/session'));
    tellOtherTabs('changed');
  } catch (error) {
    // Any other failure says nothing about the sign-in.
    if (statusOf(error) === 401) store.set(sessionAtom, null);
  }
}

export async function changeProfile(changes: object): Promise<void> {
  adoptSession(await call('POST /users/me', { body: changes }));
  tellOtherTabs('changed');
}

export async function login(credentials: { email: string; password: string }): Promise<void> {
  await call('POST /auth/login', { body: credentials }).catch((error: unknown) => {
    const status = statusOf(error);
    if (status === 401 || status === 429) throw error;
    throw new Error(status === 0 ? unreachableMessage() : MESSAGES.loginFailed);
  });
}

/** Resolves to whether a passkey must be made before the sign-in is complete. */
export async function verify(code: string): Promise<boolean> {
  const { needsPasskey } = await call('POST /auth/verify', { body: { code } }).catch((error: unknown) => {
    if (error instanceof ApiFailure && error.body.code === 'passkey-required') throw error;
    const status = statusOf(error);
    throw new Error(status === 0 ? unreachableMessage() : status === 401 ? MESSAGES.wrongCode : MESSAGES.verifyFailed, {
      cause: error,
    });
  });
  if (!needsPasskey) await reloadSessionEverywhere();
  return needsPasskey;
}

export async function loginWithPasskey(which: 'known' | 'new' = 'known'): Promise<void> {
  if (which === 'new') await askAsVisitor('POST /auth/passkey/enrol', { passkey: await makePasskey() });
  else await askAsVisitor('POST /auth/passkey', { passkey: await showPasskey() });
  await reloadSessionEverywhere();
}

/** For forgot, reset, lockdown and sign-up: a failure has the server's message, or the offline one. */
export function askAsVisitor<Name extends Extract<ApiCall, `POST /auth/${string}`>>(
  name: Name,
  body: BodyOf<Name>,
): Promise<ReplyOf<Name>> {
  return submitTo(
    name,
    ...([] as never),
  )(body).catch((error: unknown) => {
    throw error instanceof ApiFailure && error.body.message ? error : new Error(unreachableMessage());
  });
}

export async function goToProvider(start: SsoStart): Promise<void> {
  location.assign((await askAsVisitor('POST /auth/sso/start', start)).redirect);
}

/** The reload leaves nothing of this person's in memory. */
export function leavePortal(): void {
  dropOwnDrafts();
  tellOtherTabs('signed-out');
  location.assign('/auth/login');
}

export async function logout(): Promise<void> {
  await call('POST /auth/logout');
  leavePortal();
}

export async function switchCompany(userId: string): Promise<void> {
  await call('POST /users/me/switch', { body: { userId } });
  tellOtherTabs('changed');
  location.assign('/app');
}
