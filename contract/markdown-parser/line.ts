import { isSpace } from './source';

export const TAB = 4;

/** A place in a line. Indents count in columns, so it may lie in the middle of a tab. */
export class Line {
  /** The next sign that is no space. */
  first = -1;
  private firstColumn = 0;
  private column = 0;
  private isInTab = false;

  constructor(
    readonly source: string,
    public at: number,
    readonly end: number,
    readonly next: number,
  ) {
    this.findFirst();
  }

  get indent(): number {
    return this.firstColumn - this.column;
  }

  get isBlank(): boolean {
    return this.first === this.end;
  }

  /** The line from its next sign on. */
  get words(): string {
    return this.source.slice(this.first, this.end);
  }

  /** The line from here on, with its end. What is left of a tab becomes spaces. */
  get rest(): string {
    if (!this.isInTab) return this.source.slice(this.at, this.next);
    return ' '.repeat(TAB - (this.column % TAB)) + this.source.slice(this.at + 1, this.next);
  }

  copy(): Line {
    return Object.assign(new Line(this.source, this.end, this.end, this.next), this);
  }

  /** Passes at most so many columns of the indent. */
  skipIndent(columns: number): void {
    const goal = Math.min(this.column + columns, this.firstColumn);
    while (this.column < goal) {
      this.column += 1;
      this.isInTab = this.source[this.at] === '\t' && this.column % TAB !== 0;
      if (!this.isInTab) this.at += 1;
    }
  }

  /** Passes the indent, and so many signs after it. */
  skipSigns(count: number): void {
    this.at = this.first + count;
    this.column = this.firstColumn + count;
    this.isInTab = false;
    this.findFirst();
  }

  private findFirst(): void {
    this.firstColumn = this.column;
    for (this.first = this.at; isSpace(this.source[this.first]) && this.first < this.end; this.first += 1)
      this.firstColumn += this.source[this.first] === '\t' ? TAB - (this.firstColumn % TAB) : 1;
  }
}
