import { useQueryClient } from '@tanstack/react-query';
import { useAtomValue } from 'jotai';
import { useEffect } from 'react';
import { signInEndedAtom, useSession } from '../state/session';
import { inBackground } from './http';
import { refetchRecords } from './queryClient';

const GATHER_MS = 300;
const RECONNECT_MS = 10_000;

/**
 * Fetches what is on screen again, and marks the rest stale, whenever a record that this user may see changes.
 * `checkAccess` is called when the user themselves may have changed.
 */
export function useLivePages(checkAccess: () => Promise<void>): void {
  const userId = useSession().user.id;
  const client = useQueryClient();
  const hasEnded = useAtomValue(signInEndedAtom);
  useEffect(() => {
    if (hasEnded || typeof EventSource === 'undefined') return undefined;
    let stream: EventSource | undefined;
    let reconnect: number | undefined;
    let mayHaveMissed = document.hidden;
    let isDue = false;
    let refreshes = Promise.resolve();

    // One at a time, so that a steady run of events cannot keep cancelling a slow fetch.
    function refresh(): void {
      if (isDue) return;
      isDue = true;
      refreshes = refreshes.then(async () => {
        await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
        isDue = false;
        await inBackground(() => refetchRecords(client));
      });
    }

    function disconnect(): void {
      clearTimeout(reconnect);
      stream?.close();
    }

    // A browser allows six connections to a host, so a tab that is out of sight gives up its own.
    function connect(): void {
      disconnect();
      mayHaveMissed ||= document.hidden;
      if (document.hidden) return;
      stream = new EventSource('/api/events');
      stream.onmessage = ({ data }: MessageEvent<string>) => {
        if ((JSON.parse(data) as { id: string }).id === userId) void checkAccess();
        refresh();
      };
      stream.onopen = () => mayHaveMissed && void checkAccess().then(refresh);
      stream.onerror = () => {
        mayHaveMissed = true;
        // The browser retries a broken connection by itself, but not one that was refused.
        if (stream?.readyState !== EventSource.CLOSED) return;
        void checkAccess();
        reconnect = window.setTimeout(connect, RECONNECT_MS);
      };
    }

    connect();
    document.addEventListener('visibilitychange', connect);
    return () => {
      document.removeEventListener('visibilitychange', connect);
      disconnect();
    };
  }, [client, hasEnded, userId, checkAccess]);
}
