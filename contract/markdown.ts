import type { Nodes, Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';

// Findings quote attack strings, so HTML stays text. Without definitions, `[1]: text` stays text too.
const TEXT_STAYS_TEXT = {
  disable: { null: ['htmlFlow', 'htmlText', 'definition', 'gfmFootnoteDefinition', 'gfmFootnoteCall'] },
};

export function parseMarkdown(text: string): Root {
  return fromMarkdown(text, {
    extensions: [gfm({ singleTilde: false }), TEXT_STAYS_TEXT],
    mdastExtensions: [gfmFromMarkdown()],
  });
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

export function codeBlock(text: string, language = ''): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
