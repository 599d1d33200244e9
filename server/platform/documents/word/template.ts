import { readFileSync } from 'node:fs';
import { DOMParser, type Document, type Element } from '@xmldom/xmldom';
import { strFromU8, unzipSync } from 'fflate';
import { MEGABYTE } from '@contract/limits';
import { W } from './xml';

export const BODY = 'word/document.xml';
export const CONTENT_TYPES = '[Content_Types].xml';
/** The placeholder for every part that has none of its own. */
export const REST = 'report';
export const PLACEHOLDER = /\{\{\s*([^{}]*?)\s*\}\}/g;

const UNPACKED_BYTES = 100 * MEGABYTE;
const XML_BYTES = 5 * MEGABYTE;
const NOT_WORD = 'This is not a Word document. Save it as “Word Document (.docx)”, without a password.';

/** A firm's Word file, opened for reading and changing. Whatever it throws is meant for the person who sent it. */
export class Template {
  readonly files: Map<string, Uint8Array>;
  /** The parts that have been opened, with any changes. */
  readonly opened = new Map<string, Document>();

  constructor(path: string) {
    let [bytes, size]: [Buffer, number] = [Buffer.alloc(0), 0];
    try {
      bytes = readFileSync(path);
    } catch {
      throw new Error('The Word template’s file is missing. An admin can upload it again in the settings.');
    }
    try {
      // Each entry is unpacked into as many bytes as it declares, and no more.
      const files = unzipSync(bytes, { filter: ({ originalSize }) => (size += originalSize) <= UNPACKED_BYTES });
      this.files = new Map(Object.entries(files).filter(([name]) => !name.endsWith('/')));
    } catch {
      throw new Error(NOT_WORD);
    }
    if (size > UNPACKED_BYTES) throw new Error(`Unpacked, this file is larger than ${UNPACKED_BYTES / MEGABYTE} MB.`);
    if (!this.files.has(BODY) || !this.files.has(CONTENT_TYPES)) throw new Error(NOT_WORD);
    if (this.root(BODY).namespaceURI !== W || this.root(BODY).prefix !== 'w')
      throw new Error(
        'This file is in another variant of the format, such as Strict Open XML. Save it as “Word Document (.docx)”.',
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

  private parse(name: string): Document {
    const bytes = this.files.get(name) ?? new Uint8Array();
    if (bytes.length > XML_BYTES)
      throw new Error(
        `Its part ${name} is larger than ${XML_BYTES / MEGABYTE} MB. Remove the text of any earlier report.`,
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
    throw new Error(`Its part ${name} is damaged. Open the file in Word and save it again.`);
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
