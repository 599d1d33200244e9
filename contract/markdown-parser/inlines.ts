import type { Link, PhrasingContent, Text } from 'mdast';
import { decodeString } from 'micromark-util-decode-string';
import { Addresses, linkOf, withAddresses } from './addresses';
import { Targets } from './links';
import { NestedTooDeep, nodesOf, pairMarks, runOf, type Piece } from './marks';
import { beforeSpaces, FOOTNOTE, footnoteIdOf, isSpace, matchAt, skip, type Content } from './source';

export interface Surroundings {
  footnotes: Set<string>;
  isCell: boolean;
}

const SIGN = /[\\`*_~[\]<&\r\n]|!\[|https?:\/\/|www\./gi;
const SIGN_OR_EMAIL = new RegExp(`${SIGN.source}|(?<![\\w+./-])[\\w+.-]+@`, 'gi');
const RUN = /\*+|_+|~+|`+/y;
const LINE_END = /\r\n?|\n/y;
const SPACES = /[ \t]*/y;
const ENTITY = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[\da-z]{1,31});/iy;
const BREAK_TAG = /<br ?\/?>/iy;
const ENCLOSED_URL = /<([a-z][a-z\d+.-]{1,31}:[!-;=?-~\x80-\uffff]*)>/iy;
const ENCLOSED_EMAIL = /<([#-'*+\--9=?A-Z^-~]+@(?:[A-Za-z\d][A-Za-z\d-]{0,62}(?<!-)(?:\.(?!>)|(?=>)))+)>/y;

/** Reads a block's words in one pass. */
class Inlines {
  private readonly text: string;
  private readonly pieces: Piece[] = [];
  private readonly brackets: { index: number; start: number; isImage: boolean }[] = [];
  private readonly targets: Targets;
  private readonly addresses: Addresses;
  /** Links do not nest, so the brackets that were open around one can no longer begin another. */
  private spentBrackets = 0;
  /** Where the text begins that is in no piece yet. */
  private from = 0;
  private strikesFirst?: boolean;
  private lastBackticks?: Map<number, number>;

  constructor(
    private readonly content: Content,
    private readonly around: Surroundings,
    private readonly readsMarks: boolean,
  ) {
    this.text = content.text;
    this.targets = new Targets(this.text);
    this.addresses = new Addresses(this.text);
  }

  read(): PhrasingContent[] {
    const { text, content } = this;
    const hasEmail = text.includes('@');
    const signs = hasEmail ? SIGN_OR_EMAIL : SIGN;
    for (let match = matchAt(signs, text, 0); match;) {
      const end = this.readAddress(match.index, hasEmail) ?? this.readSign(match.index);
      match = matchAt(signs, text, end ?? match.index + 1);
    }
    this.flush(beforeSpaces(text, this.from, text.length));
    const nodes = nodesOf(pairMarks(this.pieces, content, this.strikesFirst), content);
    return /[@&]|:\\?\/|www/i.test(text) ? withAddresses(nodes) : nodes;
  }

  private flush(end: number): void {
    if (end > this.from) this.pieces.push({ start: this.from, end, holds: this.text.slice(this.from, end), depth: 0 });
  }

  /** Returns where reading goes on. */
  private add(start: number, end: number, holds: Piece['holds']): number {
    this.flush(start);
    if (typeof holds === 'object' && holds.type !== 'run') holds.position = this.content.positionOf(start, end);
    this.pieces.push({ start, end, holds, depth: 0 });
    return (this.from = end);
  }

  private readAddress(at: number, hasEmail: boolean): number | undefined {
    if (this.brackets.length > 0) return undefined;
    let link: Link | undefined = hasEmail ? this.addresses.emailAt(at) : undefined;
    if ('hHwW'.includes(this.text.charAt(at))) link ??= this.addresses.urlAt(at);
    return link && this.add(at, at + (link.children[0] as Text).value.length, link);
  }

  private readSign(at: number): number | undefined {
    const { text } = this;
    switch (text[at]) {
      case '\\':
        if (/[\r\n]/.test(text.charAt(at + 1))) return this.readLineEnd(at, at + 1, true);
        return /[!-/:-@[-`{-~]/.test(text.charAt(at + 1)) ? this.add(at, at + 2, text.charAt(at + 1)) : undefined;
      case '\r':
      case '\n': {
        const start = beforeSpaces(text, this.from, at);
        return this.readLineEnd(start, at, at - start >= 2 && !text.slice(start, at).includes('\t'));
      }
      case '&': {
        const [typed] = matchAt(ENTITY, text, at) ?? [];
        const value = typed && decodeString(typed);
        return typed && value && value !== typed ? this.add(at, at + typed.length, value) : undefined;
      }
      case '`':
        return this.readCode(at);
      case '*':
      case '_':
      case '~': {
        const end = skip(RUN, text, at);
        if (!this.readsMarks || (text[at] === '~' && end - at !== 2)) return end;
        this.strikesFirst ??= text[at] === '~';
        return this.add(at, end, runOf(text, at, end));
      }
      case '<':
        return this.readAngle(at);
      case '!':
      case '[':
        return this.openBracket(at);
      case ']':
        return this.closeBracket(at);
      default:
        return undefined;
    }
  }

  private readLineEnd(start: number, at: number, isBreak: boolean): number {
    const end = skip(LINE_END, this.text, at);
    const next = skip(SPACES, this.text, end);
    if (!isBreak && start === at && next === end) return end;
    this.add(start, end, isBreak ? { type: 'break' } : this.text.slice(at, end));
    return (this.from = next);
  }

  private readCode(at: number): number {
    const { text } = this;
    const start = skip(RUN, text, at);
    const size = start - at;
    this.lastBackticks ??= new Map(Array.from(text.matchAll(/`+/g), (run) => [run[0].length, run.index]));
    if ((this.lastBackticks.get(size) ?? -1) < start) return start;
    let end = text.indexOf('`', start);
    while (skip(RUN, text, end) - end !== size) end = text.indexOf('`', RUN.lastIndex);
    let value = text.slice(start, end);
    if (/^[ \r\n]/.test(value) && /[ \r\n]/.test(value.slice(-1)) && /[^ \r\n]/.test(value))
      value = value.slice(value.startsWith('\r\n') ? 2 : 1, value.endsWith('\r\n') ? -2 : -1);
    if (this.around.isCell) value = value.replace(/\\[\\|]/g, (escape) => (escape === '\\|' ? '|' : escape));
    return this.add(at, end + size, { type: 'inlineCode', value });
  }

  /** HTML stays text, since findings quote it. Only a table's cell, which has no other way to end a line, has `<br>`. */
  private readAngle(at: number): number | undefined {
    const { text } = this;
    if (this.around.isCell && matchAt(BREAK_TAG, text, at)) return this.add(at, BREAK_TAG.lastIndex, { type: 'break' });
    const url = matchAt(ENCLOSED_URL, text, at)?.[1];
    const typed = url ?? matchAt(ENCLOSED_EMAIL, text, at)?.[1];
    return typed ? this.add(at, at + typed.length + 2, linkOf(url ?? `mailto:${typed}`, typed)) : undefined;
  }

  private openBracket(start: number): number | undefined {
    const { text, around } = this;
    const isImage = text[start] === '!';
    const label = around.footnotes.size > 0 && matchAt(FOOTNOTE, text, start + Number(isImage))?.[1];
    if (label && around.footnotes.has(footnoteIdOf(label))) {
      const names = { identifier: footnoteIdOf(label), label: decodeString(label) };
      if (!isImage) return this.add(start, FOOTNOTE.lastIndex, { type: 'footnoteReference', ...names });
      if (text[FOOTNOTE.lastIndex] !== '(') return undefined;
    }
    const end = this.add(start, start + (isImage ? 2 : 1), isImage ? '![' : '[');
    this.brackets.push({ index: this.pieces.length - 1, start, isImage });
    return end;
  }

  private closeBracket(at: number): number | undefined {
    const { brackets, content } = this;
    const bracket = brackets.pop();
    const isSpent = !bracket?.isImage && brackets.length < this.spentBrackets;
    this.spentBrackets = Math.min(this.spentBrackets, brackets.length);
    const target = bracket && !isSpent && this.targets.at(at + 1);
    if (!target) return undefined;
    this.flush(at);
    const children = nodesOf(pairMarks(this.pieces.splice(bracket.index).slice(1), content), content);
    const { url, title, end } = target;
    this.from = bracket.start;
    if (bracket.isImage) return this.add(bracket.start, end, { type: 'image', title, url, alt: this.altOf(children) });
    this.spentBrackets = brackets.length;
    return this.add(bracket.start, end, { type: 'link', title, url, children });
  }

  private altOf(nodes: PhrasingContent[]): string {
    return nodes.reduce((alt, node) => {
      if (node.type === 'break') return this.around.isCell ? `${alt}<br>` : alt;
      if ('children' in node) return alt + this.altOf(node.children);
      return alt + ('value' in node ? node.value : 'alt' in node ? node.alt : '');
    }, '');
  }
}

/** Marks that nest too deep are a payload, so the whole block's stay as they were typed. */
export function readInlines(content: Content, around: Surroundings): PhrasingContent[] {
  const { text } = content;
  if (text && !isSpace(text.at(-1)) && !matchAt(SIGN, text, 0) && !text.includes('@'))
    return [{ type: 'text', value: text, position: content.positionOf(0, text.length) }];
  try {
    return new Inlines(content, around, true).read();
  } catch (error) {
    if (error instanceof NestedTooDeep) return new Inlines(content, around, false).read();
    throw error;
  }
}
