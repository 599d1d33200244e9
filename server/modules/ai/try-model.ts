import { randomInt } from 'node:crypto';
import { t } from '@contract/i18n';
import type { Context } from '../../platform/context';
import { ApiError } from '../../platform/errors';
import { callModel } from './calls';
import { answerTokens, tokensIn } from './parts';
import { hostedAt } from './permission';
import { ModelProblem } from './problems';
import { prompt } from './prompts';
import { loadSetup, type Setup } from './settings';

/** Enough to show a small default, where each token is paid for. */
const MOST_HOSTED_TOKENS = 10_000;
const PADDING = 'Line 42 is only padding.\n';

/** Ollama drops what does not fit and says nothing, so a long request must give back its start, middle and end. */
async function requireWholeReading(context: Context, setup: Setup): Promise<void> {
  const room = 0.9 * (setup.contextTokens - answerTokens(setup));
  const tokens = (await hostedAt(setup)) ? Math.min(room, MOST_HOSTED_TOKENS) : room;
  const codes = [0, 1, 2].map(() => String(randomInt(100_000, 1_000_000)));
  const half = PADDING.repeat((tokens * 3) / 2 / tokensIn(PADDING.repeat(3)));
  const system = prompt('context-test');
  const user = `${codes.map((code) => `A code number is ${code}.\n`).join(half)}\n${system}`;
  const answer = await callModel(context, setup, { task: 'test', subject: null, request: { system, user } });
  if (codes.every((code) => answer.includes(code))) return;
  throw new ModelProblem(
    t('The model answers, but missed part of a long text. Its server probably cuts requests short.'),
    t(
      'Run it with a context of {contextTokens} tokens (for Ollama, OLLAMA_CONTEXT_LENGTH), or lower the context size here.',
      { contextTokens: setup.contextTokens },
    ),
  );
}

export async function tryModel(context: Context): Promise<string> {
  const setup = await loadSetup(context);
  const request = { system: prompt('test'), user: 'Can you read this?' };
  try {
    const answer = await callModel(context, setup, { task: 'test', subject: null, request });
    if (setup.provider === 'openai-compatible') await requireWholeReading(context, setup);
    return answer;
  } catch (error) {
    throw error instanceof ModelProblem ? new ApiError(409, 'model-failed', error.toldTo(context.actor)) : error;
  }
}
