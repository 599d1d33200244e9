import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { HttpClient } from '../../tests/support/http';
import { eventually } from '../../tests/support/services';
import { writesOf, type Check } from './writes';

export interface Load {
  /** Stops writing and checks every acknowledged write. Says how many there were of each kind. */
  verify(): Promise<string>;
  /** Waits until so many more writes have been acknowledged. */
  acknowledged(more: number): Promise<void>;
  stop(): Promise<void>;
}

/** Writes steadily through `admin`, taking the portals in turn. `mailsTo` counts what the mail server has received. */
export async function startLoad(
  admin: HttpClient,
  portals: string[],
  mailsTo: (address: string) => number,
): Promise<Load> {
  const mailedTwice = new Set<string>();
  const writes = await writesOf(admin, { mailsTo, mailedTwice });
  const regardless: Check[] = [];
  const eitherWay = (check: Check): void => void regardless.push(check);

  let [isWriting, turn, total] = [true, 0, 0];
  const writing = Promise.all(
    Object.entries(writes).map(async ([kind, [pauseMs, write]]) => {
      const checks: Check[] = [];
      while (isWriting) {
        admin.url = portals[(turn += 1) % portals.length] ?? '';
        const check = await write(eitherWay).catch(() => undefined);
        if (check) checks.push(check);
        if (check) total += 1;
        await sleep(check ? pauseMs : 150);
      }
      return { kind, checks, write };
    }),
  );
  const stop = async (): Promise<void> => void ((isWriting = false), await writing);

  return {
    stop,
    async acknowledged(more) {
      const wanted = total + more;
      await eventually(async () => assert.ok(total >= wanted, 'The portal takes no more writes.'), 120);
    },
    async verify() {
      await stop();
      const counts: string[] = [];
      for (const { kind, checks, write } of await writing) {
        // Every process must take each kind of write again.
        for (admin.url of portals) checks.push(await write(eitherWay));
        for (const check of checks) await eventually(check, 300);
        counts.push(`${checks.length} ${kind}`);
      }
      for (const check of regardless) await eventually(check, 300);
      return `${counts.join(', ')}; ${mailedTwice.size} mailed twice`;
    },
  };
}
