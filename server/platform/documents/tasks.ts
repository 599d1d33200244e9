import type { ChildTask } from '../children';

export type DocumentFormat = 'pdf' | 'docx';

export interface RenderInput {
  format: DocumentFormat;
  folder: string;
  /** Where the operator keeps further fonts. */
  fontFolder: string;
}
export type Rendered = { warnings: string[] } | { problem: string };

/** Reads `source.json` in the folder, keeps a percentage in `progress`, and writes `output`. */
export const renderTask: ChildTask<RenderInput, Rendered> = { entry: 'platform/documents/render.child' };

/** The placeholders that a Word template may hold: `fields` stand within text, and `parts` alone in a paragraph. */
export interface Placeholders {
  fields: readonly string[];
  parts: readonly string[];
}

/** Lists what is wrong with a Word template, each with its place. */
export const checkTemplateTask: ChildTask<Placeholders & { path: string }, string[]> = {
  entry: 'platform/documents/word/check.child',
};
