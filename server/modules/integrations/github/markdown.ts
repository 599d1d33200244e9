import type { Nodes, Root } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown } from 'mdast-util-to-markdown';

// What GitHub turns into a mention, or into a backlink on another issue or commit. It leaves code alone.
const LIVE = /@|#\d|\bgh-\d|\/(issues|pull|discussions|commit)\//i;

function quiet(node: Nodes): Nodes[] {
  if (node.type === 'text') {
    if (!LIVE.test(node.value)) return [node];
    return node.value
      .split(/(\s+)/)
      .flatMap((value) => (value ? { type: LIVE.test(value) ? 'inlineCode' : 'text', value } : []));
  }
  if (!('children' in node)) return [node];
  const children: Nodes[] = [];
  for (const child of node.children.flatMap(quiet)) {
    const last = children.at(-1);
    // Two code spans that touch would be read as something else.
    if (last?.type === child.type && (child.type === 'inlineCode' || child.type === 'text'))
      children[children.length - 1] = { type: child.type, value: (last as typeof child).value + child.value };
    else children.push(child);
  }
  if (node.type !== 'link' || !LIVE.test(node.url)) return [{ ...node, children } as Nodes];
  const isBare = children.length === 1 && children[0]?.type === 'inlineCode' && node.url.endsWith(children[0].value);
  return isBare ? children : [...children, { type: 'text', value: ' ' }, { type: 'inlineCode', value: node.url }];
}

export function toGithubMarkdown(tree: Root): string {
  return toMarkdown(quiet(tree)[0] as Root, { extensions: [gfmToMarkdown()], bullet: '-', resourceLink: true });
}

/** A title has no code spans, so an invisible space breaks up what would be live. */
export const quietTitle = (title: string): string => title.replace(/@|#(?=\d)|\bgh-(?=\d)/gi, '$&\u200b');
