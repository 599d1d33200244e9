import type { Paper } from '@contract/schemas/reports';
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
}

export type HeadingLevel = 1 | 2 | 3 | 4;

export type Block =
  /** `anchor` is letters and digits. The first two levels are in the table of contents. */
  | { type: 'heading'; level: HeadingLevel; text: string; anchor?: string; startsPage?: boolean }
  | { type: 'paragraph'; runs: Run[] }
  | { type: 'code'; text: string }
  | { type: 'quote'; blocks: Block[] }
  | { type: 'list'; start: number | null; items: Block[][] }
  /** `widths` are shares of the page's width. */
  | { type: 'table'; header: Run[][] | null; rows: Run[][][]; widths: number[]; rightAligned?: number[] }
  /** Labels and their values. */
  | { type: 'facts'; rows: [string, Run[]][] }
  | { type: 'chart'; bars: { label: string; value: number; color: string }[] }
  /** `image` is a key of the layout's `images`. Rendering gives it its `number`. */
  | { type: 'image'; image: string; caption: string; number?: number }
  /** Where an image should have been. */
  | { type: 'gap'; text: string }
  | { type: 'contents'; title: string; startsPage?: boolean }
  /** Stands for the blocks of this text, so that parsing it is the child process's work. */
  | { type: 'markdown'; text: string; headingLevel?: HeadingLevel }
  /** Draws nothing. It names the blocks up to the next one, so that a Word template can place them. */
  | { type: 'part'; name: string };

export type BlockOf<Type extends Block['type']> = Extract<Block, { type: Type }>;

export interface Cover {
  /** The color behind the title, or null for white paper. */
  band: string | null;
  /** What kind of document it is. */
  label: string;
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
  blocks: Block[];
  /** Paths of image files. In Markdown, the key is an upload's id. The one under `logo` heads the document. */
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
export function factTable(facts: [string, Run[] | string | null][]): Block {
  const rows = facts.flatMap(([label, value]): [string, Run[]][] =>
    value ? [[label, typeof value === 'string' ? plain(value) : value]] : [],
  );
  return { type: 'facts', rows };
}

/** The same tree with each block, innermost first, replaced by what `change` makes of it. */
export function mapBlocks(blocks: Block[], change: (block: Block) => Block): Block[] {
  return blocks.map((block) => {
    if (block.type === 'quote') return change({ ...block, blocks: mapBlocks(block.blocks, change) });
    if (block.type === 'list') return change({ ...block, items: block.items.map((item) => mapBlocks(item, change)) });
    return change(block);
  });
}
