import { setTimeout as sleep } from 'node:timers/promises';
import type { Runtime } from '../../platform/context';
import { sharedUpdates, type SharedUpdateRow } from '../../schema/shared-documents';
import { announce } from './news';

type NewUpdate = Omit<SharedUpdateRow, 'sequence'> & { from?: string };

const MOST_PER_COMMIT = 500;
const GATHER_MS = 20;

/** Others hear of an update only once it is committed, so nobody builds on words that a crash could take back. */
export function commitUpdates(runtime: Runtime, updates: NewUpdate[]): Promise<void> {
  return runtime.database.transaction(async (tx) => {
    await tx.insert(sharedUpdates).values(updates);
    await announce(
      runtime,
      tx,
      ...updates.map(({ document, content, from }) => ({ name: document, update: content, from })),
    );
  });
}

interface Waiting {
  update: NewUpdate;
  settle(outcome?: Promise<void>): void;
}

/** What arrives during one commit, or just after it, shares the next, so that many typists cost few writes to the disk. */
export function createUpdateLog(runtime: Runtime): (update: NewUpdate) => Promise<void> {
  const waiting: Waiting[] = [];
  let isCommitting = false;

  async function commitAll(): Promise<void> {
    while (waiting.length > 0) {
      const batch = waiting.splice(0, MOST_PER_COMMIT);
      const updates = batch.map(({ update }) => update);
      await commitUpdates(runtime, updates).then(
        () => batch.forEach((each) => each.settle()),
        // One whose document has just been deleted must not fail the others.
        () => batch.forEach((each) => each.settle(commitUpdates(runtime, [each.update]))),
      );
      await sleep(GATHER_MS);
    }
    isCommitting = false;
  }

  return (update) =>
    new Promise((settle) => {
      waiting.push({ update, settle });
      if (!isCommitting) setImmediate(() => void commitAll());
      isCommitting = true;
    });
}
