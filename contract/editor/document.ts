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

/** Whether two trees say the same, whichever way their marks nest and their lists are spaced. */
function saySame(one: Nodes[], other: Nodes[]): boolean {
  // Numbered, since a long address would otherwise be repeated for each piece of its link.
  const markNumbers = new Map<string, number>();
  function contentOf(all: Nodes[]): string {
    let [content, lastStyle] = ['', ''];
    function add(style: string, text: string): void {
      if (text && style !== lastStyle) content += `\0${(lastStyle = style)}\0`;
      content += text;
    }
    function read(node: Nodes, marks: number[]): void {
      const style = marks.join();
      // A block that is read by itself has no definitions, so its footnotes are text.
      if (node.type === 'footnoteReference') return add(style, `[^${node.label}]`);
      if (node.type === 'text') return add(style, node.value);
      if (node.type === 'code')
        return add('code', JSON.stringify([node.lang, node.value, readCodeNotes(node.meta, node.value)]));
      const fields = ownFields(node);
      if (!('children' in node)) return add(`leaf ${style}`, fields);
      if (INLINE_MARKS.has(node.type) && node.children.length > 0) {
        const mark = markNumbers.get(fields) ?? markNumbers.size;
        markNumbers.set(fields, mark);
        for (const child of node.children) read(child, [...new Set([...marks, mark])].sort());
        return;
      }
      add('open', fields);
      for (const child of node.children) read(child, []);
      add('close', ')');
    }
    for (const node of all) read(node, []);
    return content;
  }
  return contentOf(one) === contentOf(other);
}

const says = (markdown: string, nodes: Nodes[]): boolean => saySame(parseMarkdown(markdown).children, nodes);

const GFM = gfmToMarkdown({ tablePipeAlign: false });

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
  } as const;
  return toMarkdown({ type: 'root', children: [tree] }, { ...options, extensions: [GFM] }).replace(/\n$/, '');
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

// Beyond these a text is a payload or a dump. Each piece of rich text costs the editor and its shared document dearly.
const MOST_PIECES = { inText: 10_000, inParagraph: 1000 };

/** A link counts by its address too, which the editor repeats for each of its pieces. */
function piecesIn(node: Nodes): number {
  if (node.type === 'text') return 2 * node.value.split(/\r\n?|\n/).length - 1;
  if (!('children' in node)) return 1;
  const inner = (node.children as Nodes[]).reduce((sum, child) => sum + piecesIn(child), 0);
  return 1 + inner * (node.type === 'link' ? Math.ceil((1 + node.url.length + (node.title?.length ?? 0)) / 500) : 1);
}

const isCrowded = (node: Nodes): boolean =>
  ['paragraph', 'heading', 'tableCell'].includes(node.type)
    ? piecesIn(node) > MOST_PIECES.inParagraph
    : 'children' in node && node.children.some(isCrowded);

/** A block that would not come back the same is shown as its source. */
function readBlock(schema: Schema, tree: RootContent, text: string): Node {
  const source = text.slice(beforeSpaces(text, 0, tree.position?.start.offset ?? 0), tree.position?.end.offset);
  if (isCrowded(tree)) return asSource(schema, source);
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
  const root = parseMarkdown(text);
  const trees = root.children;
  if (trees.length === 0) return documentOf([schema.node('paragraph')]);
  if (piecesIn(root) <= MOST_PIECES.inText) {
    const doc = documentOf(trees.map((tree) => readBlock(schema, tree, text)));
    const written = writeDocument(doc);
    if (written === text || says(written, trees)) return doc;
  }
  return documentOf([asSource(schema, text)]);
}
