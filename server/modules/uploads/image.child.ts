import sharp from 'sharp';
import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import { serveTask } from '../../platform/children';
import { prepareImage } from '../../platform/documents/images';
import { cleanImageTask } from './image-task';

const MEGAPIXEL = 1_000_000;
sharp.cache(false);

/** Desktops save screenshots with an alpha channel that hides nothing. */
async function isOpaque(path: string): Promise<boolean> {
  const alpha = await sharp(path, { failOn: 'error' }).extractChannel('alpha').raw().toBuffer();
  return alpha.equals(Buffer.alloc(alpha.length, 255));
}

serveTask(cleanImageTask, async ({ source, target, printCopy }) => {
  try {
    const { width, height, format, hasAlpha } = await sharp(source, { limitInputPixels: false }).metadata();
    if (width * height > LIMITS.imagePixels) {
      const problem = t('This image has {width} megapixels. The limit is {imagePixels}.', {
        width: Math.ceil((width * height) / MEGAPIXEL),
        imagePixels: LIMITS.imagePixels / MEGAPIXEL,
      });
      return { problem, isTooLarge: true };
    }
    const options = { jpeg: { quality: 92, chromaSubsampling: '4:4:4' }, webp: { lossless: true } }[format as string];
    const image = sharp(source, { failOn: 'error' }).autoOrient();
    if (hasAlpha && (await isOpaque(source))) image.removeAlpha();
    await image.toFormat(format, options).toFile(target);
    return { hasPrintCopy: (await prepareImage(target, printCopy))?.path === printCopy };
  } catch {
    return { problem: t('This image is damaged or cut off, so it cannot be read.'), isTooLarge: false };
  }
});
