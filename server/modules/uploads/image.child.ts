import sharp from 'sharp';
import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import { serveTask } from '../../platform/children';
import { cleanImageTask } from './image-task';

const MEGAPIXEL = 1_000_000;
sharp.cache(false);

serveTask(cleanImageTask, async ({ source, target }) => {
  try {
    const { width, height, format } = await sharp(source, { limitInputPixels: false }).metadata();
    if (width * height > LIMITS.imagePixels) {
      const problem = t('This image has {width} megapixels. The limit is {imagePixels}.', {
        width: Math.ceil((width * height) / MEGAPIXEL),
        imagePixels: LIMITS.imagePixels / MEGAPIXEL,
      });
      return { problem, isTooLarge: true };
    }
    const options = { jpeg: { quality: 92, chromaSubsampling: '4:4:4' }, webp: { lossless: true } }[format as string];
    await sharp(source, { failOn: 'error' }).autoOrient().toFormat(format, options).toFile(target);
    return null;
  } catch {
    return { problem: t('This image is damaged or cut off, so it cannot be read.'), isTooLarge: false };
  }
});
