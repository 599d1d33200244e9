const MARKER = /^\s*(?:[-*]|\d+\.) /;
const linesOf = (text: string): string[] => text.trim().split(/\r?\n/);

/** Translations by their source. It also knows them where they stand within a longer text, and line by line. */
export class Phrasebook {
  private readonly wholes = new Map<string, string>();
  private readonly lines = new Map<string, string>();
  /** Sources of several lines, by their first. */
  private readonly passages = new Map<string, string[][]>();

  constructor(pairs: Iterable<readonly [source: string, translation: string]>) {
    for (const [source, translation] of pairs) {
      const [from, to] = [linesOf(source), linesOf(translation)];
      const [first = ''] = from;
      this.wholes.set(from.join('\n'), translation);
      if (!translation) continue;
      if (from.length > 1) this.passages.set(first, [...(this.passages.get(first) ?? []), from]);
      if (from.length !== to.length || source.includes('```')) continue;
      for (const [index, line] of from.entries())
        this.lines.set(line.replace(MARKER, ''), (to[index] ?? '').replace(MARKER, ''));
    }
  }

  /** Of exactly this text. Empty if it was taken away. */
  whole(source: string): string | undefined {
    return this.wholes.get(linesOf(source).join('\n'));
  }

  /** The translation of what begins at a line, and how many lines it stands for. */
  at(lines: string[], start: number): [translation: string, lines: number] | undefined {
    const line = lines[start] ?? '';
    const [passage] = (this.passages.get(line) ?? [])
      .filter((source) => source.every((each, index) => each === lines[start + index]))
      .sort((a, b) => b.length - a.length);
    if (passage) return [this.wholes.get(passage.join('\n')) ?? '', passage.length];
    const translation = this.lines.get(line.replace(MARKER, ''));
    return translation ? [(MARKER.exec(line)?.[0] ?? '') + translation, 1] : undefined;
  }
}

/** As far as the books know the text, of which the first counts most. The rest stays as it is. */
export function translated(books: Phrasebook[], text: string): string {
  const whole = books.map((book) => book.whole(text)).find((found) => found !== undefined);
  if (whole !== undefined) return whole || text;
  const lines = text.split('\n');
  const result: string[] = [];
  for (let start = 0; start < lines.length;) {
    const [found] = books.flatMap((book) => [book.at(lines, start)].filter((each) => each !== undefined));
    result.push(found?.[0] ?? lines[start] ?? '');
    start += found?.[1] ?? 1;
  }
  return result.join('\n');
}
