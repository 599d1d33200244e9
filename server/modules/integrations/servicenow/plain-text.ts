import type { Nodes, Root } from 'mdast';

const JOINTS: Partial<Record<Nodes['type'], string>> = {
  ...{ root: '\n\n', blockquote: '\n\n', list: '\n', listItem: '\n', table: '\n', tableRow: ' | ' },
};

function textOf(node: Nodes): string {
  if (!('children' in node)) return 'value' in node ? node.value : '\n';
  const text = node.children.map(textOf).join(JOINTS[node.type] ?? '');
  if (node.type === 'listItem') return `- ${text}`;
  return node.type === 'link' && text !== node.url ? `${text} (${node.url})` : text;
}

/** A journal shows what follows `[code]` as HTML, and takes `@[` for a mention. An invisible space breaks up both. */
export const toPlainText = (tree: Root, marker: string): string =>
  `${textOf(tree).replace(/\[(?=\/?code\])|@(?=\[)/gi, '$&\u200b')}\n\n${marker}`;
