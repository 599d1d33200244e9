import { readFileSync } from 'node:fs';
import { localized, t } from '@contract/i18n';
import { serveTask } from '../children';
import { prepareImage } from './images';
import { examineTask, type Examined } from './tasks';

const NOT_A_FONT = localized(() => ({ problem: t('This is not a TrueType (.ttf) or OpenType (.otf) font.') }));
const NOT_A_PICTURE = localized(() => ({
  problem: t('This is not a PNG, JPEG, WebP or GIF image, or it is damaged.'),
}));

async function examineFont(path: string): Promise<Examined> {
  const font = (await import('fontkit')).create(readFileSync(path));
  if ('fonts' in font || font.type !== 'TTF' || !font.familyName) return NOT_A_FONT;
  if (Object.keys(font.variationAxes).length > 0)
    return { problem: t('This is a variable font. Upload its static files: regular, bold, italic and bold italic.') };
  const { fsType, fsSelection, usWeightClass } = font['OS/2'];
  if (fsType.noEmbedding) return { problem: t('This font’s license does not allow embedding it in a document.') };
  const [isBold, isItalic] = [usWeightClass >= 600, fsSelection.italic];
  const face = isBold ? (isItalic ? 'BoldItalic' : 'Bold') : isItalic ? 'Italic' : 'Regular';
  // The typesetter files “Lato Light” under “Lato”.
  return {
    face,
    family: font.familyName.replace(
      /([ -](extra|semi|demi|ultra)? ?(thin|light|regular|medium|bold|black|heavy|italic))+$/i,
      '',
    ),
  };
}

async function examinePicture(path: string): Promise<Examined> {
  const { format } = await (await import('sharp')).default(path).metadata();
  return ['png', 'jpeg', 'webp', 'gif'].includes(format) && (await prepareImage(path, `${path}-trial`))
    ? {}
    : NOT_A_PICTURE;
}

serveTask(examineTask, ({ path, kind }) =>
  kind === 'font' ? examineFont(path).catch(() => NOT_A_FONT) : examinePicture(path).catch(() => NOT_A_PICTURE),
);
