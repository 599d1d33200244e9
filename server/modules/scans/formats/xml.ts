import { SaxesParser } from 'saxes';
import { t } from '@contract/i18n';
import { readableScans } from '@contract/lifecycles/scans';
import { LIMITS } from '@contract/limits';
import { UnreadableFile } from '../../../platform/unreadable';
import type { Format, RawObservation, Sink } from './format';
import { textOf } from './text';

export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
  /** How much of its parent's text comes before it. */
  offset?: number;
}

/** By a rule's id, what its results share. */
export type Glossary = Map<string, Omit<RawObservation, 'ruleId'>>;

type Records = Record<string, (element: XmlElement, sink: Sink, ancestors: XmlElement[], glossary: Glossary) => void>;

export interface XmlFormat extends Format {
  root: string;
  /** By path from the root: what to do with each such element, which is read whole and then let go. */
  records: Records;
  /** Read in a second pass, for a tool that describes its rules after its results. `records` fills the glossary. */
  withGlossary?: Records;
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

/** At any depth. */
export const descendantsOf = (element: XmlElement | undefined, name: string): XmlElement[] =>
  element?.children.flatMap((child) => (child.name === name ? [child] : descendantsOf(child, name))) ?? [];

/** All the text in an element, in order, with a line for each of its children. */
export function wholeText(element: XmlElement | undefined): string {
  if (!element) return '';
  const { text, children } = element;
  const pieces = children.flatMap((child, index) => [
    text.slice(children[index - 1]?.offset ?? 0, child.offset),
    wholeText(child),
  ]);
  const all = [...pieces, text.slice(children.at(-1)?.offset ?? 0)].map((piece) =>
    piece.replace(/(?<![ \t])[ \t]*\n[ \t]+|\n[ \t]+/g, ' ').trim(),
  );
  return all.filter(Boolean).join('\n') || (element.attributes.LinkURL ?? '');
}

// Scanners copy raw banners into their XML.
const TOLERATED = /disallowed character\.|malformed character entity/;

/** `nmap --append-output` writes one document after another. */
const APPENDED =
  /declaration must be at the start|expected (one of|the name)|any more name|inappropriately located doctype|only one root/;

const noScan = (root: string): UnreadableFile =>
  new UnreadableFile(
    t('This XML file is no scan: it begins with <{root}>. Sallyport reads {scans}.', {
      root: root.slice(0, 60),
      scans: readableScans(),
    }),
  );

/** Streams an XML file through the format that its root names. No entity is resolved or expanded. */
export async function readXml(path: string, formats: XmlFormat[], begin: (format: Format) => Sink): Promise<void> {
  const glossary: Glossary = new Map();
  const { withGlossary, ...format } = await readPass(path, formats, begin, glossary);
  if (withGlossary) await readPass(path, [{ ...format, records: withGlossary, openings: {} }], begin, glossary);
}

async function readPass(
  path: string,
  formats: XmlFormat[],
  begin: (format: Format) => Sink,
  glossary: Glossary,
): Promise<XmlFormat> {
  const parser = new SaxesParser();
  const open: { element: XmlElement; path: string; isKept: boolean }[] = [];
  let reading: { format: XmlFormat; sink: Sink } | undefined;
  let isProven = false;
  let [hasOneRun, hasEnded] = [false, false];

  parser.on('error', ({ message }) => {
    if (TOLERATED.test(message) || (hasOneRun && APPENDED.test(message))) return;
    const place = t('line {line}, column {column}', { line: parser.line, column: parser.column });
    if (hasEnded)
      throw new UnreadableFile(t('This file is cut off: it ends at {place}, before the scan does.', { place }));
    throw new UnreadableFile(
      t('This file is not valid XML at {place}: {reason}', {
        place,
        reason: message.replace(/^\d+:\d+: /, '').slice(0, 200),
      }),
    );
  });
  parser.on('opentag', ({ name, attributes }) => {
    const format = reading?.format ?? formats.find(({ root }) => root === name);
    if (!format) throw noScan(name);
    reading ??= { format, sink: begin(format) };
    if (open.length >= LIMITS.scanNesting)
      throw new UnreadableFile(
        t('This file is nested more than {scanNesting} deep, at line {line}.', {
          scanNesting: LIMITS.scanNesting,
          line: parser.line,
        }),
      );
    const parent = open.at(-1);
    const element: XmlElement = { name, attributes, children: [], text: '', offset: parent?.element.text.length };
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
    hasOneRun ||= open.length === 0;
    if (closed?.isKept)
      reading?.format.records[closed.path]?.(
        closed.element,
        reading.sink,
        open.map(({ element }) => element),
        glossary,
      );
  });

  for await (const piece of textOf(path)) parser.write(piece);
  hasEnded = true;
  parser.close();
  if (!reading || !isProven) throw noScan(reading?.format.root ?? '');
  return reading.format;
}
