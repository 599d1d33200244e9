import type { DesignStyle, FontFace, Paper } from '@contract/schemas/report-designs';
import type { InkAndTint } from '@contract/severity';

// What a document says, in an order, with no word on how a format draws it. All text is shown as it is.

export interface Run {
  text: string;
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  code?: boolean;
  link?: string;
  /** Links to the heading with this `anchor`. */
  jump?: string;
  /** Draws the text as a chip. */
  badge?: InkAndTint;
  /** The `target` of a heading, or an image's. Rendering puts its number or name in the text's place. */
  refersTo?: string;
  /** Draws no text, but a footnote with this one. */
  note?: Run[];
}

export type HeadingLevel = 1 | 2 | 3 | 4;

export interface HeadingDetails {
  anchor?: string;
  startsPage?: boolean;
  /** What a reference names it by, and how that reads if the heading has no number. */
  target?: { name: string; cited: string };
  /** On the first level. Rendering gives it its `number`, and the headings under it theirs. */
  isNumbered?: boolean;
  number?: string;
  /** It heads a finding, in these colors where the style has room for them. */
  tone?: InkAndTint;
}

export type Block =
  /** `anchor` is letters and digits. The first two levels are in the table of contents. */
  | ({ type: 'heading'; level: HeadingLevel; text: string } & HeadingDetails)
  /** One that `leadsIn` stays on the page of what follows it. Rendering decides that. */
  | { type: 'paragraph'; runs: Run[]; leadsIn?: boolean }
  /** Of several pieces, every second is highlighted. */
  | { type: 'code'; text: string | string[]; caption?: string; number?: number }
  | { type: 'quote'; blocks: Block[] }
  | { type: 'list'; start: number | null; items: Block[][] }
  | {
      type: 'table';
      header: Run[][] | null;
      rows: Run[][][];
      /** Shares of the page's width, as far as the words allow. Without them the content decides. */
      widths?: number[];
      rightAligned?: number[];
      caption?: string;
      number?: number;
    }
  /** A grid of colored cells. The labels are for its rows from the top, and its columns from the left. */
  | {
      type: 'matrix';
      axes: [rows: string, columns: string];
      columns: string[];
      rows: { label: string; cells: { color: string; runs: Run[] }[] }[];
    }
  /** Labels and their values. */
  | { type: 'facts'; rows: [string, Run[]][]; tone?: InkAndTint }
  | { type: 'chart'; bars: { label: string; value: number; color: string }[] }
  /** `image` is a key of the layout's `images`. Rendering gives it its `number`. */
  | {
      type: 'image';
      image: string;
      caption: string;
      percent?: number;
      number?: number;
      anchor?: string;
      slice?: [index: number, of: number];
    }
  | { type: 'pageBreak' }
  /** Where an image should have been. */
  | { type: 'gap'; text: string }
  | { type: 'contents'; title: string; startsPage?: boolean }
  /** Stands for the blocks of this text, so that parsing it is the child process's work. */
  | { type: 'markdown'; text: string; headingLevel?: HeadingLevel; takesInserts?: boolean }
  /** Stands for the layout's `inserts` of this name. In Markdown it is `{{name}}`, alone in a paragraph. */
  | { type: 'insert'; name: string }
  /** Draws nothing. It names the blocks up to the next one, so that a Word template can place them. */
  | { type: 'part'; name: string }
  /** Draws nothing. Up to the next record or part come the blocks that a Word template's repeated block replaces. */
  | { type: 'record'; texts: Record<string, string> }
  /** Draws nothing. It names the blocks of a record up to the next heading of the third level, or the next slot. */
  | { type: 'slot'; name: string };

export type BlockOf<Type extends Block['type']> = Extract<Block, { type: Type }>;

export interface Cover {
  /** The color behind the title, or null for white paper. */
  band: string | null;
  /** What kind of document it is. */
  label: string;
}

export interface FontFile {
  path: string;
  family: string;
  face: FontFace;
}

export interface Layout {
  title: string;
  subtitle: string;
  author: string;
  color: string;
  /** The left and right of each page's head. */
  header?: [string, string];
  footer: string;
  isDraft: boolean;
  paper?: Paper;
  /** Labels and values under the title. */
  facts: [string, string][];
  /** Gives the title a page of its own. */
  cover?: Cover;
  style?: DesignStyle;
  /** Families, each empty for the style's own, and the files of those that are not bundled. */
  fonts?: { body: string; heading: string; files: FontFile[] };
  inserts?: Record<string, Block[]>;
  blocks: Block[];
  /** Paths of image files. In Markdown, the key is an upload's id. `logo`, `cover` and `letterhead` are the design's. */
  images: Record<string, string>;
  /** A Word file to pour the blocks into, the text for its placeholders, and every part that it may name. */
  template?: { path: string; fields: Record<string, string>; parts: readonly string[] };
}

/** In points. */
export const PAPER_SIZES: Record<Paper, { width: number; height: number }> = {
  a4: { width: 595.3, height: 841.9 },
  letter: { width: 612, height: 792 },
};
/** So that a chart of ones does not look full. */
export const SHORTEST_AXIS = 5;
export const SIDE_MARGIN = 65;
export const textWidthOf = ({ paper = 'a4' }: Layout): number => PAPER_SIZES[paper].width - 2 * SIDE_MARGIN;

export const plain = (text: string): Run[] => [{ text }];
export const paragraph = (text: string): Block => ({ type: 'paragraph', runs: plain(text) });

/** Labels and their values, without those that are empty. */
export function factTable(facts: [string, Run[] | string | null][], tone?: InkAndTint): Block {
  const rows = facts.flatMap(([label, value]): [string, Run[]][] =>
    value ? [[label, typeof value === 'string' ? plain(value) : value]] : [],
  );
  return { type: 'facts', rows, tone };
}

/** The same tree with each block, innermost first, replaced by what `change` makes of it. */
export function mapBlocks(blocks: Block[], change: (block: Block) => Block | Block[]): Block[] {
  return blocks.flatMap((block) => {
    if (block.type === 'quote') return change({ ...block, blocks: mapBlocks(block.blocks, change) });
    if (block.type === 'list') return change({ ...block, items: block.items.map((item) => mapBlocks(item, change)) });
    return change(block);
  });
}

/** Every run that a block itself holds, with those of its footnotes. */
export function runsIn(block: Block): Run[] {
  const cells = block.type === 'table' ? [block.header ?? [], ...block.rows].flat() : [];
  const runs =
    block.type === 'paragraph'
      ? block.runs
      : block.type === 'matrix'
        ? block.rows.flatMap((row) => row.cells.flatMap((cell) => cell.runs))
        : cells.flat();
  return runs.flatMap((run) => [run, ...(run.note ?? [])]);
}

/** A text runs the way of its first letter. */
export const isRightToLeft = (runs: Run[]): boolean =>
  /[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(runs.map(({ text }) => /\p{L}/u.exec(text)?.[0]).find(Boolean) ?? '');
