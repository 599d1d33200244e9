import type { KeyboardEvent } from 'react';

const STOPS = 'a[href], button:not(:disabled), input[type=checkbox]';
const ROW_STEPS: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, End: Infinity, Home: -Infinity };
const STOP_STEPS: Record<string, number> = { ArrowRight: 1, ArrowLeft: -1 };

const stopsIn = (element: Element | undefined): HTMLElement[] =>
  [...(element?.querySelectorAll<HTMLElement>(STOPS) ?? [])].filter((stop) => stop.checkVisibility?.() !== false);

export const focusFirstRow = (): void => stopsIn(document.querySelector('main tbody tr') ?? undefined)[0]?.focus();

/** Arrows move the focus among a table's links and buttons, which Enter and Space then work as usual. */
export function moveByKey(event: KeyboardEvent<HTMLElement>): void {
  const from = event.target as HTMLElement;
  const [cell, row] = [from.closest('td'), from.closest('tbody tr')];
  if (!cell || !row || !from.matches(STOPS) || event.altKey || event.ctrlKey || event.metaKey) return;
  const [rows, stops] = [[...event.currentTarget.querySelectorAll('tbody tr')], stopsIn(row)];
  const [down, across] = [ROW_STEPS[event.key], STOP_STEPS[event.key]];
  if (down) {
    const next = rows[Math.min(rows.length - 1, Math.max(0, rows.indexOf(row) + down))];
    const below = stopsIn(next?.children[cell.cellIndex]);
    (below[stopsIn(cell).indexOf(from)] ?? below[0] ?? stopsIn(next)[0])?.focus();
  } else if (across) stops[stops.indexOf(from) + across]?.focus();
  else if (event.key === 'x') row.querySelector<HTMLElement>('input[type=checkbox]')?.click();
  else return;
  event.preventDefault();
}
