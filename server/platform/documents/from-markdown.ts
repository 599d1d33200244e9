import type { Nodes, PhrasingContent, RootContent } from 'mdast';
import { isSafeLink, parseMarkdown, sourceOf, uploadIdOf } from '@contract/markdown';
import type { Block, Run } from './layout';

// Deeper nesting has no room on a page, and would overflow the typesetter's stack.
const DEEPEST = 8;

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
    const image = node.type === 'image' && uploadIdOf(node.url);
    const last = blocks.at(-1);
    if (image) blocks.push({ type: 'image', image, caption: node.alt ?? '' });
    else if (last?.type === 'paragraph') last.runs.push(...runsOf([node], source));
    else blocks.push({ type: 'paragraph', runs: runsOf([node], source) });
  }
  return blocks.filter((block) => block.type !== 'paragraph' || block.runs.some(({ text }) => text.trim()));
}

function blocksOf(nodes: RootContent[], source: string, depth: number): Block[] {
  const asTyped = (node: Nodes): Block[] => [{ type: 'paragraph', runs: [{ text: sourceOf(node, source) }] }];
  return nodes.flatMap((node): Block[] => {
    if (depth > DEEPEST) return asTyped(node);
    switch (node.type) {
      case 'paragraph':
        return paragraphBlocks(node.children, source);
      case 'heading':
        return [
          {
            type: 'heading',
            level: 4,
            text: runsOf(node.children, source)
              .map(({ text }) => text)
              .join(''),
          },
        ];
      case 'code':
        return [{ type: 'code', text: node.value }];
      case 'blockquote':
        return [{ type: 'quote', blocks: blocksOf(node.children, source, depth + 1) }];
      case 'list':
        return [
          {
            type: 'list',
            start: node.ordered ? (node.start ?? 1) : null,
            items: node.children.map((item) => blocksOf(item.children, source, depth + 1)),
          },
        ];
      case 'table': {
        const columns = Array.from(
          { length: Math.max(...node.children.map((row) => row.children.length)) },
          (_, column) => column,
        );
        const [header = [], ...rows] = node.children.map((row) =>
          columns.map((column) => runsOf(row.children[column]?.children ?? [], source)),
        );
        return [{ type: 'table', header, rows, widths: columns.map(() => 1) }];
      }
      case 'thematicBreak':
        return [];
      default:
        return asTyped(node);
    }
  });
}

export function expandMarkdown(blocks: Block[]): Block[] {
  return blocks.flatMap((block) =>
    block.type === 'markdown' ? blocksOf(parseMarkdown(block.text).children, block.text, 0) : block,
  );
}
