import type { Block, Run } from './layout';

// The full parser reads some 300 KB a second, which is most of a long report's time. Most fields are only sentences,
// flat lists, fenced code and screenshots, and are read here. A test holds the two to the same answer.

const MAY_BE_MARKUP = /[\\*_[\]<&~@`\t]|:\/\/|www\./i;
const CODE_SPAN = /(?<!`)`([^`\s](?:[^`]*[^`\s])?)`(?!`)/;
const ITEM = /^(?:-|([1-9]\d{0,3})\.) /;
const IMAGE = /^!\[([\p{L}\p{N} ,.'-]*)\]\(\/api\/uploads\/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\/file\)$/u;
const FENCE_START = /^```[\w-]*$/;
const FENCE_END = /^ {0,3}`{3,}[ \t]*$/;

function runsOf(line: string): Run[] | undefined {
  if (!/^\p{L}/u.test(line) || /\s/.test(line.slice(-1))) return undefined;
  const pieces = line.split(CODE_SPAN);
  if (pieces.some((piece, index) => index % 2 === 0 && MAY_BE_MARKUP.test(piece))) return undefined;
  return pieces.flatMap((text, index) => (index % 2 ? { code: true, text } : text ? { text } : []));
}

/** The blocks of a text, or undefined if anything in it needs the full parser. */
export function simpleBlocks(text: string): Block[] | undefined {
  if (/[\r\0]/.test(text)) return undefined;
  const lines = text.split('\n');
  const blocks: Block[] = [];
  for (let at = 0; at < lines.length; at += 1) {
    const line = lines[at] ?? '';
    if (line === '') continue;
    if (FENCE_START.test(line)) {
      const start = at + 1;
      do at += 1;
      while (at < lines.length && !FENCE_END.test(lines[at] ?? ''));
      if (at === lines.length) return undefined;
      blocks.push({ type: 'code', text: lines.slice(start, at).join('\n') });
      continue;
    }
    const [last, item, image] = [blocks.at(-1), ITEM.exec(line), IMAGE.exec(line)];
    const runs = runsOf(line.slice(item?.[0].length));
    const start = item?.[1] ? Number(item[1]) : null;
    const continuesList = item && last?.type === 'list' && (last.start === null) === (start === null);
    if (runs && continuesList) last.items.push([{ type: 'paragraph', runs }]);
    else if (lines[at - 1]) return undefined;
    else if (image) blocks.push({ type: 'image', image: image[2] ?? '', caption: image[1] ?? '' });
    else if (!runs) return undefined;
    else
      blocks.push(item ? { type: 'list', start, items: [[{ type: 'paragraph', runs }]] } : { type: 'paragraph', runs });
  }
  return blocks;
}
