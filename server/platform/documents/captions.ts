import { localized, t } from '@contract/i18n';
import type { PreparedImage, PreparedImages } from './images';
import type { BlockOf } from './layout';

export type Captioned = BlockOf<'image' | 'table' | 'code'>;

export const CAPTION_LABELS = localized(() => ({ image: t('Figure'), table: t('Table'), code: t('Listing') }));

/** What follows the label and the number. */
export function captionEnd(block: Captioned): string {
  const slice = block.type === 'image' && block.slice;
  return (
    (block.caption ? `: ${block.caption}` : '') +
    (slice ? ` ${t('({slice} of {slice2})', { slice: slice[0] + 1, slice2: slice[1] })}` : '')
  );
}

export function pictureOf({ image, slice }: BlockOf<'image'>, images: PreparedImages): PreparedImage | undefined {
  return slice ? images.get(image)?.slices?.[slice[0]] : images.get(image);
}

/** What stands before a page's number, between it and the number of pages, and after that. */
export const pageWords = (): string[] => t('Page {page} of {pages}', { page: '\0', pages: '\0' }).split('\0');
