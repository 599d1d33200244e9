import { useEffect } from 'react';
import { MINUTE_MS } from '@contract/constants';
import { authProvider } from '.';

const RENEW_EVERY_MS = 5 * MINUTE_MS;

/** Keeps the sign-in alive while someone types or clicks without causing a call. */
export function useRenewal(): void {
  useEffect(() => {
    let renewedAt = Date.now();
    const onActivity = (): void => {
      if (Date.now() - renewedAt < RENEW_EVERY_MS) return;
      renewedAt = Date.now();
      void authProvider.renew();
    };
    const listening = new AbortController();
    for (const event of ['keydown', 'pointerdown'])
      window.addEventListener(event, onActivity, { signal: listening.signal });
    return () => listening.abort();
  }, []);
}
