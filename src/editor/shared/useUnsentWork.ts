import { useEffect } from 'react';
import { useSession } from '../../state/session';
import { hasUnkeptWork } from './saving';
import { sendLeftovers } from './sending';

const LOOK_EVERY_MS = 15_000;

/** Sends what any tab has left unsent, from whatever page is open, and asks before a tab closes on an upload. */
export function useUnsentWork(): void {
  const userId = useSession().user.id;
  useEffect(() => {
    // The script may not load while the network is down. The next look tries again.
    const send = (): void => void sendLeftovers().catch(() => undefined);
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener('online', send, { signal });
    addEventListener('beforeunload', (event) => hasUnkeptWork() && event.preventDefault(), { signal });
    const timer = setInterval(() => navigator.onLine && send(), LOOK_EVERY_MS);
    send();
    return () => {
      listening.abort();
      clearInterval(timer);
    };
  }, [userId]);
}
