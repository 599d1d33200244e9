import { SaxesParser } from 'saxes';
import { READABLE_SCANS } from '@contract/lifecycles/scans';
import { LIMITS } from '@contract/limits';
import { UnreadableScan, type Format, type Sink } from './format';
import { textOf } from './text';

export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
}

export interface XmlFormat extends Format {
  root: string;
  /** By path from the root: what to do with each such element, which is read whole and then let go. */
  records: Record<string, (element: XmlElement, sink: Sink, ancestors: XmlElement[]) => void>;
  /** By path: what to do when such an element opens, with its attributes alone. */
  openings?: Record<string, (element: XmlElement, sink: Sink) => void>;
  /** For a root that other documents have too: one of these paths must occur. */
  proof?: string[];
}

export const childrenOf = (element: XmlElement | undefined, name: string): XmlElement[] =>
  element?.children.filter((child) => child.name === name) ?? [];
export const childOf = (element: XmlElement | undefined, name: string): XmlElement | undefined =>
  element?.children.find((child) => child.name === name);
export const textIn = (element: XmlElement | undefined, name: string): string =>
  childOf(element, name)?.text.trim() ?? '';

// Scanners copy raw banners into their XML.
const TOLERATED = /disallowed character\.|malformed character entity/;

const noScan = (root: string): UnreadableScan =>
  new UnreadableScan(
    `This XML file is no scan: it begins with <${root.slice(0, 60)}>. Sallyport reads ${READABLE_SCANS}.`,
  );

/** Streams an XML file through the format that its root names. No entity is resolved or expanded. */
export async function readXml(path: string, formats: XmlFormat[], begin: (format: Format) => Sink): Promise<void> {
  const parser = new SaxesParser();
  const open: { element: XmlElement; path: string; isKept: boolean }[] = [];
  let reading: { format: XmlFormat; sink: Sink } | undefined;
  let isProven = false;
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
    const format = reading?.format ?? formats.find(({ root }) => root === name);
    if (!format) throw noScan(name);
    reading ??= { format, sink: begin(format) };
    if (open.length >= LIMITS.scanNesting)
      throw new UnreadableScan(`This file is nested more than ${LIMITS.scanNesting} deep, at line ${parser.line}.`);
    const parent = open.at(-1);
    const element: XmlElement = { name, attributes, children: [], text: '' };
    const at = parent ? `${parent.path}/${name}` : name;
    if (parent?.isKept) parent.element.children.push(element);
    open.push({ element, path: at, isKept: Boolean(parent?.isKept) || at in format.records });
    isProven ||= format.proof?.includes(at) ?? true;
    format.openings?.[at]?.(element, reading.sink);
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
      reading?.format.records[closed.path]?.(
        closed.element,
        reading.sink,
        open.map(({ element }) => element),
      );
  });

  for await (const piece of textOf(path)) parser.write(piece);
  hasEnded = true;
  parser.close();
  if (!isProven) throw noScan(reading?.format.root ?? '');
}
