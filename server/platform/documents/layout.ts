import type { InkAndTint } from '@contract/severity';

// What a document says, in an order, with no word on how a format draws it. All text is shown as it is.

export interface Run {
  text: string;
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  code?: boolean;
  link?: string;
  /** Draws the text as a chip. */
  badge?: InkAndTint;
}

export type Block =
  | { type: 'heading'; level: 1 | 2 | 3 | 4; text: string; startsPage?: boolean }
  | { type: 'paragraph'; runs: Run[] }
  | { type: 'code'; text: string }
  | { type: 'quote'; blocks: Block[] }
  | { type: 'list'; start: number | null; items: Block[][] }
  /** `widths` are shares of the page's width. */
  | { type: 'table'; header: Run[][] | null; rows: Run[][][]; widths: number[]; rightAligned?: number[] }
  /** `image` is a key of the layout's `images`. */
  | { type: 'image'; image: string; caption: string }
  /** Stands for the blocks of this text, so that parsing it is the child process's work. */
  | { type: 'markdown'; text: string };

export interface Layout {
  title: string;
  subtitle: string;
  author: string;
  color: string;
  footer: string;
  isDraft: boolean;
  /** Labels and values under the title. */
  facts: [string, string][];
  /** A cover page and a table of contents, for a long document. */
  hasCover: boolean;
  blocks: Block[];
  /** Paths of image files. In Markdown, the key is an upload's id. The one under `logo` heads the document. */
  images: Record<string, string>;
}

export const plain = (text: string): Run[] => [{ text }];
export const paragraph = (text: string): Block => ({ type: 'paragraph', runs: plain(text) });

/** Labels and their values, without those that are empty. */
export function factTable(facts: [string, Run[] | string | null][]): Block {
  const rows = facts.flatMap(([label, value]) =>
    value ? [[[{ text: label, bold: true }], typeof value === 'string' ? plain(value) : value]] : [],
  );
  return { type: 'table', header: null, rows, widths: [1, 4] };
}
