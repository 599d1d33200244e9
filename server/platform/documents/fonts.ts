import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '@contract/i18n';
import { packagePath, RUNS_FROM_SOURCE } from '../paths';
import { fontSources } from './bundled-fonts';

const MOST_NAMED = 12;
/** What Noto Sans is known to have, and what takes no glyph. Most reports hold nothing else. */
const NEEDS_NO_CHECK = /[\t\n\r -~\u00a0-\u017f‘’“”–—…•\p{Default_Ignorable_Code_Point}\u2028\u2029]+/gu;

export function fontsIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder).sort() : [];
  return names.filter((name) => /\.(ttf|otf|ttc|otc)$/i.test(name)).map((name) => join(folder, name));
}

export const bundledFonts = (): string[] => (RUNS_FROM_SOURCE ? fontSources() : fontsIn(packagePath('dist/fonts')));

/** A damaged font has none of them. */
async function absentFrom(path: string, signs: string[]): Promise<string[]> {
  const { create } = await import('fontkit');
  try {
    const file = create(readFileSync(path));
    const faces = 'fonts' in file ? file.fonts : [file];
    return signs.filter((sign) => !faces.some((face) => face.hasGlyphForCodePoint(sign.codePointAt(0) ?? 0)));
  } catch {
    return signs;
  }
}

/** Typst draws a box for a character that it has no font for, and says nothing. */
export async function missingFontWarnings(text: string, extraFonts: string[]): Promise<string[]> {
  let missing = [...new Set(text.replace(NEEDS_NO_CHECK, ''))];
  for (const path of [...bundledFonts().filter((file) => file.endsWith('Regular.ttf')), ...extraFonts]) {
    if (missing.length === 0) break;
    missing = await absentFrom(path, missing);
  }
  if (missing.length === 0) return [];
  const named = missing
    .slice(0, MOST_NAMED)
    .map((sign) => `${sign} (U+${sign.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')})`);
  const more = missing.length > MOST_NAMED ? ` ${t('and {count} more', { count: missing.length - MOST_NAMED })}` : '';
  return [
    t(
      'The PDF has no font for {named}{more}. Have the portal’s operator put a TTF or OTF font with these characters in the folder “fonts” of the data folder, then render it again.',
      { named: named.join(', '), more },
    ),
  ];
}
