import { folded } from '@contract/text';

/** Somewhere to go, which is found by its name. */
export interface Destination {
  label: string;
  /** What it lies in, outermost first. */
  within: string[];
  to: string;
}

/** Those that every typed word fits, the closest names first. At least one word must be in the name itself. */
export function byName<Found extends Destination>(destinations: Found[], typed: string): Found[] {
  const text = folded(typed).trim();
  const words = text.split(/[\s-]+/).filter(Boolean);
  const rank = ({ label }: Found): number => (folded(label).startsWith(text) ? 0 : 1);
  return destinations
    .filter(({ label }) => words.some((word) => folded(label).includes(word)))
    .filter(({ label, within }) => words.every((word) => folded([label, ...within].join(' ')).includes(word)))
    .toSorted((a, b) => rank(a) - rank(b));
}
