import { expect, test } from 'vitest';
import { Outbox, type Unsent } from '../../src/editor/shared/outbox';

test('two tabs that are cut off hold each other’s edits once, however often they look', () => {
  const storage = new Map<number, Unsent[]>();
  const tabs = [0, 1].map(
    (own) =>
      new Outbox({
        keep: (unsent) => Boolean(storage.set(own, structuredClone(unsent))),
        others: () => ({ unsent: storage.get(1 - own) ?? [], release: () => storage.delete(1 - own) }),
      }),
  );
  tabs.forEach((tab, own) => tab.add({ update: Uint8Array.of(own), byModel: false, values: {} }));
  for (let round = 0; round < 5; round += 1) for (const tab of tabs) tab.adopt();
  for (const entries of [...tabs.map((tab) => tab.entries), [...storage.values()].flat()])
    expect(entries.map(({ update }) => update[0]).toSorted()).toEqual([0, 1]);
});
