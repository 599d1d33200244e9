import { execFileSync } from 'node:child_process';

export async function timed(task: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await task();
  return performance.now() - began;
}

export const percentile = (times: number[], share: number): number =>
  times.toSorted((a, b) => a - b)[Math.floor(times.length * share)] ?? NaN;

/** The resident memory of a process and its children, in MB. */
export function memoryOf(pid: number): number {
  const sizes = execFileSync('ps', ['-o', 'rss=', '-p', String(pid), '--ppid', String(pid)], { encoding: 'utf8' });
  return sizes.split('\n').reduce((sum, size) => sum + Number(size) / 1024, 0);
}
