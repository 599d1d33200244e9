import type { FontFace } from '@contract/schemas/report-designs';
import type { ChildTask } from '../children';

export type DocumentFormat = 'pdf' | 'docx';

/** `svg` is one picture of all the PDF's pages. */
export type RenderFormat = DocumentFormat | 'svg';

export interface RenderInput {
  format: RenderFormat;
  folder: string;
  /** Where the operator keeps further fonts. */
  fontFolder: string;
}

/** Paths of the images that had to be converted, by their keys in the layout. */
export type Converted = Record<string, string>;

export type Rendered = { warnings: string[]; converted: Converted } | { problem: string };

/** Reads `source.json` in the folder, keeps a percentage in `progress`, and writes `output`. */
export const renderTask: ChildTask<RenderInput, Rendered> = { entry: 'platform/documents/render.child' };

/** The placeholders that a Word template may hold: `fields` stand within text, and `parts` alone in a paragraph. */
export interface Placeholders {
  fields: readonly string[];
  parts: readonly string[];
  /** Within the repeated block. */
  record: { fields: readonly string[]; parts: readonly string[] };
}

/** Lists what is wrong with a Word file that customers will get. With `placeholders`, it is a template. */
export const checkWordFileTask: ChildTask<{ path: string; placeholders?: Placeholders }, string[]> = {
  entry: 'platform/documents/word/check.child',
};

/** Copies a PDF with AES-256 encryption. Answers with what is wrong with it, if it cannot. */
export const protectPdfTask: ChildTask<{ source: string; target: string; password: string }, { problem?: string }> = {
  entry: 'platform/documents/protect.child',
};

export type Examined = { problem: string } | { family?: string; face?: FontFace };

/** Whether an uploaded picture or font can be used, and what a font is called. */
export const examineTask: ChildTask<{ path: string; kind: 'picture' | 'font' }, Examined> = {
  entry: 'platform/documents/examine.child',
};
