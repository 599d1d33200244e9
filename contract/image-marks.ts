import type { Stroke } from './schemas/desk';

// The geometry of marks on a screenshot, so that the browser previews what the server draws.

export const MARK_COLOR = '#E11D2E';

export const markThickness = (width: number, height: number): number =>
  Math.max(3, Math.round(Math.max(width, height) / 350));

export function boxOf({ x1, y1, x2, y2 }: Stroke): { x: number; y: number; width: number; height: number } {
  return { x: Math.min(x1, x2), y: Math.min(y1, y2), width: Math.abs(x2 - x1), height: Math.abs(y2 - y1) };
}

/** An SVG path. */
export function markPath(kind: 'box' | 'arrow', { x1, y1, x2, y2 }: Stroke, thickness: number): string {
  if (kind === 'box') return `M${x1} ${y1}H${x2}V${y2}H${x1}Z`;
  const back = Math.atan2(y1 - y2, x1 - x2);
  const barb = (turn: number): string =>
    `${x2 + Math.cos(back + turn) * thickness * 5} ${y2 + Math.sin(back + turn) * thickness * 5}`;
  return `M${x1} ${y1}L${x2} ${y2}M${barb(0.5)}L${x2} ${y2}L${barb(-0.5)}`;
}
