import { SaxesParser } from 'saxes';
import { SCAN_FORMAT_LABELS, type ScanFormat } from '@contract/lifecycles/scans';
import { LIMITS } from '@contract/limits';
import { listOf } from '@contract/text';
import { UnreadableScan, type Sink } from './format';

export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
}

export interface XmlFormat {
  format: ScanFormat;
  root: string;
  /** By path from the root: what to do with each such element, which is read whole and then let go. */
  records: Record<string, (element: XmlElement, sink: Sink, ancestors: XmlElement[]) => void>;
  /** By path: what to do when such an element opens, with its attributes alone. */
  openings?: Record<string, (element: XmlElement, sink: Sink) => void>;
}

export const childrenOf = (element: XmlElement | undefined, name: string): XmlElement[] =>
  element?.children.filter((child) => child.name === name) ?? [];
export const childOf = (element: XmlElement | undefined, name: string): XmlElement | undefined =>
  element?.children.find((child) => child.name === name);
export const textIn = (element: XmlElement | undefined, name: string): string =>
  childOf(element, name)?.text.trim() ?? '';

// Scanners copy raw banners into their XML.
const TOLERATED = /disallowed character\.|malformed character entity/;
const READABLE = `Sallyport reads ${listOf(Object.values(SCAN_FORMAT_LABELS))}.`;

/** Streams an XML file through the format that its root names. No entity is resolved or expanded. */
export async function readXmlScan(text: AsyncIterable<string>, formats: XmlFormat[], sink: Sink): Promise<ScanFormat> {
  const parser = new SaxesParser();
  const open: { element: XmlElement; path: string; isKept: boolean }[] = [];
  let format: XmlFormat | undefined;
  let hasBegun = false;
  let hasEnded = false;

  parser.on('error', ({ message }) => {
    if (TOLERATED.test(message)) return;
    const place = `line ${parser.line}, column ${parser.column}`;
    if (hasEnded) throw new UnreadableScan(`This file is cut off: it ends at ${place}, before the scan does.`);
    throw new UnreadableScan(
      `This file is not valid XML at ${place}: ${message.replace(/^\d+:\d+: /, '').slice(0, 200)}`,
    );
  });
  parser.on('opentag', ({ name, attributes }) => {
    format ??= formats.find(({ root }) => root === name);
    if (!format)
      throw new UnreadableScan(`This XML file is no scan: it begins with <${name.slice(0, 60)}>. ${READABLE}`);
    if (open.length >= LIMITS.scanNesting)
      throw new UnreadableScan(`This file is nested more than ${LIMITS.scanNesting} deep, at line ${parser.line}.`);
    const parent = open.at(-1);
    const element: XmlElement = { name, attributes, children: [], text: '' };
    const path = parent ? `${parent.path}/${name}` : name;
    if (parent?.isKept) parent.element.children.push(element);
    open.push({ element, path, isKept: Boolean(parent?.isKept) || path in format.records });
    format.openings?.[path]?.(element, sink);
  });
  const addText = (piece: string): void => {
    const current = open.at(-1);
    if (current?.isKept) current.element.text += piece;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    const closed = open.pop();
    if (closed?.isKept)
      format?.records[closed.path]?.(
        closed.element,
        sink,
        open.map(({ element }) => element),
      );
  });

  for await (const piece of text) {
    const rest: string = hasBegun ? piece : piece.trimStart();
    if (!hasBegun && rest && !rest.startsWith('<'))
      throw new UnreadableScan(`This file is not a scanner's XML. ${READABLE}`);
    hasBegun ||= rest !== '';
    parser.write(rest);
  }
  if (!hasBegun) throw new UnreadableScan('This file is empty.');
  hasEnded = true;
  parser.close();
  return (format as XmlFormat).format;
}
