import { t } from '@contract/i18n';
import { loneTextOf, PAGE_BREAK, targetInWords, targetOf } from '@contract/markdown-conventions';
import type { Nodes, Paragraph, PhrasingContent, Root, RootContent } from 'mdast';
import { isSafeLink, parseMarkdown, sourceOf } from '@contract/markdown';
import { nodesOf } from '@contract/prose';
import { showControls } from '@contract/text';
import { shorten } from './calls';
import type { Prose } from './kind';

const DEEPEST = 12;
// Writing Markdown takes more than linear time in a paragraph's marks.
const MOST_PIECES = 500;
const HOLDS_BLOCKS = ['blockquote', 'listItem'];

export const words = (value: string): PhrasingContent => ({ type: 'text', value: showControls(value) });
export const paragraph = (...children: PhrasingContent[]): Paragraph => ({ type: 'paragraph', children });
export const linkTo = (url: string, label: string): PhrasingContent => ({
  type: 'link',
  url,
  children: [words(label)],
});

/** Leaves only what can be shown outside the portal: no image, no unsafe link and no endless nesting. */
function portable(node: Nodes, source: string, depth: number): Nodes {
  if (node.type === 'image')
    return words(node.alt ? t('[Image in the portal: {alt}]', { alt: node.alt }) : t('[Image in the portal]'));
  const target = targetOf(node);
  if (target) return words(targetInWords(target));
  if (node.type === 'footnoteReference') return words(`[${node.label}]`);
  if (node.type === 'footnoteDefinition') return paragraph(words(sourceOf(node, source).replace('[^', '[')));
  if (loneTextOf(node) === PAGE_BREAK) return { type: 'thematicBreak' };
  if (node.type === 'code') return { ...node, meta: null };
  if (node.type === 'link' && !isSafeLink(node.url)) return words(sourceOf(node, source));
  if (!('children' in node)) return node;
  if (['paragraph', 'heading', 'tableCell'].includes(node.type) && [...nodesOf(node)].length > MOST_PIECES)
    return { ...node, children: [words(sourceOf(node, source))] } as Nodes;
  const isBlock = HOLDS_BLOCKS.includes(node.type);
  if (depth > DEEPEST && isBlock) return { ...node, children: [paragraph(words(sourceOf(node, source)))] } as Nodes;
  if (depth > 2 * DEEPEST) return words(sourceOf(node, source));
  const children = node.children.map((child) => portable(child, source, depth + 1));
  return { ...node, children, ...(node.type === 'heading' && { depth: Math.min(6, node.depth + 2) }) } as Nodes;
}

export interface Passage {
  heading?: string;
  markdown: string;
}

/** Too long a text loses the end of its longest passages, so that long evidence does not crowd out the remedy. */
export function proseOf(marker: string, url: string, opening: RootContent[], passages: Passage[]): Prose {
  function blocksOf({ heading, markdown }: Passage, longest: number): RootContent[] {
    if (!markdown.trim()) return [];
    const source = showControls(shorten(markdown, longest));
    return [
      ...(heading ? [{ type: 'heading' as const, depth: 2 as const, children: [words(heading)] }] : []),
      ...(portable(parseMarkdown(source), source, 0) as Root).children,
      ...(markdown.length > longest ? [paragraph(linkTo(url, t('This was cut. Read the rest in the portal.')))] : []),
    ];
  }
  return {
    marker,
    fit(limit, render) {
      let longest = Math.min(limit, Math.max(1, ...passages.map(({ markdown }) => markdown.length)));
      for (;;) {
        const blocks = passages.flatMap((passage) => blocksOf(passage, longest));
        const rendered = render({ type: 'root', children: [...opening, ...blocks] });
        const { length } = typeof rendered === 'string' ? rendered : JSON.stringify(rendered);
        if (length <= limit || longest === 1) return rendered;
        longest = Math.max(1, Math.floor((longest * 0.9 * limit) / length));
      }
    },
  };
}
