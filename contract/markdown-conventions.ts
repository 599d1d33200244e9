import type { Nodes, PhrasingContent } from 'mdast';
import { t } from './i18n';
import type { Span } from './passages';

// What a report needs beyond Markdown, written so that any Markdown reader still shows the text.

/** Alone in a paragraph. */
export const PAGE_BREAK = '<pagebreak />';

/** Begins the paragraph right under a table that is its caption. */
export const TABLE_CAPTION = 'Table: ';

/** The text of a paragraph that has no formatting. */
export function loneTextOf(node: Nodes | undefined): string | undefined {
  const [text, more] = node?.type === 'paragraph' ? node.children : [];
  return text?.type === 'text' && !more ? text.value : undefined;
}

export const figureTarget = (uploadId: string): string => `figure-${uploadId}`;
export const sectionTarget = (key: string): string => `section-${key}`;

/** What `[](#F-015)` refers to: a finding's reference, a `figureTarget` or a `sectionTarget`. */
export const targetOf = (node: Nodes): string | undefined =>
  node.type === 'link' && node.children.length === 0 && /^#./.test(node.url) ? node.url.slice(1) : undefined;

/** How a reference reads where there are no numbers to give. */
export const targetInWords = (target: string): string =>
  target.startsWith('figure-') ? t('the figure') : target.startsWith('section-') ? t('the report') : target;

/** An image's title `width=50%`, as a percentage of the text's width. */
export function widthOf(title: string | null | undefined): number | undefined {
  const percent = Number(/^width=(\d{1,3})%$/.exec(title ?? '')?.[1]);
  return percent >= 5 && percent <= 100 ? percent : undefined;
}

export interface CodeNotes {
  caption: string;
  /** In order, and apart. */
  marks: Span[];
  /** Whatever else the fence's line holds. */
  rest: string;
}

const NOTE = /(?:^| )(?:caption="((?:[^"]|"")*)"|mark=([\d:,-]+))(?= |$)/g;

function linesOf(code: string): Span[] {
  let start = 0;
  return code.split('\n').map((line) => {
    const span = { start, end: start + line.replace(/\r$/, '').length };
    start += line.length + 1;
    return span;
  });
}

/** Reads `mark=2,5:10-24 caption="…"` after a fence's language: line 2, and columns 10 to 24 of line 5. */
export function readCodeNotes(meta: string | null | undefined, code: string): CodeNotes {
  const notes = [...(meta ?? '').matchAll(NOTE)];
  const places = notes.flatMap((note) => note[2]?.split(',') ?? []);
  const lines = places.length > 0 ? linesOf(code) : [];
  const whole = (at: number): number => at + Number((code.codePointAt(at - 1) ?? 0) > 0xffff);
  const spans = places.flatMap((place) => {
    const [, number, first = '1', last = 'Infinity'] = /^(\d+)(?::(\d+)-(\d+))?$/.exec(place) ?? [];
    const line = lines[Number(number) - 1];
    if (!line) return [];
    return {
      start: whole(line.start + Math.max(0, Number(first) - 1)),
      end: whole(Math.min(line.end, line.start + Number(last))),
    };
  });
  const marks: Span[] = [];
  for (const span of spans.filter(({ start, end }) => start < end).toSorted((a, b) => a.start - b.start)) {
    const last = marks.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else marks.push(span);
  }
  const caption = notes.find((note) => note[1])?.[1]?.replaceAll('""', '"') ?? '';
  return { caption, marks, rest: (meta ?? '').replace(NOTE, '').trim() };
}

export function writeCodeNotes({ caption = '', marks = [], rest = '' }: Partial<CodeNotes>, code: string): string {
  const places: string[] = [];
  let first = 0;
  for (const [index, line] of (marks.length > 0 ? linesOf(code) : []).entries()) {
    while ((marks[first]?.end ?? Infinity) <= line.start) first += 1;
    for (let at = first, mark = marks[at]; mark && mark.start < line.end; mark = marks[++at]) {
      const [start, end] = [Math.max(mark.start, line.start), Math.min(mark.end, line.end)];
      const columns = start === line.start && end === line.end ? '' : `:${start - line.start + 1}-${end - line.start}`;
      if (start < end) places.push(`${index + 1}${columns}`);
    }
  }
  return [rest, places.length > 0 && `mark=${places.join()}`, caption && `caption="${caption.replaceAll('"', '""')}"`]
    .filter(Boolean)
    .join(' ');
}

/** The code in pieces, of which every second is marked. */
export function splitAtMarks(code: string, marks: Span[]): string[] {
  const cuts = [0, ...marks.flatMap(({ start, end }) => [start, end])];
  return cuts.map((cut, index) => code.slice(cut, cuts[index + 1]));
}

export interface CellLine {
  /** `-`, or a number with its full stop, if the line is a list's item. */
  marker?: string;
  children: PhrasingContent[];
}

/** In a cell of several lines, one that begins like a list's item is one. */
export function linesOfCell(children: PhrasingContent[]): CellLine[] {
  const lines: PhrasingContent[][] = [[]];
  for (const child of children) {
    if (child.type === 'break') lines.push([]);
    else lines.at(-1)?.push(child);
  }
  return lines.map((line) => {
    const [first, ...rest] = line;
    const [typed, marker] = (first?.type === 'text' && lines.length > 1 && /^(-|\d{1,3}\.) /.exec(first.value)) || [];
    if (!typed || first?.type !== 'text') return { children: line };
    const value = first.value.slice(typed.length);
    return { marker, children: value ? [{ type: 'text', value }, ...rest] : rest };
  });
}
