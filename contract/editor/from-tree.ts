import { linesOfCell, readCodeNotes, splitAtMarks, targetOf } from '../markdown-conventions';
import type { JSONContent } from '@tiptap/core';
import type { PhrasingContent, RootContent } from 'mdast';
import { holdReturns } from './carriage-returns';

type Marks = NonNullable<JSONContent['marks']>;
const MARKS = { strong: 'bold', emphasis: 'italic', delete: 'strike' };

function inline(nodes: PhrasingContent[], marks: Marks = []): JSONContent[] {
  const within = (mark: Marks[number]): Marks => [...marks.filter(({ type }) => type !== mark.type), mark];
  return nodes.flatMap((node): JSONContent[] => {
    const target = targetOf(node);
    if (target) return [{ type: 'reference', attrs: { target }, marks }];
    switch (node.type) {
      case 'footnoteReference':
        return [{ type: 'footnoteReference', attrs: { label: node.label }, marks }];
      case 'text':
        return node.value.split(/(\r\n?|\n)/).flatMap((text, at): JSONContent[] => {
          if (at % 2 === 1) return [{ type: 'softBreak', attrs: { text }, marks }];
          return text ? [{ type: 'text', text, marks }] : [];
        });
      case 'inlineCode':
        return [{ type: 'text', text: node.value, marks: within({ type: 'code' }) }];
      case 'break':
        return [{ type: 'hardBreak', marks }];
      case 'image':
        return [{ type: 'image', attrs: { src: node.url, alt: node.alt ?? '', title: node.title }, marks }];
      case 'link':
        return inline(node.children, within({ type: 'link', attrs: { href: node.url, title: node.title } }));
      case 'strong':
      case 'emphasis':
      case 'delete':
        return inline(node.children, within({ type: MARKS[node.type] }));
      default:
        throw new Error(`The editor has no ${node.type}.`);
    }
  });
}

export const exactText = (text: string): JSONContent[] => (text ? [{ type: 'text', text: holdReturns(text) }] : []);

const blocks = (nodes: RootContent[]): JSONContent[] =>
  nodes.length > 0 ? nodes.map(fromTree) : [{ type: 'paragraph' }];

function cellContent(children: PhrasingContent[]): JSONContent[] {
  const content: JSONContent[] = [];
  for (const { marker, children: line } of linesOfCell(children)) {
    const paragraph = { type: 'paragraph', content: inline(line) };
    const [type, item] = [marker === '-' ? 'bulletList' : 'orderedList', { type: 'listItem', content: [paragraph] }];
    if (!marker) content.push(paragraph);
    else if (content.at(-1)?.type === type) content.at(-1)?.content?.push(item);
    else content.push({ type, attrs: { start: parseInt(marker) || 1 }, content: [item] });
  }
  return content;
}

/** One block of Markdown's tree as the editor's. It throws on what the editor cannot hold. */
export function fromTree(node: RootContent): JSONContent {
  switch (node.type) {
    case 'paragraph':
      return { type: 'paragraph', content: inline(node.children) };
    case 'heading':
      return { type: 'heading', attrs: { level: node.depth }, content: inline(node.children) };
    case 'blockquote':
      return { type: 'blockquote', content: blocks(node.children) };
    case 'thematicBreak':
      return { type: 'horizontalRule' };
    case 'code': {
      const { caption, marks, rest } = readCodeNotes(node.meta, node.value);
      const content = splitAtMarks(node.value, marks).flatMap((piece, index) =>
        exactText(piece).map((text) => (index % 2 ? { ...text, marks: [{ type: 'payload' }] } : text)),
      );
      return { type: 'codeBlock', attrs: { language: node.lang, meta: rest, caption }, content };
    }
    case 'footnoteDefinition':
      return { type: 'footnoteDefinition', attrs: { label: node.label }, content: blocks(node.children) };
    case 'list':
      return {
        type: node.ordered ? 'orderedList' : 'bulletList',
        attrs: { start: node.start ?? 1, spread: node.spread },
        content: blocks(node.children),
      };
    case 'listItem':
      return { type: 'listItem', attrs: { checked: node.checked }, content: blocks(node.children) };
    case 'table':
      return {
        type: 'table',
        content: node.children.map((row, line) => ({
          type: 'tableRow',
          content: row.children.map((cell, column) => ({
            type: line === 0 ? 'tableHeader' : 'tableCell',
            attrs: { align: node.align?.[column] },
            content: cellContent(cell.children),
          })),
        })),
      };
    default:
      throw new Error(`The editor has no ${node.type}.`);
  }
}
