import type { Nodes, Root } from 'mdast';

/** A node of the Atlassian Document Format. A mention is a node of its own, and none is made here. */
export interface Adf {
  type: string;
  attrs?: object;
  content?: Adf[];
  marks?: Adf[];
  text?: string;
  version?: 1;
}

const MARKS: Record<string, string> = { strong: 'strong', emphasis: 'em', delete: 'strike' };

// An empty text node is invalid.
const textOf = (text: string, marks: Adf[] = []): Adf[] =>
  text ? [{ type: 'text', text, ...(marks.length > 0 && { marks }) }] : [];

function inline(node: Nodes, marks: Adf[] = []): Adf[] {
  if (node.type === 'break') return [{ type: 'hardBreak' }];
  // Code goes with no mark but a link.
  if (node.type === 'inlineCode')
    return textOf(node.value, [...marks.filter(({ type }) => type === 'link'), { type: 'code' }]);
  if (!('children' in node)) return 'value' in node ? textOf(node.value, marks) : [];
  const type = node.type === 'link' ? 'link' : MARKS[node.type];
  const isNew = type !== undefined && !marks.some((mark) => mark.type === type);
  const all = isNew ? [...marks, { type, ...(node.type === 'link' && { attrs: { href: node.url } }) }] : marks;
  return node.children.flatMap((child) => inline(child, all));
}

const paragraphOf = (node: Nodes): Adf => ({ type: 'paragraph', content: inline(node) });
const NOTHING: Adf = { type: 'paragraph', content: [] };

/** A list item or a quotation holds only paragraphs, code and lists, and does not start with a list. */
function nested(nodes: Nodes[]): Adf[] {
  const content = nodes.flatMap((node) => block(node, true));
  return content[0] && !content[0].type.endsWith('List') ? content : [NOTHING, ...content];
}

function block(node: Nodes, isNested = false): Adf[] {
  switch (node.type) {
    case 'heading':
      return [isNested ? paragraphOf(node) : { type: 'heading', attrs: { level: node.depth }, content: inline(node) }];
    case 'code':
      return [{ type: 'codeBlock', content: textOf(node.value) }];
    case 'thematicBreak':
      return isNested ? [] : [{ type: 'rule' }];
    case 'blockquote':
      return isNested ? nested(node.children) : [{ type: 'blockquote', content: nested(node.children) }];
    case 'list': {
      const content = node.children.map((item) => ({ type: 'listItem', content: nested(item.children) }));
      return [
        node.ordered
          ? { type: 'orderedList', attrs: { order: node.start ?? 1 }, content }
          : { type: 'bulletList', content },
      ];
    }
    case 'table': {
      if (isNested)
        return node.children.map((row) => ({
          type: 'paragraph',
          content: row.children.flatMap((cell, column) => [...textOf(column > 0 ? ' | ' : ''), ...inline(cell)]),
        }));
      const rows = node.children.map((row, index) => ({
        type: 'tableRow',
        content: row.children.map((cell) => ({
          type: index > 0 ? 'tableCell' : 'tableHeader',
          content: [paragraphOf(cell)],
        })),
      }));
      return [{ type: 'table', content: rows }];
    }
    default:
      return [paragraphOf(node)];
  }
}

export function toAdf(tree: Root, marker: string): Adf {
  const footer = { type: 'paragraph', content: textOf(marker, [{ type: 'code' }]) };
  return { type: 'doc', version: 1, content: [...tree.children.flatMap((node) => block(node)), footer] };
}
