import type { Link, PhrasingContent } from 'mdast';
import { matchAt, skip } from './source';

// Addresses that are links without being marked as such, by GitHub's rules.

export const linkOf = (url: string, value: string): Link => ({
  type: 'link',
  title: null,
  url,
  children: [{ type: 'text', value }],
});

const urlOf = (typed: string): string => (/^w/i.test(typed) ? `http://${typed}` : typed);

/** Where the last two names of a host begin. Only they may have no underscore. */
const lastNamesOf = (host: string): number => host.lastIndexOf('.', host.lastIndexOf('.') - 1) + 1;

const EMAIL = /(?<![\w+./-])[\w+.-]+@((?:[\w-]|\.(?=[a-z\d]))+)/iy;
const URL_START =
  /(?<![a-z])https?:\/\/(?=[^\s\p{P}\p{S}\p{Cc}]|[\u{10000}-\u{10ffff}])|(?<![^(*_[\]~ \t\r\n])(?=www\.[^])/iuy;
const HOST_LETTERS = /(?:[^\s\p{P}\p{S}]|[-\u{10000}-\u{10ffff}])*/uy;
const PATH_LETTERS = /[^\s!"&'()*,.:;<?\]_~]*/y;
const TRAIL = /(?:[!"')*,.:;?_~]|&[a-z]+;|\](?![([]))*/iy;

/** Reads the addresses of one text as it was typed, from left to right, so that no mark is seen within one. */
export class Addresses {
  // What a failed search has passed would fail again, and is not searched twice.
  private noUrlBefore = 0;
  private noTrailBefore = 0;

  constructor(private readonly text: string) {}

  emailAt(start: number): Link | undefined {
    const [typed, host = ''] = matchAt(EMAIL, this.text, start) ?? [];
    return typed && host.includes('.') && /[a-z]$/i.test(host) ? linkOf(`mailto:${typed}`, typed) : undefined;
  }

  urlAt(start: number): Link | undefined {
    const { text } = this;
    const scheme = start >= this.noUrlBefore && matchAt(URL_START, text, start);
    if (!scheme) return undefined;
    const hostStart = start + scheme[0].length;
    let at = skip(HOST_LETTERS, text, hostStart);
    while ((text[at] === '.' || text[at] === '_') && !this.endsAt(at)) at = skip(HOST_LETTERS, text, at + 1);
    const lastNames = hostStart + lastNamesOf(text.slice(hostStart, at));
    this.noTrailBefore = 0;
    if (text.slice(lastNames, at).includes('_')) {
      this.noUrlBefore = lastNames;
      return undefined;
    }
    for (let depth = 0; ; at += 1) {
      at = skip(PATH_LETTERS, text, at);
      if (text[at] === '(') depth += 1;
      else if ((text[at] !== ')' || depth <= 0) && this.endsAt(at)) break;
      else if (text[at] === ')') depth -= 1;
    }
    const typed = text.slice(start, at);
    return linkOf(urlOf(typed), typed);
  }

  /** Punctuation is no part of an address if nothing else follows it. */
  private endsAt(at: number): boolean {
    if (at < this.noTrailBefore) return false;
    const end = skip(TRAIL, this.text, at);
    if (/^[\s<\]]?$/.test(this.text.charAt(end))) return true;
    this.noTrailBefore = end;
    return false;
  }
}

type Found = { link: Link; start: number; end: number };

function* urlsIn(text: string): Generator<Found> {
  const urls = /(?<=^|[\s\p{P}\p{S}])(?<![\u{10000}-\u{10ffff}])(?:https?:\/\/|(?=www\.))([\w-]*\.[\w.-]*)/giu;
  for (let match = urls.exec(text); match; match = urls.exec(text)) {
    const { index: start, 1: host = '' } = match;
    const names = host.slice(lastNamesOf(host));
    if (/^[_.-]/.test(host) || names.split('.').some((name) => name && (name.includes('_') || !/[^-]/.test(name)))) {
      urls.lastIndex = Math.max(start + 1, urls.lastIndex - names.length);
      continue;
    }
    const wordEnd = (urls.lastIndex = skip(/[^ \t\r\n]*/y, text, urls.lastIndex));
    let end = wordEnd;
    while (`!"&'),.:;<>?]}`.includes(text.charAt(end - 1))) end -= 1;
    const body = text.slice(start, end);
    let unclosed = body.split('(').length - body.split(')').length;
    for (let at = end; at < wordEnd && unclosed > 0; at += 1)
      if (text[at] === ')') [end, unclosed] = [at + 1, unclosed - 1];
    const typed = text.slice(start, end);
    yield { link: linkOf(urlOf(typed), typed), start, end };
  }
}

function* emailsIn(text: string): Generator<Found> {
  const emails = /(?:(?<![\w+.@-])(mailto:)|(?<![\w+.-]))[\w+.-]+@[\w-]+(?:\.[\w-]+)+/g;
  for (let match = emails.exec(text); match; match = emails.exec(text)) {
    const { 0: typed, 1: scheme, index: start } = match;
    if (/[\d_-]/.test(typed.slice(-1))) emails.lastIndex = start + typed.indexOf('@');
    else yield { link: linkOf(scheme ? typed : `mailto:${typed}`, typed), start, end: emails.lastIndex };
  }
}

function split(node: PhrasingContent, hint: RegExp, find: (text: string) => Iterable<Found>): PhrasingContent[] {
  if (node.type !== 'text' || !hint.test(node.value)) return [node];
  const nodes: PhrasingContent[] = [];
  let from = 0;
  for (const { link, start, end } of find(node.value)) {
    if (start > from) nodes.push({ type: 'text', value: node.value.slice(from, start) });
    nodes.push(link);
    from = end;
  }
  if (from === 0) return [node];
  if (from < node.value.length) nodes.push({ type: 'text', value: node.value.slice(from) });
  return nodes;
}

/** Finds the addresses that are left in finished text: those with escapes, in quotes or after an open bracket. */
export function withAddresses(nodes: PhrasingContent[]): PhrasingContent[] {
  return nodes.flatMap((node) => {
    if (node.type !== 'link' && 'children' in node) node.children = withAddresses(node.children);
    return split(node, /:\/\/|www\./i, urlsIn).flatMap((part) => split(part, /@/, emailsIn));
  });
}
