import { randomUUID } from 'node:crypto';
import { XMLSerializer, type Element, type Node } from '@xmldom/xmldom';
import { strToU8 } from 'fflate';
import type { Block, Layout } from '../layout';
import type { Prepared } from '../prepare';
import { Additions, SEPARATOR_SETTING, SEPARATORS } from './additions';
import { BodyWriter } from './body';
import {
  coreProperties,
  draftParagraph,
  imageType,
  override,
  PACKAGING,
  wordType,
  zipParts,
  type Parts,
} from './package';
import { cutRepeatedBlock, repeatedFor, type Repeating } from './repeat';
import { STYLE_NAMES, styleDefinitions, STYLES, typeOf, type Style, type StyleIds } from './styles';
import {
  BODY,
  CONTENT_TYPES,
  fillFields,
  namesIn,
  relationsOf,
  REST,
  Template,
  textsOf,
  valueOf,
  within,
} from './template';
import { escapeXml, NAMESPACES, setting, wordPart } from './xml';

const RELATIONS_PART = relationsOf(BODY);
const DEFAULT_WIDTH = 450;
/** The settings that the schema puts after `updateFields`. */
const AFTER_UPDATE_FIELDS =
  /^(hdrShapeDefaults|footnotePr|endnotePr|compat|docVars|rsids|mathPr|themeFontLang|clrSchemeMapping|shapeDefaults|decimalSymbol|listSeparator)$/;

/** The blocks for each placeholder, in the template's order. */
function blocksByPlaceholder(blocks: Block[], placed: string[]): Map<string, Block[]> {
  const groups = new Map(placed.map((name): [string, Block[]] => [name, []]));
  let name = REST;
  for (const block of blocks) {
    if (block.type === 'part') name = groups.has(block.name) ? block.name : REST;
    groups.get(name)?.push(block);
  }
  return groups;
}

/** In points, for the section in which `paragraph` stands. */
function textWidthAt(paragraph: Element | undefined, body: Element): number {
  const section = within(body, 'sectPr').find(
    (each) => paragraph && paragraph.compareDocumentPosition(each) & paragraph.DOCUMENT_POSITION_FOLLOWING,
  );
  const [[size], [margins]] = section ? [within(section, 'pgSz'), within(section, 'pgMar')] : [[], []];
  const width =
    (Number(valueOf(size, 'w')) - Number(valueOf(margins, 'left')) - Number(valueOf(margins, 'right'))) / 20;
  return width > 100 ? width : DEFAULT_WIDTH;
}

class Filling {
  private readonly mark = randomUUID();
  private readonly insertions: string[] = [];
  readonly additions: Additions;

  constructor(readonly template: Template) {
    const numbers = ['word/numbering.xml', 'word/footnotes.xml', BODY]
      .filter((name) => template.files.has(name))
      .flatMap((name) => [...template.root(name).getElementsByTagName('*')])
      .flatMap((element) => ['w:numId', 'w:abstractNumId', 'w:id'].map((name) => Number(element.getAttribute(name))));
    this.additions = new Additions(numbers.reduce((most, each) => (each > most && each < 1e6 ? each : most), 1000));
  }

  /** The XML goes in only as the file is written, so a long report is never parsed. */
  insert(xml: string, parent: Element, before: Node | null = null): void {
    const note = parent.ownerDocument?.createComment(`${this.mark}:${this.insertions.push(xml) - 1}`);
    if (note) parent.insertBefore(note, before);
  }

  /** A part's root with our prefixes declared. The part is added if the template has none. */
  part(name: string, kind: string, root = kind): Element {
    const path = `word/${name}.xml`;
    if (!this.template.files.has(path)) this.add(name, kind, root);
    return this.declared(path);
  }

  add(name: string, kind: string, root: string): string {
    this.template.files.set(`word/${name}.xml`, strToU8(wordPart(root, '')));
    this.insert(override(`word/${name}.xml`, wordType(kind)), this.template.root(CONTENT_TYPES));
    return this.additions.relate(kind, `${name}.xml`);
  }

  declared(path: string): Element {
    const root = this.template.root(path);
    for (const [prefix, uri] of Object.entries(NAMESPACES))
      if (!root.hasAttribute(`xmlns:${prefix}`))
        root.setAttributeNS('http://www.w3.org/2000/xmlns/', `xmlns:${prefix}`, uri);
    return root;
  }

  parts(): Parts {
    const parts: Parts = new Map(this.template.files);
    const notes = new RegExp(`<!--${this.mark}:(\\d+)-->`, 'g');
    for (const [name, document] of this.template.opened) {
      const xml = new XMLSerializer().serializeToString(document);
      parts.set(
        name,
        xml.replace(notes, (_note, index: string) => this.insertions[Number(index)] ?? ''),
      );
    }
    return parts;
  }
}

/** Uses each style that the template has, and adds ours for the others. */
function adoptStyles(filling: Filling, color: string, width: number): { ids: StyleIds; headings: Set<string> } {
  const root = filling.part('styles', 'styles');
  const theirs = within(root, 'style').map((style) => ({
    name: valueOf(within(style, 'name')[0]).toLowerCase(),
    id: escapeXml(valueOf(style, 'styleId')),
    type: valueOf(style, 'type') || 'paragraph',
  }));
  const named = (name: string) => theirs.find((each) => each.name === name.toLowerCase());
  // One of our name that is of another kind, such as a character style called Code, cannot take its place.
  const nameOf = (style: Style): string => {
    const name = STYLE_NAMES[style];
    return [undefined, typeOf(style)].includes(named(name)?.type) ? name : `Report ${name}`;
  };
  const idOf = (style: Style): string =>
    named(nameOf(style))?.id ?? (theirs.some(({ id }) => id === style) ? `Report${style}` : style);
  const [ids, names] = [idOf, nameOf].map((of) => Object.fromEntries(STYLES.map((style) => [style, of(style)]))) as [
    StyleIds,
    StyleIds,
  ];
  const ours = styleDefinitions({ color }, width, ids, names);
  for (const style of STYLES) if (!named(names[style])) filling.insert(ours[style], root);
  return { ids, headings: new Set(theirs.flatMap(({ name, id }) => (name.startsWith('heading ') ? id : []))) };
}

function drawn(blocks: Block[], width: number, writer: BodyWriter, repeating?: Repeating): string {
  const starts = blocks.flatMap(({ type }, index) =>
    index === 0 || (repeating && ['record', 'part'].includes(type)) ? index : [],
  );
  return starts
    .map((start, index) => {
      const [first, stretch] = [blocks[start], blocks.slice(start, starts[index + 1])];
      return repeating && first?.type === 'record'
        ? repeatedFor(repeating, first, stretch, width)
        : writer.write(stretch, width);
    })
    .join('');
}

function markAsDraft(filling: Filling): void {
  const [first] = within(filling.template.root(BODY), 'sectPr');
  if (first && !within(first, 'headerReference').some((header) => valueOf(header, 'type') === 'default')) {
    const id = filling.add('header999', 'header', 'hdr');
    filling.insert(`<w:headerReference w:type="default" r:id="${id}"/>`, first, first.firstChild);
  }
  for (const name of filling.template.textParts())
    if (name.startsWith('word/header')) filling.insert(draftParagraph(), filling.declared(name));
}

function registerAdditions(filling: Filling): void {
  const { template, additions } = filling;
  const numbering = filling.part('numbering', 'numbering');
  const { kinds, lists } = additions.numbering();
  const cleanUp = within(numbering, 'numIdMacAtCleanup')[0];
  filling.insert(kinds, numbering, within(numbering, 'num')[0] ?? cleanUp);
  filling.insert(lists, numbering, cleanUp);

  const settings = filling.part('settings', 'settings');
  for (const old of [...within(settings, 'updateFields'), ...within(settings, 'attachedTemplate')])
    old.parentNode?.removeChild(old);
  const later = [...settings.childNodes].find((node) => AFTER_UPDATE_FIELDS.test(node.localName ?? ''));
  filling.insert(setting('updateFields', 'true'), settings, later);
  if (additions.footnotes.length > 0) {
    const isFirst = !template.files.has('word/footnotes.xml');
    filling.insert((isFirst ? SEPARATORS : '') + additions.footnotes.join(''), filling.part('footnotes', 'footnotes'));
    if (isFirst && within(settings, 'footnotePr').length === 0 && later?.localName !== 'hdrShapeDefaults')
      filling.insert(SEPARATOR_SETTING, settings, later);
  }
  // It names the path of the file on its author's computer.
  if (within(settings, 'mailMerge').length === 0) template.files.delete('word/_rels/settings.xml.rels');

  const types = template.root(CONTENT_TYPES);
  const known = [...types.getElementsByTagName('Default')].map((type) => type.getAttribute('Extension')?.toLowerCase());
  for (const extension of ['png', 'jpeg'])
    if (!known.includes(extension)) filling.insert(imageType(extension), types, types.firstChild);
  // A .dotx differs from a document in this alone.
  for (const type of types.getElementsByTagName('Override'))
    if (type.getAttribute('PartName') === `/${BODY}`) type.setAttribute('ContentType', wordType('document.main'));

  if (!template.files.has(RELATIONS_PART))
    template.files.set(RELATIONS_PART, strToU8(`<Relationships xmlns="${PACKAGING}/relationships"/>`));
  filling.insert(additions.relations.join(''), template.root(RELATIONS_PART));
}

export function fillTemplate(
  { layout, images }: Prepared,
  { path, fields, parts }: NonNullable<Layout['template']>,
): Iterable<Uint8Array> {
  const filling = new Filling(new Template(path));
  const { template, additions } = filling;
  const body = filling.declared(BODY);
  const block = cutRepeatedBlock(body);
  const places = new Map<string, Element>();
  for (const part of template.textParts()) {
    for (const paragraph of within(template.root(part), 'p')) {
      const [name = ''] = namesIn(paragraph);
      if (name === REST || parts.includes(name)) places.set(name, paragraph);
      else fillFields(paragraph, (each) => (Object.hasOwn(fields, each) ? fields[each] : undefined));
    }
  }

  const groups = blocksByPlaceholder(layout.blocks, [...places.keys()]);
  const { ids, headings } = adoptStyles(filling, layout.color, textWidthAt(places.get(REST), body));
  const writer = new BodyWriter(
    { ids, additions, theme: { color: layout.color } },
    images,
    [...groups.values()].flat(),
  );
  const repeating = block && { block, writer, additions, fields, headings };
  for (const [name, paragraph] of places) {
    const parent = paragraph.parentNode as Element;
    // A page or section break in the placeholder's paragraph stays: before the content if it was before the text.
    const breaks = [...within(paragraph, 'br'), ...within(paragraph, 'pageBreakBefore')].length > 0;
    const endsSection = within(paragraph, 'sectPr').length > 0;
    const [text] = textsOf(paragraph);
    const opens =
      within(paragraph, 'pageBreakBefore').length > 0 ||
      within(paragraph, 'br').some(
        (each) => text && each.compareDocumentPosition(text) & text.DOCUMENT_POSITION_FOLLOWING,
      );
    filling.insert(
      drawn(groups.get(name) ?? [], textWidthAt(paragraph, body), writer, repeating),
      parent,
      opens && !endsSection ? paragraph.nextSibling : paragraph,
    );
    if (breaks || endsSection) for (const each of textsOf(paragraph)) each.textContent = '';
    else parent.removeChild(paragraph);
  }
  if (layout.isDraft) markAsDraft(filling);
  registerAdditions(filling);
  const filled = filling.parts();
  if (filled.has('docProps/core.xml')) filled.set('docProps/core.xml', coreProperties(layout));
  return zipParts(filled, additions.media);
}
