/** Acronyms, identifiers, paths, addresses and versions are not words. */
const NOT_A_WORD = /[\d_/\\@=<>{}$%#]|.\p{Lu}|\p{L}[.:]\p{L}|^\.|[^\p{Script=Latin}\P{L}]/u;

/** Whether a dictionary could know what stands here, judging by what it is joined to. */
export function isWord(text: string, start: number, end: number): boolean {
  const quote = text.slice(start, end);
  const before = /[^\s(“„«"'‘[-]*$/.exec(text.slice(Math.max(0, start - 100), start))?.[0] ?? '';
  const after = /^[^\s-]*/.exec(text.slice(end, end + 100))?.[0] ?? '';
  return quote.length > 2 && !/\s/.test(quote) && !NOT_A_WORD.test(before + quote + after);
}
