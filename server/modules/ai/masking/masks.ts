import type { Span } from '@contract/passages';

/** Where two overlap, the earlier kind names the mask. `TEXT` is what would be mistaken for a mask or a prompt's tag. */
const KINDS = ['SECRET', 'EMAIL', 'HOST', 'NAME', 'TEXT'] as const;
export type Kind = (typeof KINDS)[number];
export type Found = Span & { kind: Kind };

export const MASK = new RegExp(`\\[\\[(?:${KINDS.join('|')})_\\d{1,7}\\]\\]`, 'g');
/** Also finds a mask that a model has damaged. */
export const MASK_REMAINS = new RegExp(`\\b(?:${KINDS.join('|')})_\\d+\\b`, 'g');
const OPEN_END = /\[(?:\[[A-Z]{0,6}(?:_\d{0,7}\]?)?)?$/;

function merged(found: Found[]): Found[] {
  const spans: Found[] = [];
  for (const span of found.toSorted((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    if (!last || span.start >= last.end) spans.push({ ...span });
    else {
      last.end = Math.max(last.end, span.end);
      if (KINDS.indexOf(span.kind) < KINDS.indexOf(last.kind)) last.kind = span.kind;
    }
  }
  return spans;
}

/** The masks of one task. A value gets the same mask in every text. */
export class Masks {
  readonly values = new Map<string, string>();
  private readonly masks = new Map<string, string>();
  private readonly counts = new Map<Kind, number>();

  constructor(private readonly find: (text: string) => Found[]) {}

  mask = (text: string): string => {
    let [masked, at] = ['', 0];
    for (const { start, end, kind } of merged(this.find(text))) {
      masked += text.slice(at, start) + this.maskFor(text.slice(start, end), kind);
      at = end;
    }
    return masked + text.slice(at);
  };

  restore = (text: string): string => text.replace(MASK, (mask) => this.values.get(mask) ?? mask);

  /** Restores a stream, holding back what may be the start of a mask until the rest has come. */
  restorer(): { push(chunk: string): string; end(): string } {
    let held = '';
    return {
      push: (chunk) => {
        const text = held + chunk;
        held = OPEN_END.exec(text)?.[0] ?? '';
        return this.restore(text.slice(0, text.length - held.length));
      },
      end: () => held,
    };
  }

  private maskFor(value: string, kind: Kind): string {
    const known = this.masks.get(value);
    if (known) return known;
    const number = (this.counts.get(kind) ?? 0) + 1;
    const mask = `[[${kind}_${number}]]`;
    this.counts.set(kind, number);
    this.masks.set(value, mask);
    this.values.set(mask, value);
    return mask;
  }
}
