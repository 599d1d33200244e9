import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { NodeCompiler } from '@myriaddreamin/typst-ts-node-compiler';
import { t } from '@contract/i18n';
import { packagePath } from '../paths';
import { bundledFonts, fontsIn, missingFontWarnings } from './fonts';
import { pixelsOf, type PreparedImage, type PreparedImages } from './images';
import type { Layout } from './layout';
import { pdfData } from './pdf-data';
import { asOnePagePdf, standInFor, withPixels } from './pdf-images';
import type { Prepared } from './prepare';
import type { RenderInput } from './tasks';

const workspace = packagePath('server/platform/documents');
/** What was worked out for a longer document is too large to keep for the next preview. */
const MOST_PAGES_REMEMBERED = 500;
let kept: { fonts: string; compiler: NodeCompiler } | undefined;

/** Finding the fonts takes longer than typesetting a short report, so a compiler lasts until they change. */
function compilerFor(extraFonts: string[]): NodeCompiler {
  const fonts = extraFonts.join('\n');
  if (kept?.fonts !== fonts) {
    const fontPaths = [...new Set([...bundledFonts(), ...extraFonts].map(dirname))];
    kept = { fonts, compiler: NodeCompiler.create({ workspace, fontArgs: [{ fontPaths }] }) };
  }
  return kept.compiler;
}

/** The typesetter finds a font by its folder and its extension. Handing it the bytes beside a folder crashes it. */
function uploadedFonts({ fonts }: Layout, folder: string): string[] {
  return (fonts?.files ?? []).map(({ path }, index) => {
    if (!existsSync(path))
      throw new Error(t('A font’s file is missing. An admin can upload it again in the settings.'));
    const copy = join(folder, `font-${index}.ttf`);
    copyFileSync(path, copy);
    return copy;
  });
}

/** Every image, or its slices, by the name that `pdfData` gives it. */
function picturesOf(images: PreparedImages): Map<string, PreparedImage> {
  return new Map(
    [...images].flatMap(
      ([key, image]) =>
        image.slices?.map((slice, index) => [`${key}-${index}`, slice] as const) ?? [[key, image] as const],
    ),
  );
}

/** The template reads the layout as data, so no text is ever taken for Typst's own markup. */
export async function renderPdf(
  { layout, images, warnings }: Prepared,
  { format, folder, fontFolder }: RenderInput,
  tell: (percent: number) => void,
): Promise<Iterable<Uint8Array>> {
  const uploaded = uploadedFonts(layout, folder);
  const extraFonts = fontsIn(fontFolder);
  // Typst lays out again whatever depends on a file that has changed, so the design is apart from the blocks.
  const { blocks, ...design } = pdfData(layout, images);
  const files = {
    'layout.json': JSON.stringify({ ...design, hasExtraFonts: extraFonts.length > 0, isPicture: format === 'svg' }),
    'blocks.json': JSON.stringify(blocks),
  };
  warnings.push(...(await missingFontWarnings(Object.values(files).join(), [...extraFonts, ...uploaded])));

  const compiler = compilerFor([...extraFonts, ...uploaded]);
  const pictures = picturesOf(images);
  try {
    for (const [name, data] of Object.entries(files)) compiler.mapShadow(join(workspace, name), Buffer.from(data));
    for (const [name, picture] of pictures)
      compiler.mapShadow(
        join(workspace, `${name}.pdf`),
        asOnePagePdf(picture, format === 'pdf' ? standInFor(name) : pixelsOf(picture)),
      );
    tell(30);
    const compiled = compiler.compile({ mainFileContent: readFileSync(join(workspace, 'document.typ'), 'utf8') });
    if (!compiled.result) {
      const problems = (compiled.takeError()?.shortDiagnostics ?? []) as { message: string }[];
      throw new Error(
        t('The PDF could not be typeset: {problems}', { problems: problems.map(({ message }) => message).join('; ') }),
      );
    }
    tell(75);
    if (format === 'svg') return [Buffer.from(compiler.plainSvg(compiled.result))];
    // Writing the file reuses the memory that this frees.
    if (compiled.result.numOfPages > MOST_PAGES_REMEMBERED) compiler.evictCache(0);
    return withPixels(compiler.pdf(compiled.result), pictures);
  } finally {
    // Freeing memory takes a while, so it waits until the answer has gone. What the last two documents used stays.
    setTimeout(() => compiler.evictCache(2), 200);
    compiler.resetShadow();
  }
}
