import type { AiSettings } from '@contract/schemas/ai';
import { MASK } from './masking/masks';

const BYTES_PER_TOKEN = 3;
const LONGEST_ANSWER_TOKENS = 8192;
/** Where a text is best cut, in order: after a paragraph, a line, a sentence, a word. */
const SEAMS = [/(?<=\n\n)(?=[^\n])/, /(?<=\n)/, /(?<=[.!?] )/, /(?<= )/];
const ATOMS = new RegExp(`${MASK.source}|[^]`, 'gu');

/** Errs on the high side for prose, since no tokenizer fits every model. */
export const tokensIn = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);

export const answerTokens = ({ contextTokens }: AiSettings): number =>
  Math.min(LONGEST_ANSWER_TOKENS, Math.floor(contextTokens / 3));

/** Joins neighbors while they fit. One that is too long by itself stays so. */
export function pack(pieces: string[], tokens: number): string[] {
  const parts: string[] = [];
  let free = -1;
  for (const piece of pieces) {
    const bytes = Buffer.byteLength(piece);
    if (bytes <= free) parts[parts.length - 1] += piece;
    else {
      parts.push(piece);
      free = tokens * BYTES_PER_TOKEN;
    }
    free -= bytes;
  }
  return parts;
}

/** Parts of at most this many tokens, which joined give the text again. No mask is cut in two. */
export function cut(text: string, tokens: number, depth = 0): string[] {
  if (tokensIn(text) <= tokens) return [text];
  const seam = SEAMS[depth];
  const pieces = seam ? text.split(seam).flatMap((piece) => cut(piece, tokens, depth + 1)) : (text.match(ATOMS) ?? []);
  return pack(pieces, tokens);
}
