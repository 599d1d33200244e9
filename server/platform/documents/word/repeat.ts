import { randomUUID } from 'node:crypto';
import { XMLSerializer, type Document, type Element } from '@xmldom/xmldom';
import type { Block, BlockOf } from '../layout';
import type { Additions } from './additions';
import type { BodyWriter } from './body';
import { closest, fillFields, namesIn, REPEAT, textOf, valueOf, within } from './template';
import { hex, W } from './xml';

const CELL_PADDING = 12;
/** The properties that the schema puts after a cell's shading. */
const AFTER_SHADING = ['noWrap', 'tcMar', 'textDirection', 'tcFitText', 'vAlign', 'hideMark'];

const drop = (element: Element): unknown => element.parentNode?.removeChild(element);
const created = (beside: Element, name: string): Element =>
  (beside.ownerDocument as Document).createElementNS(W, `w:${name}`);

/** Takes the repeated block out of the body, and returns an element that holds it. */
export function cutRepeatedBlock(body: Element): Element | undefined {
  const [start, end] = [REPEAT.start, REPEAT.end].map((name) =>
    within(body, 'p').find((each) => namesIn(each).includes(name)),
  );
  if (!start || !end) return undefined;
  const block = created(body, 'body');
  while (start.nextSibling && start.nextSibling !== end) block.appendChild(start.nextSibling);
  for (const marker of [start, end]) {
    if (within(marker, 'sectPr').length === 0) drop(marker);
    else fillFields(marker, () => '');
  }
  // A copy of any of these would have the first one's id.
  for (const name of ['bookmarkStart', 'bookmarkEnd', 'id']) within(block, name).forEach(drop);
  for (const element of block.getElementsByTagName('*')) element.removeAttribute('w14:paraId');
  return block;
}

function slotsOf(blocks: Block[]): Map<string, Block[]> {
  const slots = new Map<string, Block[]>();
  let slot: Block[] | undefined;
  for (const block of blocks) {
    if (block.type === 'slot') slots.set(block.name, (slot = []));
    else if (block.type === 'heading' && block.level <= 3) slot = undefined;
    else slot?.push(block);
  }
  return slots;
}

function shade(cell: Element, color: string): void {
  const properties = within(cell, 'tcPr')[0] ?? (cell.insertBefore(created(cell, 'tcPr'), cell.firstChild) as Element);
  within(properties, 'shd').forEach(drop);
  const shading = created(cell, 'shd');
  for (const [name, value] of Object.entries({ val: 'clear', fill: hex(color) }))
    shading.setAttributeNS(W, `w:${name}`, value);
  properties.insertBefore(
    shading,
    [...properties.childNodes].find((node) => AFTER_SHADING.includes(node.localName ?? '')) ?? null,
  );
}

function roomAt(paragraph: Element, width: number): number {
  const cell = closest(paragraph, 'tc');
  const [size] = cell ? within(cell, 'tcW') : [];
  return valueOf(size, 'type') === 'dxa'
    ? Number(valueOf(size, 'w')) / 20 - CELL_PADDING
    : width - (cell ? CELL_PADDING : 0);
}

export interface Repeating {
  block: Element;
  writer: BodyWriter;
  additions: Additions;
  fields: Record<string, string>;
  /** The ids of the template's heading styles. */
  headings: Set<string>;
}

/** One record in the template's own layout. `blocks` are those that follow it. */
export function repeatedFor(
  { block, writer, additions, fields, headings }: Repeating,
  { texts }: BlockOf<'record'>,
  blocks: Block[],
  width: number,
): string {
  const copy = block.cloneNode(true) as Element;
  const [mark, insertions]: [string, string[]] = [randomUUID(), []];
  const note = (xml: string) => (copy.ownerDocument as Document).createComment(`${mark}:${insertions.push(xml) - 1}`);
  const slots = slotsOf(blocks);
  const values = new Map([
    ...Object.entries(fields),
    ...Object.entries(texts).map(([name, text]) => [REPEAT.prefix + name, text] as const),
  ]);
  const heading = blocks.find((each) => each.type === 'heading');
  const paragraphs = within(copy, 'p');

  const titled = paragraphs.find((each) => namesIn(each).includes(`${REPEAT.prefix}title`)) ?? paragraphs[0];
  const [id, name] = [additions.number(), heading && writer.bookmarks.get(heading)];
  const bookmark = name ? `<w:bookmarkStart w:id="${id}" w:name="${name}"/><w:bookmarkEnd w:id="${id}"/>` : '';
  titled?.appendChild(note(bookmark));

  for (const paragraph of paragraphs) {
    const [first = ''] = namesIn(paragraph);
    const isAlone = /^\s*\{\{[^{}]*\}\}\s*$/.test(textOf(paragraph));
    const cell = closest(paragraph, 'tc');
    if (isAlone && cell && heading?.tone && first === `${REPEAT.prefix}severity`) shade(cell, heading.tone.tint);
    if (!isAlone || !first.startsWith(REPEAT.prefix) || values.has(first)) {
      fillFields(paragraph, (each) => values.get(each) ?? (each.startsWith(REPEAT.prefix) ? '' : undefined));
      continue;
    }
    const xml = writer.write(slots.get(first.slice(REPEAT.prefix.length)) ?? [], roomAt(paragraph, width));
    const above = paragraphs[paragraphs.indexOf(paragraph) - 1];
    const headsIt =
      above?.parentNode === paragraph.parentNode &&
      above !== titled &&
      headings.has(valueOf(within(above, 'pStyle')[0]));
    if (!xml && headsIt) drop(above);
    // A cell must end with a paragraph.
    paragraph.parentNode?.replaceChild(
      note((paragraph === titled ? bookmark : '') + (xml || (cell ? '<w:p/>' : ''))),
      paragraph,
    );
  }
  for (const picture of copy.getElementsByTagName('wp:docPr')) picture.setAttribute('id', String(additions.number()));

  return new XMLSerializer()
    .serializeToString(copy)
    .replace(/^<w:body[^>]*>|<\/w:body>$/g, '')
    .replace(new RegExp(`<!--${mark}:(\\d+)-->`, 'g'), (_note, index: string) => insertions[Number(index)] ?? '');
}
