import sharp from 'sharp';
import { t } from '@contract/i18n';
import { boxOf, MARK_COLOR, markPath, markThickness } from '@contract/image-marks';
import type { Stroke } from '@contract/schemas/desk';
import { serveTask } from '../../platform/children';
import { editImageTask } from './edit-task';

const CHANNELS = 4;
const OPAQUE_BLACK = Buffer.from([0, 0, 0, 255]);
sharp.cache(false);

serveTask(editImageTask, async ({ source, target, edit: { marks, crop, drawnOn } }) => {
  const { width, height, format } = await sharp(source).metadata();
  if (drawnOn && (drawnOn.width !== width || drawnOn.height !== height))
    return { problem: t('Someone has cropped this image since you opened it. Open it again.') };
  const isOutside = ({ x1, y1, x2, y2 }: Stroke): boolean => Math.max(x1, x2) > width || Math.max(y1, y2) > height;
  if ([...marks, crop].some((stroke) => stroke && isOutside(stroke)))
    return {
      problem: t('A mark or the crop reaches outside the image, which is {width} by {height} pixels.', {
        width,
        height,
      }),
    };
  const kept = boxOf(crop ?? { x1: 0, y1: 0, x2: width, y2: height });
  if (kept.width === 0 || kept.height === 0) return { problem: t('The crop leaves nothing of the image.') };

  // The pixels themselves are overwritten: nothing is laid over them that could be taken off.
  const pixels = await sharp(source).toColourspace('srgb').ensureAlpha().raw({ depth: 'uchar' }).toBuffer();
  for (const box of marks.filter(({ kind }) => kind === 'blackout').map(boxOf)) {
    for (let row = box.y; row < box.y + box.height; row += 1) {
      const start = (row * width + box.x) * CHANNELS;
      pixels.fill(OPAQUE_BLACK, start, start + box.width * CHANNELS);
    }
  }

  const thickness = markThickness(width, height);
  const path = marks.flatMap((mark) => (mark.kind === 'blackout' ? [] : markPath(mark.kind, mark, thickness))).join('');
  const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="${kept.width}" height="${kept.height}" viewBox="${kept.x} ${kept.y} ${kept.width} ${kept.height}"><path d="${path}" fill="none" stroke="${MARK_COLOR}" stroke-width="${thickness}" stroke-linecap="round" stroke-linejoin="round"/></svg>`;
  const options = { jpeg: { quality: 92, chromaSubsampling: '4:4:4' }, webp: { lossless: true } }[format as string];
  await sharp(pixels, { raw: { width, height, channels: CHANNELS } })
    .extract({ left: kept.x, top: kept.y, width: kept.width, height: kept.height })
    .composite(path ? [{ input: Buffer.from(drawing) }] : [])
    .toFormat(format, options)
    .toFile(target);
  return null;
});
