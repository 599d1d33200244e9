import { MINUTE_MS } from '@contract/constants';
import type { Instant } from '@contract/dates';
import type { Context } from './context';

const RUN_MS = 5 * MINUTE_MS;
const LONGEST_QUIET_LOSS = 40;

/** How much of `before` lies between what the two texts share at their start and at their end. */
function lostLength(before: string, after: string): number {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head += 1;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return before.length - head - tail;
}

/** Whether a save may be folded into the last entry of a history. One that drops a sentence never is, so the sentence can be got back. */
export function continuesTyping(
  { actor, now }: Context,
  last: { authorId: string | null; createdAt: Instant },
  texts: [before: string, after: string][],
): boolean {
  return (
    last.authorId === actor.userId &&
    Date.parse(now) - Date.parse(last.createdAt) < RUN_MS &&
    texts.every(([before, after]) => lostLength(before, after) <= LONGEST_QUIET_LOSS)
  );
}
