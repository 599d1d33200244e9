import type { Nodes, PhrasingContent, RootContent } from 'mdast';
import { isSafeLink, parseMarkdown, sourceOf, uploadIdOf } from '@contract/markdown';
import type { Block, HeadingLevel, Run } from './layout';

// Deeper nesting has no room on a page, and would overflow the typesetter's stack.
const DEEPEST = 8;
const MOST_COLUMNS = 16;

const textOf = (runs: Run[]): string => runs.map(({ text }) => text).join('');

/** The screenshots within a table, a link or emphasis, which have no room there and follow it. */
function imagesIn(node: Nodes, depth = 0): Block[] {
  const image = node.type === 'image' && uploadIdOf(node.url);
  if (image) return [{ type: 'image', image, caption: node.alt ?? '' }];
  return 'children' in node && depth < DEEPEST ? node.children.flatMap((child) => imagesIn(child, depth + 1)) : [];
}

function ticked(isChecked: boolean | null | undefined, blocks: Block[]): Block[] {
  const [first] = blocks;
  if (typeof isChecked === 'boolean' && first?.type === 'paragraph')
    first.runs.unshift({ text: isChecked ? '[x] ' : '[ ] ', code: true });
  return blocks;
}

function runsOf(nodes: PhrasingContent[], source: string, style: Omit<Run, 'text'> = {}, depth = 0): Run[] {
  return nodes.flatMap((node): Run[] => {
    const asTyped = [{ ...style, text: sourceOf(node, source) }];
    const nested = (more: Omit<Run, 'text'>): Run[] =>
      'children' in node && depth < DEEPEST ? runsOf(node.children, source, { ...style, ...more }, depth + 1) : asTyped;
    switch (node.type) {
      case 'text':
        return [{ ...style, text: node.value.replace(/\r?\n/g, ' ') }];
      case 'break':
        return [{ text: '\n' }];
      case 'inlineCode':
        return [{ ...style, code: true, text: node.value }];
      case 'strong':
        return nested({ bold: true });
      case 'emphasis':
        return nested({ italic: true });
      case 'delete':
        return nested({ strike: true });
      case 'image':
        return uploadIdOf(node.url) ? [{ ...style, text: node.alt ?? '' }] : asTyped;
      case 'link':
        return isSafeLink(node.url) ? nested({ link: node.url }) : asTyped;
      default:
        return asTyped;
    }
  });
}

/** An image stands on its own in a document, so it splits the paragraph that holds it. */
function paragraphBlocks(nodes: PhrasingContent[], source: string): Block[] {
  const blocks: Block[] = [];
  for (const node of nodes) {
    const [images, last] = [imagesIn(node), blocks.at(-1)];
    const runs = node.type === 'image' && images.length > 0 ? [] : runsOf([node], source);
    if (last?.type === 'paragraph') last.runs.push(...runs);
    else blocks.push({ type: 'paragraph', runs });
    blocks.push(...images);
  }
  return blocks.filter((block) => block.type !== 'paragraph' || block.runs.some(({ text }) => text.trim()));
}

function blocksOf(nodes: RootContent[], source: string, headingLevel: HeadingLevel, depth: number): Block[] {
  const asTyped = (node: Nodes): Block[] => [{ type: 'paragraph', runs: [{ text: sourceOf(node, source) }] }];
  return nodes.flatMap((node): Block[] => {
    if (depth > DEEPEST) return asTyped(node);
    switch (node.type) {
      case 'paragraph':
        return paragraphBlocks(node.children, source);
      case 'heading': {
        const text = textOf(runsOf(node.children, source));
        return text ? [{ type: 'heading', level: depth > 0 ? 4 : headingLevel, text }] : asTyped(node);
      }
      case 'code':
        return [{ type: 'code', text: node.value }];
      case 'blockquote':
        return [{ type: 'quote', blocks: blocksOf(node.children, source, headingLevel, depth + 1) }];
      case 'list':
        return [
          {
            type: 'list',
            start: node.ordered ? (node.start ?? 1) : null,
            items: node.children.map((item) =>
              ticked(item.checked, blocksOf(item.children, source, headingLevel, depth + 1)),
            ),
          },
        ];
      case 'table': {
        const length = node.children.reduce((most, row) => Math.max(most, row.children.length), 0);
        if (length > MOST_COLUMNS) return [{ type: 'code', text: sourceOf(node, source) }, ...imagesIn(node)];
        const columns = Array.from({ length }, (_, column) => column);
        const [header = [], ...rows] = node.children.map((row) =>
          columns.map((column) => runsOf(row.children[column]?.children ?? [], source)),
        );
        // The root evens out the shares, so that a column of long cells does not squeeze the others to nothing.
        const widths = columns.map((column) =>
          Math.sqrt(
            [header, ...rows].reduce((most, row) => Math.max(most, Math.min(textOf(row[column] ?? []).length, 80)), 6),
          ),
        );
        const rightAligned = columns.filter((column) => node.align?.[column] === 'right');
        return [{ type: 'table', header, rows, widths, rightAligned }, ...imagesIn(node)];
      }
      case 'thematicBreak':
        return [];
      default:
        return asTyped(node);
    }
  });
}

export function parsedBlocks(text: string, headingLevel: HeadingLevel): Block[] {
  return blocksOf(parseMarkdown(text).children, text, headingLevel, 0);
}
