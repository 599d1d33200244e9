import type { Nodes } from 'mdast';
import { parseMarkdown } from './markdown';
import { PAGE_BREAK, targetOf } from './markdown-conventions';

/** Stands for an image, and for inline code where only prose is wanted. */
export const OBJECT_SIGN = '\ufffc';

const LINE_HOLDERS = new Set<Nodes['type']>(['paragraph', 'heading', 'tableCell', 'code']);

/** Every node of a tree in reading order, but for what is within those that it `skips`. */
export function* nodesOf(root: Nodes, skips: (node: Nodes) => boolean = () => false): Generator<Nodes> {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    if ('children' in node && !skips(node)) for (const child of node.children.toReversed()) pending.push(child);
  }
}

function flatten(markdown: string, isProseOnly: boolean): string {
  let text = '';
  const captions: string[] = [];
  for (const node of nodesOf(parseMarkdown(markdown))) {
    if (LINE_HOLDERS.has(node.type) && text) text += isProseOnly ? '\n\n' : '\n';
    if (node.type === 'text' && isProseOnly && node.value === PAGE_BREAK) continue;
    if (node.type === 'text') text += node.value.replace(/\r\n?|\n/g, ' ');
    else if (node.type === 'footnoteReference' || targetOf(node)) text += OBJECT_SIGN;
    else if (node.type === 'break') text += '\n';
    else if (node.type === 'inlineCode') text += isProseOnly ? OBJECT_SIGN : node.value;
    else if (node.type === 'code' && !isProseOnly) text += node.value;
    else if (node.type === 'image') {
      text += OBJECT_SIGN;
      if (isProseOnly && node.alt) captions.push(node.alt);
    }
  }
  return [text, ...captions].join('\n\n');
}

/** The text as it reads in the editor: a line for each block, and no Markdown signs. */
export const plainTextOf = (markdown: string): string => flatten(markdown, false);

/** The sentences alone, captions included and code left out. */
export const proseOf = (markdown: string): string => flatten(markdown, true);

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
