import type { Root } from 'mdast';
import { Blocks, type Unread } from './blocks';
import { readInlines } from './inlines';
import { Content, matchAt } from './source';

const TASK = /\[([ \txX])\](?:[ \t]+[^ \t\r\n]|[ \t]*([\r\n]))/y;

/** Takes a task's box off the words that begin an item. */
function readTask({ item, node, lines }: Unread, source: string): void {
  const [first] = lines;
  const [, box, lineEnd] = (item && first && matchAt(TASK, source, first.start)) || [];
  if (!item || !first || !box || (lineEnd && lines.length === 1)) return;
  item.checked = box.toLowerCase() === 'x';
  const next = lines[1];
  if (lineEnd && next) {
    lines.shift();
    while (source[next.start] === ' ' || source[next.start] === '\t') next.start += 1;
  } else first.start += '[x] '.length;
  if (node.position) node.position.start.offset = lines[0]?.start;
}

/**
 * CommonMark with GitHub's tables, tasks, striking, footnotes and bare addresses, in time that is linear in the text.
 * HTML and link definitions are text. It never throws. With `sought`, a block whose words lack it is left empty.
 */
export function parseMarkdown(text: string, sought = ''): Root {
  const source = text.replaceAll('\0', '\ufffd');
  const { root, unread, footnotes } = new Blocks(source);
  for (const block of unread) {
    readTask(block, source);
    const [content, isCell] = [new Content(source, block.lines), block.node.type === 'tableCell'];
    block.node.children = content.text.includes(sought) ? readInlines(content, { footnotes, isCell }) : [];
  }
  return root;
}
