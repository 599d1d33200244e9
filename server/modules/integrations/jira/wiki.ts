import type { Nodes, Root } from 'mdast';

// Data Center's wiki markup. A backslash would be a line break, so what cannot be escaped becomes an entity.

const entity = (sign: string): string => `&#${sign.charCodeAt(0)};`;
const escaped = (text: string): string =>
  text.replace(
    /[\\&;]|(?<=^[ \t]*(?:h\d|bq))\.|\((?=[^\s)]{1,3}\))|:(?=[()PD])|([[\]{}|*_^~+!?#-])/gm,
    (sign, markup) => (markup ? `\\${sign}` : entity(sign)),
  );

const MARKS: Record<string, string> = { strong: '{*}', emphasis: '{_}', delete: '{-}' };

function inline(node: Nodes): string {
  if (node.type === 'break') return '\n';
  if (node.type === 'inlineCode') return `{{${escaped(node.value)}}}`;
  if (!('children' in node)) return 'value' in node ? escaped(node.value) : '';
  const text = node.children.map(inline).join('');
  if (node.type === 'link')
    return `[${text}|${node.url.replace(/[[\]{}|\s\\!]/g, (sign) => `%${sign.charCodeAt(0).toString(16).padStart(2, '0')}`)}]`;
  const mark = MARKS[node.type] ?? '';
  return mark + text + mark;
}

function block(node: Nodes, bullets = ''): string {
  switch (node.type) {
    case 'heading':
      return `h${node.depth}. ${inline(node)}`;
    case 'code':
      return `{noformat}\n${node.value.replace(/\{(?=noformat)/gi, '{\u200b')}\n{noformat}`;
    case 'thematicBreak':
      return '----';
    case 'blockquote':
      return node.children
        .map((child) => (child.type === 'paragraph' ? `bq. ${inline(child)}` : block(child)))
        .join('\n');
    case 'list': {
      const deeper = bullets + (node.ordered ? '#' : '*');
      return node.children
        .map((item) => `${deeper} ${item.children.map((child) => block(child, deeper)).join('\n')}`)
        .join('\n');
    }
    case 'table':
      return node.children
        .map((row, index) =>
          ['', ...row.children.map((cell) => inline(cell) || ' '), ''].join(index === 0 ? '||' : '|'),
        )
        .join('\n');
    default:
      return inline(node);
  }
}

export const toWiki = (tree: Root, marker: string): string =>
  [...tree.children.map((node) => block(node)), `{{${marker}}}`].join('\n\n');
