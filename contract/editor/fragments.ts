import { getSchema } from '@tiptap/core';
import type { Node } from '@tiptap/pm/model';
import { initProseMirrorDoc, updateYFragment } from '@tiptap/y-tiptap';
import { XmlElement, XmlText, type Doc, type XmlFragment } from 'yjs';
import { readDocument, sources, writeDocument } from './document';
import { keyOfBlock, rewrite } from './rewrite';
import { schemaExtensions } from './schema';
import { published, type Suggester } from './suggestions';

// Reads and changes one text of a shared document where no editor is at hand.

export const schema = getSchema(schemaExtensions());

export const readFragment = (fragment: XmlFragment): Node => initProseMirrorDoc(fragment, schema).doc;

export function changeFragment(fragment: XmlFragment, change: (old: Node) => Node): void {
  const { doc, meta } = initProseMirrorDoc(fragment, schema);
  const next = change(doc);
  if (!next.eq(doc)) updateYFragment(fragment.doc as Doc, fragment, next, meta);
}

/** Returns the Markdown as it was read. */
export function setFragment(fragment: XmlFragment, markdown: string, by?: Suggester): Node {
  const next = readDocument(schema, markdown);
  changeFragment(fragment, (old) => rewrite(old, next, by));
  // Two people who begin in an empty text would otherwise each make a run of their own to type in.
  const first = fragment.get(0);
  if (!markdown && first instanceof XmlElement && first.nodeName === 'paragraph' && first.length === 0)
    first.insert(0, [new XmlText()]);
  return next;
}

/** Each block's Markdown, in order, by a name for what the block holds. */
export type Spellings = [key: string, source: string][];

/** A block that is among `known` keeps its spelling, and is not converted again. */
export function print(
  text: Node,
  known: Spellings,
  digest: (key: string) => string = String,
): { markdown: string; spellings: Spellings } {
  const doc = published(text);
  const byKey = new Map(known);
  const keyed = doc.children.map((block) => ({ block, key: digest(keyOfBlock(block)) }));
  for (const { block, key } of keyed) {
    const source = byKey.get(key);
    if (source !== undefined) sources.set(block, source);
  }
  const markdown = writeDocument(doc);
  const spellings: Spellings = keyed.map(({ block, key }) => [key, sources.get(block) ?? '']);
  return { markdown, spellings: spellings.filter(([, source]) => source) };
}
