import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { DOMParser, type Document, type Element } from '@xmldom/xmldom';
import { strFromU8, unzipSync } from 'fflate';
import { t } from '@contract/i18n';
import { MEGABYTE } from '@contract/limits';
import { W } from './xml';

export const BODY = 'word/document.xml';
export const CONTENT_TYPES = '[Content_Types].xml';
/** The placeholder for every part that has none of its own. */
export const REST = 'report';
/** Between these stands the block that is repeated for each record, whose placeholders begin with the prefix. */
export const REPEAT = { start: '#findings', end: '/findings', prefix: 'finding.' };
export const PLACEHOLDER = /\{\{\s*(?!\s)((?:[^{}]*[^{}\s])?)\s*\}\}/g;

const UNPACKED_BYTES = 100 * MEGABYTE;
const XML_BYTES = 5 * MEGABYTE;
const notWord = (): string => t('This is not a Word document. Save it as “Word Document (.docx)”, without a password.');

export const relationsOf = (part: string): string => `${posix.dirname(part)}/_rels/${posix.basename(part)}.rels`;

/** Each entry is unpacked into as many bytes as it declares, and no more. */
export function unpack(
  bytes: Buffer,
  isWanted = (name: string): boolean => !name.endsWith('/'),
): Map<string, Uint8Array> {
  let size = 0;
  let files: Record<string, Uint8Array>;
  try {
    files = unzipSync(bytes, {
      filter: ({ name, originalSize }) => isWanted(name) && (size += originalSize) <= UNPACKED_BYTES,
    });
  } catch {
    throw new Error(notWord());
  }
  if (size > UNPACKED_BYTES)
    throw new Error(t('Unpacked, this file is larger than {bytes} MB.', { bytes: UNPACKED_BYTES / MEGABYTE }));
  return new Map(Object.entries(files));
}

/** A firm's Word file, opened for reading and changing. Whatever it throws is meant for the person who sent it. */
export class Template {
  readonly files: Map<string, Uint8Array>;
  /** The parts that have been opened, with any changes. */
  readonly opened = new Map<string, Document>();

  constructor(path: string) {
    let bytes: Buffer;
    try {
      bytes = readFileSync(path);
    } catch {
      throw new Error(t('The Word template’s file is missing. An admin can upload it again in the settings.'));
    }
    this.files = unpack(bytes);
    if (!this.files.has(CONTENT_TYPES)) throw new Error(notWord());
    this.giveUsualName('_rels/.rels', 'officeDocument', BODY);
    if (!this.files.has(BODY)) throw new Error(notWord());
    for (const kind of ['styles', 'numbering', 'settings', 'footnotes'])
      this.giveUsualName(relationsOf(BODY), kind, `word/${kind}.xml`);
    if (this.root(BODY).namespaceURI !== W || this.root(BODY).prefix !== 'w')
      throw new Error(
        t(
          'This file is in another variant of the format, such as Strict Open XML. Save it as “Word Document (.docx)”.',
        ),
      );
  }

  root(name: string): Element {
    const document = this.opened.get(name) ?? this.parse(name);
    this.opened.set(name, document);
    return document.documentElement as Element;
  }

  /** The parts whose text may hold placeholders, the body first. */
  textParts(): string[] {
    return [
      BODY,
      ...[...this.files.keys()].filter((name) => /^word\/(header|footer|footnotes|endnotes)\d*\.xml$/.test(name)),
    ];
  }

  /** A part is whichever one the relations name. Word for the web calls the body `document2.xml`. */
  private giveUsualName(relations: string, kind: string, usual: string): void {
    const all = this.files.has(relations) ? [...this.root(relations).getElementsByTagName('Relationship')] : [];
    const relation = all.find((each) => each.getAttribute('Type')?.endsWith(`/${kind}`));
    const folder = posix.dirname(posix.dirname(relations));
    const name = posix.resolve('/', folder, relation?.getAttribute('Target') ?? '').slice(1);
    if (name === usual || !name.startsWith('word/') || !this.files.has(name)) return;
    for (const [from, to] of [
      [name, usual],
      [relationsOf(name), relationsOf(usual)],
    ] as const) {
      const bytes = this.files.get(from);
      if (bytes) this.files.set(to, bytes).delete(from);
    }
    relation?.setAttribute('Target', posix.relative(folder, usual));
    for (const type of [...this.root(CONTENT_TYPES).getElementsByTagName('Override')]) {
      if (type.getAttribute('PartName') === `/${usual}`) type.parentNode?.removeChild(type);
      if (type.getAttribute('PartName') === `/${name}`) type.setAttribute('PartName', `/${usual}`);
    }
  }

  private parse(name: string): Document {
    const bytes = this.files.get(name) ?? new Uint8Array();
    if (bytes.length > XML_BYTES)
      throw new Error(
        t('Its part {name} is larger than {bytes} MB. Remove the text of any earlier report.', {
          name,
          bytes: XML_BYTES / MEGABYTE,
        }),
      );
    try {
      const onError = (level: string, message: string): void => {
        if (level !== 'warning') throw new Error(message);
      };
      const document = new DOMParser({ onError }).parseFromString(strFromU8(bytes).replace(/^\ufeff/, ''), 'text/xml');
      if (!document.doctype) return document;
    } catch {
      // Told below, as for a document type, which Word never writes.
    }
    throw new Error(t('Its part {name} is damaged. Open the file in Word and save it again.', { name }));
  }
}

export const within = (parent: Element, name: string): Element[] => [...parent.getElementsByTagNameNS(W, name)];
export const valueOf = (element: Element | undefined, name = 'val'): string => element?.getAttributeNS(W, name) ?? '';

export function closest(element: Element, name: string): Element | undefined {
  let parent = element.parentNode;
  while (parent && parent.localName !== name) parent = parent.parentNode;
  return (parent as Element | null) ?? undefined;
}

/** A paragraph's own pieces of text, without those of a text box that is anchored in it. */
export const textsOf = (paragraph: Element): Element[] =>
  within(paragraph, 't').filter((text) => closest(text, 'p') === paragraph);

/** Word splits a word over several runs wherever it was edited or spell-checked, so only the whole text tells. */
export const textOf = (paragraph: Element): string =>
  textsOf(paragraph)
    .map((text) => text.textContent)
    .join('');

export const namesIn = (paragraph: Element): string[] =>
  [...textOf(paragraph).matchAll(PLACEHOLDER)].map(([, name = '']) => name);

/** Puts each value in the run where its placeholder starts, so that it takes on that look. A value is never searched. */
export function fillFields(paragraph: Element, valueFor: (name: string) => string | undefined): void {
  const found = [...textOf(paragraph).matchAll(PLACEHOLDER)].filter(([, name = '']) => valueFor(name) !== undefined);
  if (found.length === 0) return;
  let offset = 0;
  for (const element of textsOf(paragraph)) {
    const letters = (element.textContent ?? '').split('').map((letter, index) => {
      const at = offset + index;
      const match = found.find((each) => at >= each.index && at < each.index + each[0].length);
      return !match ? letter : at === match.index ? valueFor(match[1] ?? '') : '';
    });
    offset += letters.length;
    element.setAttribute('xml:space', 'preserve');
    const lines = letters.join('').split('\n');
    element.textContent = lines.pop() ?? '';
    for (const line of lines) {
      const earlier = element.cloneNode(false);
      earlier.textContent = line;
      for (const node of [earlier, (element.ownerDocument as Document).createElementNS(W, 'w:br')])
        element.parentNode?.insertBefore(node, element);
    }
  }
}
