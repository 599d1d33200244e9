import { setImmediate } from 'node:timers/promises';
import { t } from '@contract/i18n';
import { baseOf, type Language } from '@contract/languages';
import { FINDING_SECTIONS } from '@contract/lifecycles/findings';
import type { AiResult, AiTask } from '@contract/schemas/ai';
import { EDITS } from '@contract/schemas/ai';
import type { Context } from '../../platform/context';
import { tooLarge } from '../../platform/errors';
import type { Subject } from './calls';
import { createFinder } from './masking/finder';
import { hostFinder, type FindHosts } from './masking/hosts';
import { knownTerms } from './masking/known';
import { Masks } from './masking/masks';
import { sectionsOf, type Material } from './material';
import type { Request } from './model';
import { answerTokens, tokensIn } from './parts';
import { prompt } from './prompts';
import type { Setup } from './settings';

const MOST_PARTS = 200;
const MOST_TOKENS = 4_000_000;
/** For the tags around the material, and a chat template's own tokens. */
const MARGIN_TOKENS = 100;
const LEAST_ROOM_TOKENS = 400;

/** What a task has to build its requests with. */
export interface Kit {
  masks: Masks;
  findHosts: FindHosts;
  answerTokens: number;
  /** The standing rules and the house style, then these instructions. */
  system(...instructions: string[]): string;
  /** How many tokens of material fit beside these texts and the answer. */
  roomBeside(...texts: string[]): number;
  /** For many texts, between which other requests get their turn. */
  maskAll(texts: string[]): Promise<string[]>;
}

export interface Conversation {
  /** Gives the answer still masked. With `isShown`, the person reads along. */
  ask(request: Request, isShown?: boolean): Promise<string>;
  /** Shows text that belongs between two answers. */
  show(text: string): void;
}

export interface Plan {
  /** Those that are known before the model has said anything. */
  requests: Request[];
  isFollowedByNotes?: boolean;
  run(conversation: Conversation): Promise<AiResult>;
}

export interface Task {
  name: AiTask;
  subject: Subject;
  /** Of the answer. Without it, the firm's English. */
  language?: Language;
  /** Every text that the plan will mask. */
  texts: string[];
  /** Those that it is about. A secret that only their evidence gives away is masked in the rest too. */
  findings: Material[];
  plan(kit: Kit): Plan | Promise<Plan>;
}

const tooLong = (): Error =>
  tooLarge(
    t(
      'This is too long: it would take more than {parts, plural, one {# call} other {# calls}} at the model’s context size.',
      { parts: MOST_PARTS },
    ),
  );

export const inEnglish = (tag: Language): string => new Intl.DisplayNames('en', { type: 'language' }).of(tag) ?? tag;

function languageRule({ name, language: wanted = 'en-US' }: Task, { spelling }: Setup): string {
  if (baseOf(wanted) === 'en') return `Use ${wanted === 'en-GB' ? 'British' : spelling} English spelling.`;
  const isEdit = [...EDITS, 'instruction'].includes(name);
  return isEdit ? 'Write in the language of the material.' : `Write in ${inEnglish(wanted)}.`;
}

export async function prepare(context: Context, setup: Setup, task: Task): Promise<{ plan: Plan; masks: Masks }> {
  const style = [setup.voice, setup.wordsToAvoid];
  const texts = [...task.texts, ...style];
  const tokens = texts.reduce((sum, text) => sum + tokensIn(text), 0);
  if (tokens > MOST_TOKENS)
    throw tooLarge(
      t('This is too long: the limit is about {tokens, plural, one {# token} other {# tokens}}.', {
        tokens: MOST_TOKENS,
      }),
    );
  if (tokens > MOST_PARTS * setup.contextTokens) throw tooLong();

  const findHosts = await hostFinder();
  // Not the assets' names, which a customer can change.
  const firmsWords = task.findings.map((finding) =>
    [finding.title, ...sectionsOf(finding, FINDING_SECTIONS)].join('\n\n'),
  );
  const trusted = context.actor.accountType === 'staff' ? texts : [...firmsWords, ...style];
  const terms = await knownTerms(context, task.subject.customerId, texts, trusted);
  const masks = new Masks(await createFinder([...texts, ...firmsWords], terms, findHosts));
  const rules = prompt('rules', {
    voice: masks.mask(setup.voice) || 'plain and exact.',
    language: languageRule(task, setup),
    wordsToAvoid: masks.mask(setup.wordsToAvoid) || 'none in particular.',
  });
  const plan = await task.plan({
    masks,
    findHosts,
    answerTokens: answerTokens(setup),
    system: (...instructions) => [rules, ...instructions].join('\n\n'),
    roomBeside(...fixed) {
      const room = setup.contextTokens - answerTokens(setup) - MARGIN_TOKENS - tokensIn(fixed.join(''));
      if (room < LEAST_ROOM_TOKENS)
        throw tooLarge(t('The instructions leave no room for the text in the model’s context.'));
      return room;
    },
    async maskAll(many) {
      const masked: string[] = [];
      for (const text of many) if (masked.push(masks.mask(text)) % 50 === 0) await setImmediate();
      return masked;
    },
  });
  if (plan.requests.length > MOST_PARTS) throw tooLong();
  return { plan, masks };
}
