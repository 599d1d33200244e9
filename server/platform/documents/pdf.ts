import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { NodeCompiler } from '@myriaddreamin/typst-ts-node-compiler';
import { t } from '@contract/i18n';
import { packagePath } from '../paths';
import { bundledFonts, fontsIn, missingFontWarnings } from './fonts';
import { asOnePagePdf } from './images';
import type { Layout } from './layout';
import { pdfData } from './pdf-data';
import type { Prepared } from './prepare';
import type { RenderInput } from './tasks';

const workspace = packagePath('server/platform/documents');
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

/** The template reads the layout as data, so no text is ever taken for Typst's own markup. */
export async function renderPdf(
  { layout, images, warnings }: Prepared,
  { format, folder, fontFolder }: RenderInput,
  tell: (percent: number) => void,
): Promise<Uint8Array> {
  const uploaded = uploadedFonts(layout, folder);
  const extraFonts = fontsIn(fontFolder);
  const data = JSON.stringify({
    ...pdfData(layout, images),
    hasExtraFonts: extraFonts.length > 0,
    isPicture: format === 'svg',
  });
  warnings.push(...(await missingFontWarnings(data, [...extraFonts, ...uploaded])));

  const compiler = compilerFor([...extraFonts, ...uploaded]);
  try {
    compiler.mapShadow(join(workspace, 'layout.json'), Buffer.from(data));
    for (const [key, image] of images)
      for (const [index, picture] of (image.slices ?? [image]).entries())
        compiler.mapShadow(join(workspace, `${key}${image.slices ? `-${index}` : ''}.pdf`), asOnePagePdf(picture));
    tell(30);
    const compiled = compiler.compile({ mainFileContent: readFileSync(join(workspace, 'document.typ'), 'utf8') });
    if (!compiled.result) {
      const problems = (compiled.takeError()?.shortDiagnostics ?? []) as { message: string }[];
      throw new Error(
        t('The PDF could not be typeset: {problems}', { problems: problems.map(({ message }) => message).join('; ') }),
      );
    }
    tell(75);
    return format === 'pdf' ? compiler.pdf(compiled.result) : Buffer.from(compiler.plainSvg(compiled.result));
  } finally {
    // Freeing a long report's memory takes a while, so it waits until the answer has gone.
    setTimeout(() => {
      compiler.resetShadow();
      compiler.evictCache(0);
    }, 200);
  }
}
