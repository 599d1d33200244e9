import type { Found, Kind } from './masks';

const START_LENGTH = 2;
const LONGEST = 256;
/** A shorter term counts only as a word of its own. */
const SHORTEST_WITHIN_WORDS = 8;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** Lower case, with every character in its place. */
const fold = (text: string): string =>
  text.replace(/\p{Lu}/gu, (letter) => (letter.toLowerCase().length === letter.length ? letter.toLowerCase() : letter));

/** Finds any of many known values in one pass, whatever their case. */
export class Terms {
  private readonly kinds = new Map<string, Kind>();
  private readonly lengthsByStart = new Map<string, Set<number>>();

  add(value: string, kind: Kind): void {
    const term = fold(value.trim());
    if (term.length < START_LENGTH || term.length > LONGEST || this.kinds.has(term)) return;
    const start = term.slice(0, START_LENGTH);
    this.kinds.set(term, kind);
    this.lengthsByStart.set(start, (this.lengthsByStart.get(start) ?? new Set<number>()).add(term.length));
  }

  find(text: string): Found[] {
    const folded = fold(text);
    const found: Found[] = [];
    for (let start = 0; start < folded.length; start += 1) {
      for (const length of this.lengthsByStart.get(folded.slice(start, start + START_LENGTH)) ?? []) {
        const end = start + length;
        const kind = end <= folded.length && this.kinds.get(folded.slice(start, end));
        if (!kind) continue;
        const isWord = !WORD_CHARACTER.test(folded.charAt(start - 1) + folded.charAt(end));
        if (isWord || length >= SHORTEST_WITHIN_WORDS) found.push({ kind, start, end });
      }
    }
    return found;
  }
}
