import type { Nodes, Parents, Root, RootContent } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';

// Findings quote attack strings, so HTML stays text. Without definitions, `[1]: text` stays text too.
const TEXT_STAYS_TEXT = {
  disable: { null: ['htmlFlow', 'htmlText', 'definition'] },
};

const DEEPEST_MARK = 8;
const BREAK_TAG = /<br ?\/?>/gi;

/** A table's cell has no other way to end a line. One that is escaped, or in code, stays text. */
function breakLines(parent: Parents, source: string, depth = 0): void {
  parent.children = parent.children.flatMap((node): RootContent[] => {
    if ((node.type === 'strong' || node.type === 'emphasis') && depth < DEEPEST_MARK)
      breakLines(node, source, depth + 1);
    if (node.type !== 'text') return [node];
    const typed = [...sourceOf(node, source).matchAll(/(\\*)<br ?\/?>/gi)];
    const tags = [...node.value.matchAll(BREAK_TAG)];
    if (tags.length === 0 || tags.length !== typed.length) return [node];
    const pieces: RootContent[] = [];
    let from = 0;
    for (const [index, tag] of tags.entries()) {
      if ((typed[index]?.[1]?.length ?? 0) % 2 === 1) continue;
      pieces.push({ type: 'text', value: node.value.slice(from, tag.index) }, { type: 'break' });
      from = tag.index + tag[0].length;
    }
    pieces.push({ type: 'text', value: node.value.slice(from) });
    return pieces.filter((piece) => piece.type !== 'text' || piece.value);
  }) as never;
}

export function parseMarkdown(text: string): Root {
  const root = fromMarkdown(text, {
    extensions: [gfm({ singleTilde: false }), TEXT_STAYS_TEXT],
    mdastExtensions: [gfmFromMarkdown()],
  });
  const pending: Nodes[] = /<br/i.test(text) ? [root] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'tableCell') breakLines(node, text);
    else if ('children' in node) for (const child of node.children) pending.push(child);
  }
  return root;
}

export function isSafeLink(url: string): boolean {
  return /^(https?:\/\/|mailto:)/i.test(url);
}

export function uploadUrl(uploadId: string): string {
  return `/api/uploads/${uploadId}/file`;
}

/** The upload that an image address names. Any other address is never fetched. */
export function uploadIdOf(url: string): string | undefined {
  return /^\/api\/uploads\/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\/file$/.exec(url)?.[1];
}

export const libraryImageUrl = (id: string): string => `/api/libraryimages/${id}/file`;

/** An image of a finding template, which only the firm's writers can fetch. */
export const LIBRARY_IMAGE = /\/api\/libraryimages\/([0-9a-f-]{36})\/file/g;

export const isLibraryImage = (url: string): boolean => url.match(LIBRARY_IMAGE)?.[0] === url;

export function imageIdsIn(text: string): string[] {
  if (!text.includes('![')) return [];
  const ids = new Set<string>();
  const pending: Nodes[] = [parseMarkdown(text)];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const id = node.type === 'image' && uploadIdOf(node.url);
    if (id) ids.add(id);
    if ('children' in node) for (const child of node.children) pending.push(child);
  }
  return [...ids];
}

/** What was typed for a link or image that is not followed, so that it can be shown as it is. */
export function sourceOf(node: Nodes, text: string): string {
  return text.slice(node.position?.start.offset, node.position?.end.offset);
}

/** Markdown that reads as exactly this plain text. */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/[\\`*_[\]<&|~]/g, '\\$&')
    .replace(/^[ \t]+/gm, '')
    .replace(/^([#>+=-])/gm, '\\$1')
    .replace(/^(\d+)([.)])/gm, '$1\\$2');
}

/** The same, and each line stays one. */
export const fromPlainText = (text: string): string =>
  escapeMarkdown(text.replace(/\r\n?/g, '\n').trim())
    .replace(/[ \t]+\n/g, '\n')
    .replace(/(?<=[^\n])\n(?=[^\n])/g, '\\\n');
