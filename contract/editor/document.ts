import { readCodeNotes } from '../markdown-conventions';
import type { Node, Schema } from '@tiptap/pm/model';
import type { Break, Nodes, RootContent } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { defaultHandlers, toMarkdown, type Handle } from 'mdast-util-to-markdown';
import { parseMarkdown } from '../markdown';
import { beforeSpaces } from '../markdown-parser/source';
import { exactText, fromTree } from './from-tree';
import { toTree } from './to-tree';

/** Each top-level block's Markdown. One that nobody touches keeps its own spelling, so a diff shows only real edits. */
export const sources = new WeakMap<Node, string>();

const INLINE_MARKS = new Set(['strong', 'emphasis', 'delete', 'link']);
const NOT_CONTENT = new Set(['position', 'spread', 'children']);
const ownFields = (node: Nodes): string =>
  JSON.stringify(Object.entries(node).filter(([name, value]) => !NOT_CONTENT.has(name) && value !== null));

/** What a tree says, whichever way its marks nest and its lists are spaced. */
function contentOf(nodes: Nodes[], marks: string[] = []): string {
  const style = [...new Set(marks)].sort().join();
  const parts = nodes.map((node) => {
    // A block that is read by itself has no definitions, so its footnotes are text.
    const text = node.type === 'footnoteReference' ? `[^${node.label}]` : node.type === 'text' && node.value;
    if (text !== false) return text.replace(/[^]/g, (unit) => `${unit}${style}|`);
    if (node.type === 'code') return JSON.stringify([node.lang, node.value, readCodeNotes(node.meta, node.value)]);
    if (!('children' in node)) return ownFields(node) + style;
    const isMark = INLINE_MARKS.has(node.type) && node.children.length > 0;
    return isMark
      ? contentOf(node.children, [...marks, ownFields(node)])
      : `${ownFields(node)}(${contentOf(node.children)})`;
  });
  return parts.join('');
}

const says = (markdown: string, nodes: Nodes[]): boolean =>
  contentOf(parseMarkdown(markdown).children) === contentOf(nodes);

const writeBreak: Handle = (node: Break, parent, state, info) =>
  state.stack.includes('tableCell') ? '<br>' : defaultHandlers.break(node, parent, state, info);

function writeBlock(block: Node, useOtherMarker = false): string {
  const tree = toTree(block);
  if (!tree) return '';
  if (tree.type === 'html') return tree.value;
  const options = {
    bullet: useOtherMarker ? '*' : '-',
    bulletOrdered: useOtherMarker ? ')' : '.',
    rule: '_',
    handlers: { break: writeBreak },
    extensions: [gfmToMarkdown({ tablePipeAlign: false })],
  } as const;
  return toMarkdown({ type: 'root', children: [tree] }, { ...options, extensions: [...options.extensions] }).replace(
    /\n$/,
    '',
  );
}

const markerOf = (list: string): string | undefined => /^ *\d*([-*+.)])/.exec(list)?.[1];

export function writeDocument(doc: Node): string {
  const written: string[] = [];
  let listMarker: string | undefined;
  for (const block of doc.children) {
    let source = sources.get(block) ?? writeBlock(block);
    sources.set(block, source);
    if (!source) continue;
    const isList = block.type.name.endsWith('List');
    // Two lists in a row with one marker would read as one list.
    if (isList && markerOf(source) === listMarker) source = writeBlock(block, listMarker === '-' || listMarker === '.');
    listMarker = isList ? markerOf(source) : undefined;
    written.push(source);
  }
  return written.join('\n\n');
}

const asSource = (schema: Schema, source: string): Node =>
  schema.nodeFromJSON({ type: 'sourceBlock', content: exactText(source) });

/** A block that would not come back the same is shown as its source. */
function readBlock(schema: Schema, tree: RootContent, text: string): Node {
  const source = text.slice(beforeSpaces(text, 0, tree.position?.start.offset ?? 0), tree.position?.end.offset);
  try {
    const block = schema.nodeFromJSON(fromTree(tree));
    block.check();
    const rewritten = writeBlock(block);
    if (rewritten !== source && !says(rewritten, [tree])) return asSource(schema, source);
    // An indented block or an open fence could take in its neighbors, so those are written afresh.
    const standsAlone = !/^\s/.test(source) && !/```|~~~/.test(source);
    sources.set(block, standsAlone ? source : rewritten);
    return block;
  } catch {
    return asSource(schema, source);
  }
}

export function readDocument(schema: Schema, text: string): Node {
  const documentOf = (blocks: Node[]): Node => schema.node('doc', null, blocks);
  try {
    const trees = parseMarkdown(text).children;
    if (trees.length === 0) return documentOf([schema.node('paragraph')]);
    const doc = documentOf(trees.map((tree) => readBlock(schema, tree, text)));
    const written = writeDocument(doc);
    if (written === text || says(written, trees)) return doc;
  } catch {
    // Nested too deep to convert. It is still text.
  }
  return documentOf([asSource(schema, text)]);
}
