import type { Nodes, Text } from 'mdast';
import { parseMarkdown } from './markdown-parser';

export { parseMarkdown };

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
  const pending: Nodes[] = [parseMarkdown(text, '![')];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const id = node.type === 'image' && uploadIdOf(node.url);
    if (id) ids.add(id);
    if ('children' in node) for (const child of node.children) pending.push(child);
  }
  return [...ids];
}

/** What was typed for a link or image that is not followed, so that it can be shown as it is. */
export function sourceOf(node: Nodes, text: string): string {
  if (node.position) return text.slice(node.position.start.offset, node.position.end.offset);
  // A bare address has no place of its own, nor has the text that it splits.
  return 'children' in node ? node.children.map((child) => sourceOf(child, text)).join('') : (node as Text).value;
}

/** A bare address would take a backslash for one of its own. With its start escaped it is still a link, of the right text. */
const guardAddresses = (markdown: string): string =>
  markdown.replace(/\S+/g, (word) =>
    word.includes('\\') ? word.replace(/(?<=https?):(?=\/\/)|(?<=www)\./gi, '\\$&') : word,
  );

/** Markdown that reads as exactly this plain text. */
export function escapeMarkdown(text: string): string {
  return guardAddresses(
    text
      .replace(/[\\`*_[\]<&|~]/g, '\\$&')
      .replace(/^[ \t]+/gm, '')
      .replace(/^([#>+=-]|:(?=-))/gm, '\\$1')
      .replace(/^(\d+)([.)])/gm, '$1\\$2'),
  );
}

/** The same, and each line stays one. */
export const fromPlainText = (text: string): string =>
  guardAddresses(
    escapeMarkdown(text.replace(/\r\n?/g, '\n').trim())
      .replace(/(?<![ \t])[ \t]+\n/g, '\n')
      .replace(/(?<=[^\n])\n(?=[^\n])/g, '\\\n'),
  );
