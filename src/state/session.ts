import { atom, useAtomValue } from 'jotai';
import { t } from '@contract/i18n';
import { actsAs, type Role } from '@contract/roles';
import type { Session } from '@contract/schemas/auth';

/** Profile, user and company together. Null when nobody is signed in. */
export const sessionAtom = atom<Session | null>(null);
/** Set when a call finds that the sign-in has ended while a page is open. */
export const signInEndedAtom = atom(false);
/** When the sign-in ends by this device's clock, as last heard from the server, and whether activity would put that off. */
export const signInEndsAtom = atom({ at: Infinity, canRenew: true });

/** For pages under `/app`, which are shown only with a session. */
export function useSession(): Session {
  const session = useAtomValue(sessionAtom);
  if (!session) throw new Error(t('This page was shown to nobody who is signed in.'));
  return session;
}

/** For what a role is shown. What it may do to a record is in the record's `can`. */
export function useActsAs(): (...roles: readonly Role[]) => boolean {
  const { user } = useSession();
  return (...roles) => actsAs(user, ...roles);
}
