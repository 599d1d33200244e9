import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createTurns } from '@server/platform/turns';

function queueOf(places: number) {
  const [take, begun, ends] = [createTurns(places), [] as string[], [] as (() => void)[]];
  const add = (owner: string, isLong = false) =>
    void take(owner, isLong).then((end) => {
      begun.push(owner);
      ends.push(end);
    });
  async function endOne() {
    await setImmediate();
    ends.shift()!();
    await setImmediate();
  }
  return { begun, add, endOne };
}

test('no more run than there are places, and a company that sent many does not make another wait for them all', async () => {
  const { begun, add, endOne } = queueOf(2);
  for (const owner of 'aaaaab') add(owner);
  await setImmediate();
  expect(begun.join('')).toBe('aa');
  await endOne();
  await endOne();
  expect(begun.join('')).toBe('aaba');
});

test('long work leaves a place for short', async () => {
  const { begun, add, endOne } = queueOf(2);
  add('render', true);
  add('scan', true);
  add('password');
  await setImmediate();
  expect(begun).toEqual(['render', 'password']);
  await endOne();
  expect(begun.at(-1)).toBe('scan');
});
