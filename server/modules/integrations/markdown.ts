import type { Nodes, Root } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown } from 'mdast-util-to-markdown';

// What GitHub turns into a mention, or into a backlink on another issue or commit. It leaves code alone.
const LIVE_AT_GITHUB = /@|#\d|\bgh-\d|\/(issues|pull|discussions|commit)\//i;
// GitLab has more references, and runs a line such as /close as a command.
const LIVE_AT_GITLAB = /@|[#!$%&]\d|(^|\s)[/~%]|\/-\/|\/(issues|merge_requests|commit)\//;

function quiet(node: Nodes, live: RegExp): Nodes[] {
  if (node.type === 'inlineCode') return [{ ...node, value: node.value.replaceAll('\n', ' ') }];
  // GitLab may take a fence within the code for its end.
  if (node.type === 'code' && live === LIVE_AT_GITLAB && /```|~~~/.test(node.value))
    return [{ ...node, value: node.value.replace(/^\//gm, '\u200b/') }];
  if (node.type === 'text') {
    if (!live.test(node.value)) return [node];
    return node.value
      .split(/(\s+)/)
      .flatMap((value) => (value ? { type: live.test(value) ? 'inlineCode' : 'text', value } : []));
  }
  if (!('children' in node)) return [node];
  const children: Nodes[] = [];
  for (const child of node.children.flatMap((each) => quiet(each, live))) {
    const last = children.at(-1);
    // Two code spans that touch would be read as something else.
    if (last?.type === child.type && (child.type === 'inlineCode' || child.type === 'text'))
      children[children.length - 1] = { type: child.type, value: (last as typeof child).value + child.value };
    else children.push(child);
  }
  if (node.type !== 'link' || !live.test(node.url)) return [{ ...node, children } as Nodes];
  const isBare = children.length === 1 && children[0]?.type === 'inlineCode' && node.url.endsWith(children[0].value);
  return isBare ? children : [...children, { type: 'text', value: ' ' }, { type: 'inlineCode', value: node.url }];
}

const written = (tree: Root, live: RegExp): string =>
  toMarkdown(quiet(tree, live)[0] as Root, { extensions: [gfmToMarkdown()], bullet: '-', resourceLink: true });

export const toGithubMarkdown = (tree: Root): string => written(tree, LIVE_AT_GITHUB);
export const toGitlabMarkdown = (tree: Root): string => written(tree, LIVE_AT_GITLAB);

/** A title has no code spans, so an invisible space breaks up what would be live. */
export const quietTitle = (title: string): string => title.replace(/@|[#!](?=\d)|\bgh-(?=\d)/gi, '$&\u200b');
