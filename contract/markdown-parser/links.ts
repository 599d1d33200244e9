import { decodeString } from 'micromark-util-decode-string';
import { matchAt, skip } from './source';

const SPACES = /[ \t\r\n]*/y;
const ENCLOSED = /<((?:\\[<>\\]|\\(?![<>\\])|[^<>\\\r\n])*)>/y;
const MOST_PARENTHESES = 32;

function endOfBareUrl(text: string, start: number): number | undefined {
  let depth = 0;
  for (let at = start; at < text.length; at += 1) {
    const sign = text.charAt(at);
    if (sign <= ' ' || sign === '\x7f') return depth === 0 ? at : undefined;
    if (sign === '\\' && '()\\'.includes(text.charAt(at + 1))) at += 1;
    else if (sign === '(' && ++depth > MOST_PARENTHESES) return undefined;
    else if (sign === ')' && depth-- === 0) return at;
  }
  return undefined;
}

/** Reads the `(url "title")` after the labels of one text, from left to right. */
export class Targets {
  // Titles in parentheses can all end at one place, which is then looked at once.
  private noTitleBefore = 0;

  constructor(private readonly text: string) {}

  at(opening: number): { url: string; title: string | null; end: number } | undefined {
    const { text } = this;
    if (text[opening] !== '(') return undefined;
    const start = skip(SPACES, text, opening + 1);
    const isEnclosed = text[start] === '<';
    const urlEnd = isEnclosed ? matchAt(ENCLOSED, text, start) && ENCLOSED.lastIndex : endOfBareUrl(text, start);
    if (!urlEnd) return undefined;

    let end = skip(SPACES, text, urlEnd);
    let title = '';
    const quote = text.charAt(end);
    if (end > urlEnd && (quote === '"' || quote === "'" || (quote === '(' && end >= this.noTitleBefore))) {
      const closing = quote === '(' ? ')' : quote;
      let at = end + 1;
      while (at < text.length && text[at] !== closing) at += text[at] === '\\' ? 2 : 1;
      if (quote === '(') this.noTitleBefore = at;
      title = text.slice(end + 1, at);
      end = skip(SPACES, text, at + 1);
    }
    if (text[end] !== ')') return undefined;
    return {
      url: decodeString(isEnclosed ? text.slice(start + 1, urlEnd - 1) : text.slice(start, urlEnd)),
      title: title ? decodeString(title.replace(/(?<=[\r\n])[ \t]+/g, '')) : null,
      end: end + 1,
    };
  }
}
