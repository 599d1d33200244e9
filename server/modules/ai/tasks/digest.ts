import type { AiResult } from '@contract/schemas/ai';
import type { Request } from '../model';
import { cut, pack, tokensIn } from '../parts';
import { ModelProblem } from '../problems';
import { prompt, tagged } from '../prompts';
import type { Kit, Plan } from '../task';

const TOKENS_PER_WORD = 2.5;
const CONTINUED_TOKENS = 80;

export interface Digest {
  instructions: string[];
  /** The material, not yet masked, in pieces that are best kept whole. */
  texts: string[];
  /** Masked already, and sent with every part: totals, a question. */
  closing?: string;
  isShown: boolean;
  /** Gets the answer still masked. */
  read(answer: string): Omit<AiResult, 'notes'>;
}

/** A text that has to be cut repeats its first line, so that each part says what it belongs to. */
function partsOf(texts: string[], room: number): string[] {
  const pieces = texts.flatMap((text) => {
    const [heading] = cut(text.split('\n', 1).join(''), CONTINUED_TOKENS - 10);
    const stretches = tokensIn(text) < room ? [text] : cut(text, room - CONTINUED_TOKENS);
    return stretches.map((stretch, index) => `${index ? `${heading} (continued)\n` : ''}${stretch}\n\n`);
  });
  return pack(pieces, room).map((part) => part.trimEnd());
}

/** One answer from material of any length. What does not fit at once is read in parts, and answered from notes on them. */
export async function planDigest(kit: Kit, { instructions, closing = '', isShown, ...digest }: Digest): Promise<Plan> {
  const texts = await kit.maskAll(digest.texts);
  const system = kit.system(...instructions);
  const room = kit.roomBeside(system, closing);
  const fits = (some: string[]): boolean => tokensIn(some.join('\n\n')) <= room;
  const userFor = (material: string): string => `${tagged('material', material)}\n\n${closing}`.trim();
  const last = (some: string[]): Request => ({ system, user: userFor(some.join('\n\n')) });

  function forNotes(some: string[]): Request[] {
    const systemFor = (words: number): string =>
      kit.system(prompt('notes', { words: String(words), task: instructions.join('\n\n') }));
    const parts = partsOf(some, kit.roomBeside(systemFor(room), closing));
    const tokens = Math.min(Math.max(room / parts.length, room / 8), kit.answerTokens / 2);
    return parts.map((part) => ({ system: systemFor(Math.floor(tokens / TOKENS_PER_WORD)), user: userFor(part) }));
  }

  const isWhole = fits(texts);
  const requests = isWhole ? [last(texts)] : forNotes(texts);
  return {
    requests,
    isFollowedByNotes: !isWhole,
    async run(conversation) {
      let material = texts;
      while (!fits(material)) {
        const notes: string[] = [];
        for (const request of forNotes(material)) notes.push((await conversation.ask(request)).trim());
        if (tokensIn(notes.join('')) > tokensIn(material.join('')) * 0.75)
          throw new ModelProblem('The text is too long for the model, and its notes on the parts were hardly shorter.');
        material = notes;
      }
      const inParts = `The text was too long for the model at once. It read all of it in ${requests.length} parts and worked from its notes, so details may be missing.`;
      return { ...digest.read(await conversation.ask(last(material), isShown)), notes: isWhole ? [] : [inParts] };
    },
  };
}
