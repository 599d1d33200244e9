import type { BlockOf, Run } from './layout';

/** In points, as is every width here. */
export const CELL_PADDING = 12;
const TABLE_TYPE_SIZE = 9.5;
const BADGE_PADDING = 10;
/** A longer word is a hash or an address, and gives way before any other. */
const ORDINARY_LETTERS = 20;
const WIDEST_WORD = 240;
const NARROWEST_PROSE = 60;
const WIDEST_PROSE = 400;

const EMS: [RegExp, number][] = [
  [/[iljI.,:;'|! ]/, 0.29],
  [/[tfr()/\-[\]]/, 0.4],
  [/[mwMW@%]/, 0.92],
  [/[A-Z&#]/, 0.69],
  [/[^]/, 0.59],
];
const ASCII_EMS = Array.from(
  { length: 128 },
  (_, code) => EMS.find(([signs]) => signs.test(String.fromCharCode(code)))?.[1] ?? 1,
);

/** An estimate that errs on the wide side for the usual text fonts. */
export function widthOfText(
  text: string,
  { code, bold, badge }: Omit<Run, 'text'> = {},
  size = TABLE_TYPE_SIZE,
): number {
  let ems = 0;
  for (let at = 0; at < text.length; at += 1) {
    const unit = text.charCodeAt(at);
    ems += unit >= 0x2e80 ? 1 : code ? 0.55 : (ASCII_EMS[unit] ?? 0.64);
  }
  return ems * size * (bold || badge ? 1.07 : 1) + (badge ? BADGE_PADDING : 0);
}

/** What a column needs for its ordinary words, for all its words, and to wrap nothing. */
function needsOf(cells: Run[][]): [number, number, number] {
  let [ordinary, whole, longest] = [0, 0, 0];
  for (const runs of cells) {
    let line = 0;
    for (const run of runs) {
      // Chinese and Japanese break anywhere.
      for (const word of run.badge ? [run.text] : run.text.split(/[ \t\n\u2e80-\u9fff]+/)) {
        const width = widthOfText(word, run);
        ordinary = Math.max(ordinary, word.length > ORDINARY_LETTERS ? NARROWEST_PROSE : width);
        whole = Math.max(whole, Math.min(width, WIDEST_WORD));
      }
      for (const [index, piece] of run.text.split('\n').entries()) {
        line = (index > 0 ? 0 : line) + widthOfText(piece, run);
        longest = Math.max(longest, line);
      }
    }
  }
  const unbroken = Math.max(ordinary, whole, Math.min(longest, NARROWEST_PROSE));
  return [Math.max(ordinary, 8), Math.max(unbroken, 8), Math.max(unbroken, Math.min(longest, WIDEST_PROSE), 8)];
}

const sumOf = (widths: number[]): number => widths.reduce((sum, width) => sum + width, 0);

/** Meets each kind of need in every column before the next kind in any. `slack` is for a font that may be wider. */
export function columnWidths({ header, rows, widths: shares }: BlockOf<'table'>, room: number, slack = 1): number[] {
  const all = [...(header ? [header.map((runs) => runs.map((run) => ({ ...run, bold: true })))] : []), ...rows];
  const needs = (all[0] ?? []).map((_cell, column) => {
    const [ordinary, whole, unwrapped] = needsOf(all.map((row) => row[column] ?? [])).map(
      (need) => need * slack + CELL_PADDING + 1,
    ) as [number, number, number];
    return [0, ordinary, whole, shares ? Math.max(whole, (room * (shares[column] ?? 0)) / sumOf(shares)) : unwrapped];
  });
  const tier = (level: number): number[] => needs.map((need) => need[level] ?? 0);
  const level = [1, 2, 3].find((each) => sumOf(tier(each)) >= room);
  if (!level) return tier(3).map((width, _column, widths) => (width * room) / sumOf(widths));
  const [met, wanted] = [tier(level - 1), tier(level)];
  const share = (room - sumOf(met)) / (sumOf(wanted) - sumOf(met));
  return met.map((width, column) => width + ((wanted[column] ?? 0) - width) * share);
}

/** How many of a table's last rows go to a new page together, so that none stands there alone. */
export function rowsKeptTogether({ rows }: BlockOf<'table'>): number {
  const lengthOf = (runs: Run[]): number =>
    runs.reduce((sum, { text }) => sum + text.length + (text.split('\n').length - 1) * 40, 0);
  const isShort = (row: Run[][]): boolean => row.every((runs) => lengthOf(runs) * row.length < 600);
  const last = rows.slice(rows.length <= 5 ? 0 : -3);
  return last.length - last.findLastIndex((row) => !isShort(row)) - 1;
}
