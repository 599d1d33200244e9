import { join } from 'node:path';
import { showControls } from '@contract/text';
import { prepareImage, type PreparedImages } from './images';
import { mapBlocks, type Block, type BlockOf, type Layout } from './layout';
import { simpleBlocks } from './simple-markdown';

export interface Prepared {
  layout: Layout;
  images: PreparedImages;
  warnings: string[];
}

const MOST_GAPS_NAMED = 20;
/** Invisible, and the direction overrides would make a file name or a payload read as something else. */
const HIDDEN = /[\x80-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Both formats would drop control characters without a word. */
function withVisibleControls<Value>(value: Value): Value {
  if (typeof value === 'string')
    return showControls(value.toWellFormed()).replace(
      HIDDEN,
      (sign) => `<U+${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}>`,
    ) as Value;
  if (value && typeof value === 'object') for (const key in value) value[key] = withVisibleControls(value[key]);
  return value;
}

async function readMarkdown({ text, headingLevel = 4 }: BlockOf<'markdown'>): Promise<Block[]> {
  return simpleBlocks(text) ?? (await import('./from-markdown')).parsedBlocks(text, headingLevel);
}

/** Numbers the figures, and marks a gap for each whose image cannot be had. */
function placeFigures(blocks: Block[], images: PreparedImages): { blocks: Block[]; gaps: string[] } {
  const gaps: string[] = [];
  let [figures, place] = [0, ''];
  const placed = mapBlocks(blocks, (block) => {
    if (block.type === 'heading' && block.level < 3) place = ` in “${block.text}”`;
    if (block.type !== 'image') return block;
    if (images.has(block.image)) return { ...block, number: (figures += 1) };
    gaps.push(`${block.caption ? `The image “${block.caption}”` : 'An image'}${place} is missing or damaged.`);
    return { type: 'gap', text: `[Image not available${block.caption ? `: ${block.caption}` : ''}]` };
  });
  return { blocks: placed, gaps };
}

/** All that the formats share, so that they cannot disagree. `advance` is told the share that is done. */
export async function prepare(source: Layout, folder: string, advance: (share: number) => void): Promise<Prepared> {
  const paths = Object.entries(source.images);
  const steps = source.blocks.length + paths.length;
  const expanded: Block[][] = [];
  for (const [index, block] of source.blocks.entries()) {
    advance(index / steps);
    expanded.push(block.type === 'markdown' ? await readMarkdown(block) : [block]);
  }
  const images: PreparedImages = new Map();
  for (const [index, [key, path]] of paths.entries()) {
    advance((source.blocks.length + index) / steps);
    const image = await prepareImage(path, join(folder, `image-${index}`));
    if (image) images.set(key, image);
  }
  // Markdown can spell a control character as an entity, so they are made visible after it is read.
  const layout = withVisibleControls({ ...source, blocks: expanded.flat(), images: {} });
  const { blocks, gaps } = placeFigures(layout.blocks, images);
  const warnings = gaps.slice(0, MOST_GAPS_NAMED);
  if (gaps.length > MOST_GAPS_NAMED) warnings.push(`So are ${gaps.length - MOST_GAPS_NAMED} more images.`);
  if (source.images.logo !== undefined && !images.has('logo')) warnings.push('The logo is missing or damaged.');
  return { layout: { ...layout, blocks }, images, warnings };
}
