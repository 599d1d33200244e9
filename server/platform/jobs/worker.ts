import { setImmediate, setTimeout } from 'node:timers/promises';

const POLL_MS = 2000;
const STOP_GRACE_MS = 5000;

export interface Worker {
  wake(): void;
  /** Waits briefly for the job in hand. One that takes longer runs again after the next start. */
  stop(): Promise<void>;
}

/** Calls `runNext` for as long as it finds work, then rests until woken or until the next poll. */
export function startWorker(runNext: () => Promise<boolean>, report: (error: unknown) => void): Worker {
  let stopped = false;
  let alarm = new AbortController();

  async function loop(): Promise<void> {
    while (!stopped) {
      alarm = new AbortController();
      const worked = await runNext().catch(report);
      // The embedded database answers without a turn of the event loop, so requests would wait for the whole queue.
      if (worked) await setImmediate();
      else await setTimeout(POLL_MS, undefined, { signal: alarm.signal }).catch(() => undefined);
    }
  }

  const running = loop();
  return {
    wake: () => alarm.abort(),
    async stop() {
      stopped = true;
      alarm.abort();
      await Promise.race([running, setTimeout(STOP_GRACE_MS, undefined, { ref: false })]);
    },
  };
}
