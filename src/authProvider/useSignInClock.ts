import { useAtomValue } from 'jotai';
import { useEffect, useState } from 'react';
import { MINUTE_MS } from '@contract/constants';
import { signInEndedAtom, signInEndsAtom } from '../state/session';
import { checkSession } from './session';
import { hearOtherTabs } from './tabs';

const WARN_WITHIN_MS = 2 * MINUTE_MS;
const CHECK_EVERY_MS = 10_000;

/** Follows the sign-in across tabs, and says whether it is about to end. */
export function useSignInClock(): boolean {
  const { at } = useAtomValue(signInEndsAtom);
  const hasEnded = useAtomValue(signInEndedAtom);
  const [checkedAt, setCheckedAt] = useState(0);

  useEffect(
    () => hearOtherTabs((news) => (news === 'signed-out' ? location.assign('/auth/login') : void checkSession())),
    [],
  );
  useEffect(() => {
    if (hasEnded) return undefined;
    // The wall clock is read each time, since timers stand still while a laptop sleeps.
    const timer = setInterval(() => {
      if (at - Date.now() < WARN_WITHIN_MS) void checkSession().then(() => setCheckedAt(Date.now()));
    }, CHECK_EVERY_MS);
    return () => clearInterval(timer);
  }, [at, hasEnded]);
  return !hasEnded && at - checkedAt < WARN_WITHIN_MS;
}
