import { setImmediate } from 'node:timers/promises';

// The embedded database has one connection, on the main thread, so a step is the longest that anyone else waits.
const STEP_MS = 50;
const FIRST_STEP = 25;
const MOST_IN_A_STEP = 500;

/**
 * Works through a list in steps that each take about as long, and lets other calls in between them. A step that finds
 * itself late may stop early, and says how many items it has done.
 */
export async function inSteps<Item>(
  items: Item[],
  step: (some: Item[], isLate: () => boolean) => Promise<number>,
): Promise<void> {
  for (let [start, size] = [0, FIRST_STEP]; start < items.length;) {
    const began = performance.now();
    const spent = (): number => performance.now() - began;
    const done = await step(items.slice(start, start + size), () => spent() > 2 * STEP_MS);
    start += done;
    // Smaller steps than the first would spend their time on beginning and committing.
    size = Math.max(FIRST_STEP, Math.min(MOST_IN_A_STEP, 2 * size, Math.round((done * STEP_MS) / spent())));
    await setImmediate();
  }
}
