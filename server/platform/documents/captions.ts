import type { PreparedImage, PreparedImages } from './images';
import type { BlockOf } from './layout';

export type Captioned = BlockOf<'image' | 'table' | 'code'>;

export const CAPTION_LABELS = { image: 'Figure', table: 'Table', code: 'Listing' };

/** What follows the label and the number. */
export function captionEnd(block: Captioned): string {
  const slice = block.type === 'image' && block.slice;
  return (block.caption ? `: ${block.caption}` : '') + (slice ? ` (${slice[0] + 1} of ${slice[1]})` : '');
}

export function pictureOf({ image, slice }: BlockOf<'image'>, images: PreparedImages): PreparedImage | undefined {
  return slice ? images.get(image)?.slices?.[slice[0]] : images.get(image);
}
