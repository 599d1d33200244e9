import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { NodeCompiler } from '@myriaddreamin/typst-ts-node-compiler';
import { packagePath } from '../paths';
import { bundledFonts, fontsIn, missingFontWarnings } from './fonts';
import { asOnePagePdf } from './images';
import { pdfData } from './pdf-data';
import type { Prepared } from './prepare';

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

/** The template reads the layout as data, so no text is ever taken for Typst's own markup. */
export async function renderPdf(
  { layout, images, warnings }: Prepared,
  fontFolder: string,
  tell: (percent: number) => void,
): Promise<Uint8Array> {
  const extraFonts = fontsIn(fontFolder);
  const data = JSON.stringify({ ...pdfData(layout, images), hasExtraFonts: extraFonts.length > 0 });
  warnings.push(...(await missingFontWarnings(data, extraFonts)));

  const compiler = compilerFor(extraFonts);
  try {
    compiler.mapShadow(join(workspace, 'layout.json'), Buffer.from(data));
    for (const [key, image] of images) compiler.mapShadow(join(workspace, `${key}.pdf`), asOnePagePdf(image));
    tell(30);
    const compiled = compiler.compile({ mainFileContent: readFileSync(join(workspace, 'document.typ'), 'utf8') });
    if (!compiled.result) {
      const problems = (compiled.takeError()?.shortDiagnostics ?? []) as { message: string }[];
      throw new Error(`The PDF could not be typeset: ${problems.map(({ message }) => message).join('; ')}`);
    }
    tell(75);
    return compiler.pdf(compiled.result);
  } finally {
    // Freeing a long report's memory takes a while, so it waits until the answer has gone.
    setTimeout(() => {
      compiler.resetShadow();
      compiler.evictCache(0);
    }, 200);
  }
}
