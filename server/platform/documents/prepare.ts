import { join } from 'node:path';
import { localized, t } from '@contract/i18n';
import { showControls, showWordBullets } from '@contract/text';
import { parsedBlocks } from './from-markdown';
import { prepareImage, withSlices, type PreparedImages } from './images';
import { mapBlocks, paragraph, type Block, type Layout } from './layout';
import { numberAndResolve } from './numbers';

export interface Prepared {
  layout: Layout;
  images: PreparedImages;
  warnings: string[];
}

const MOST_GAPS_NAMED = 20;
const LEAD_IN_CHARACTERS = 250;
/** Invisible, and the direction overrides would make a file name or a payload read as something else. */
const HIDDEN = /[\x80-\x9f\u202a-\u202e\u2066-\u2069]/g;

const DESIGN_IMAGES = localized(() => ({ logo: 'logo', cover: t('cover’s artwork'), letterhead: 'letterhead' }));

/** Both formats would drop control characters without a word. */
function withVisibleControls<Value>(value: Value): Value {
  if (typeof value === 'string')
    return showWordBullets(showControls(value.toWellFormed())).replace(
      HIDDEN,
      (sign) => `<U+${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}>`,
    ) as Value;
  if (value && typeof value === 'object') for (const key in value) value[key] = withVisibleControls(value[key]);
  return value;
}

/** Marks a gap for each image that cannot be had, and gives a tall one a figure for each slice. */
function placeFigures(blocks: Block[], images: PreparedImages): { blocks: Block[]; gaps: string[] } {
  const gaps: string[] = [];
  let place = '';
  const placed = mapBlocks(blocks, (block) => {
    if (block.type === 'heading' && block.level < 3) place = ` ${t('in “{text}”', { text: block.text })}`;
    if (block.type !== 'image') return block;
    const image = images.get(block.image);
    if (image)
      return image.slices?.map((_slice, index, { length }): Block => ({ ...block, slice: [index, length] })) ?? block;
    gaps.push(
      block.caption
        ? t('The image “{caption}”{place} is missing or damaged.', { caption: block.caption, place })
        : t('An image{place} is missing or damaged.', { place }),
    );
    return {
      type: 'gap',
      text: block.caption
        ? t('[Image not available: {caption}]', { caption: block.caption })
        : t('[Image not available]'),
    };
  });
  return { blocks: placed, gaps };
}

function markLeadIns(blocks: Block[]): void {
  for (const [index, block] of blocks.entries()) {
    const isShort =
      block.type === 'paragraph' && block.runs.reduce((sum, { text }) => sum + text.length, 0) < LEAD_IN_CHARACTERS;
    if (isShort && ['table', 'matrix', 'chart', 'code', 'image'].includes(blocks[index + 1]?.type ?? ''))
      block.leadsIn = true;
  }
}

/** A page break belongs to what follows it, so that it never makes an empty page. */
function withoutIdleBreaks(blocks: Block[]): Block[] {
  const drawn = blocks.filter(({ type }) => !['part', 'record', 'slot'].includes(type));
  const idle = drawn.filter((block, index) => {
    const next = drawn[index + 1];
    if (block.type !== 'pageBreak') return false;
    if (next?.type === 'heading' || next?.type === 'contents') next.startsPage = true;
    return !next || next.type === 'pageBreak' || 'startsPage' in next;
  });
  return blocks.filter((block) => !idle.includes(block));
}

/** All that the formats share, so that they cannot disagree. `advance` is told the share that is done. */
export async function prepare(source: Layout, folder: string, advance: (share: number) => void): Promise<Prepared> {
  const paths = Object.entries(source.images);
  const steps = source.blocks.length + paths.length;
  const expanded = source.blocks.flatMap((block, index) => {
    advance(index / steps);
    return block.type === 'markdown' ? parsedBlocks(block) : block;
  });
  const images: PreparedImages = new Map();
  for (const [index, [key, path]] of paths.entries()) {
    advance((source.blocks.length + index) / steps);
    const target = join(folder, `image-${index}`);
    const image = await prepareImage(path, target);
    if (image) images.set(key, key in DESIGN_IMAGES ? image : await withSlices(image, target).catch(() => image));
  }
  const inserts = new Map(Object.entries(source.inserts ?? {}));
  const whole = expanded.flatMap((block) =>
    block.type === 'insert' ? (structuredClone(inserts.get(block.name)) ?? paragraph(`{{${block.name}}}`)) : block,
  );
  // Markdown can spell a control character as an entity, so they are made visible after it is read.
  const layout = withVisibleControls({ ...source, blocks: withoutIdleBreaks(whole), images: {}, inserts: {} });
  const { blocks, gaps } = placeFigures(layout.blocks, images);
  numberAndResolve(blocks);
  markLeadIns(blocks);
  const warnings = gaps.slice(0, MOST_GAPS_NAMED);
  if (gaps.length > MOST_GAPS_NAMED)
    warnings.push(t('So are {count} more images.', { count: gaps.length - MOST_GAPS_NAMED }));
  for (const [key, name] of Object.entries(DESIGN_IMAGES))
    if (key in source.images && !images.has(key)) warnings.push(t('The {name} is missing or damaged.', { name }));
  return { layout: { ...layout, blocks }, images, warnings };
}
