import { mergeUpdates } from 'yjs';

const LONGEST_MERGED_BYTES = 200_000;

/** Edits that the server has not yet committed. */
export interface Unsent {
  update: Uint8Array;
  byModel: boolean;
  /** The fields among them that do not merge, each with the value that it replaced. */
  values: Record<string, { from?: unknown; to?: unknown }>;
  /** The server may hold it, so nothing more is added to it. */
  wasSent?: boolean;
}

/** Where one tab keeps one document's unsent edits. */
export interface Keeper {
  /** Says whether they would outlast the tab. */
  keep(unsent: Unsent[]): boolean;
  /** What other tabs keep, or have left behind. `release` takes it from them. */
  others(): { unsent: Unsent[]; release(): void };
}

export class Outbox {
  readonly entries: Unsent[] = [];
  isKept = true;

  constructor(private readonly keeper: Keeper) {}

  add(unsent: Unsent): void {
    const last = this.entries.at(-1);
    const isShort = last && last.update.length + unsent.update.length < LONGEST_MERGED_BYTES;
    if (isShort && !last.wasSent && last.byModel === unsent.byModel) {
      last.update = mergeUpdates([last.update, unsent.update]);
      for (const [field, change] of Object.entries(unsent.values))
        last.values[field] = { from: (last.values[field] ?? change).from, to: change.to };
    } else this.entries.push(unsent);
    this.keep();
  }

  remove(...done: Unsent[]): void {
    this.entries.splice(0, Infinity, ...this.entries.filter((each) => !done.includes(each)));
    this.keep();
  }

  /** A tab that is still open sends its own too, which does no harm. */
  adopt(): Unsent[] {
    const { unsent: theirs, release } = this.keeper.others();
    if (theirs.length === 0) return [];
    // Two tabs that are cut off would otherwise hand the same edits to and fro, and hold ever more.
    const held = new Set(this.entries.map(({ update }) => update.join()));
    const unsent = theirs.filter(({ update }) => !held.has(update.join()) && held.add(update.join()));
    this.entries.unshift(...unsent.map((each) => ({ ...each, wasSent: true })));
    this.keep();
    if (this.isKept) release();
    return unsent;
  }

  private keep(): void {
    this.isKept = this.keeper.keep(this.entries);
  }
}
