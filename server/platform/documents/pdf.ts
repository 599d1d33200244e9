import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { NodeCompiler } from '@myriaddreamin/typst-ts-node-compiler';
import { packagePath } from '../paths';
import { missingImageText, sizeOnPage, type PreparedImage } from './images';
import { plain, type Block, type Layout, type Run } from './layout';

const CODE_COLUMNS = 86;
const LONGEST_WORD = 24;
const FONTS = {
  'noto-sans': ['400Regular', '400Regular_Italic', '700Bold', '700Bold_Italic'],
  'jetbrains-mono': ['400Regular', '700Bold'],
};

function fontFolders(): string[] {
  const { resolve } = createRequire(import.meta.url);
  return Object.entries(FONTS).flatMap(([family, styles]) =>
    styles.map((style) => join(dirname(resolve(`@expo-google-fonts/${family}/package.json`)), style)),
  );
}

const workspace = packagePath('server/platform/documents');
// Finding the fonts takes longer than typesetting a short report, so a child process does it once.
const compiler = NodeCompiler.create({ workspace, fontArgs: [{ fontPaths: fontFolders() }] });

/** Typst lets a long word run off the page, so text goes in pieces between which a line may break. */
function breakable(text: string): string[] {
  return text.split(new RegExp(`(\\S{${LONGEST_WORD}})(?=\\S)`, 'u')).filter(Boolean);
}

function wrappedCode(text: string): string {
  const pieces = new RegExp(`.{1,${CODE_COLUMNS}}`, 'gsu');
  return text
    .replaceAll('\t', '    ')
    .split(/\r\n|\n|\r/)
    .flatMap((line) => line.match(pieces) ?? [''])
    .join('\n');
}

function forTemplate(block: Block, images: Map<string, PreparedImage>): object {
  const runs = (each: Run[]): object[] => each.map((run) => ({ ...run, text: breakable(run.text) }));
  const blocks = (each: Block[]): object[] => each.map((inner) => forTemplate(inner, images));
  switch (block.type) {
    case 'heading':
      return { ...block, text: breakable(block.text) };
    case 'paragraph':
      return { ...block, runs: runs(block.runs) };
    case 'code':
      return { ...block, text: wrappedCode(block.text) };
    case 'quote':
      return { ...block, blocks: blocks(block.blocks) };
    case 'list':
      return { ...block, items: block.items.map(blocks) };
    case 'table':
      return { ...block, header: block.header?.map(runs) ?? null, rows: block.rows.map((row) => row.map(runs)) };
    case 'image': {
      const image = images.get(block.image);
      if (!image) return forTemplate({ type: 'paragraph', runs: plain(missingImageText(block.caption)) }, images);
      return { ...block, ...sizeOnPage(image), alt: block.caption, caption: breakable(block.caption) };
    }
    case 'markdown':
      throw new Error('Markdown must be expanded before it is typeset.');
  }
}

/** The template reads the layout as data, so no text is ever taken for Typst's own markup. */
export function renderPdf(layout: Layout, images: Map<string, PreparedImage>): Uint8Array {
  compiler.resetShadow();
  const data = {
    ...layout,
    images: null,
    hasLogo: images.has('logo'),
    blocks: layout.blocks.map((block) => forTemplate(block, images)),
  };
  compiler.mapShadow(join(workspace, 'layout.json'), Buffer.from(JSON.stringify(data)));
  for (const [key, { png }] of images) compiler.mapShadow(join(workspace, `${key}.png`), png);

  const compiled = compiler.compile({ mainFileContent: readFileSync(join(workspace, 'document.typ'), 'utf8') });
  if (!compiled.result) {
    const problems = (compiled.takeError()?.shortDiagnostics ?? []) as { message: string }[];
    throw new Error(`The PDF could not be typeset: ${problems.map(({ message }) => message).join('; ')}`);
  }
  const pdf = compiler.pdf(compiled.result);
  compiler.evictCache(2);
  return pdf;
}
