import type { LanguageModel } from 'ai';
import { MINUTE_MS } from '@contract/constants';
import { MEGABYTE } from '@contract/limits';
import type { Runtime } from '../../platform/context';
import { outboundFetch } from '../../platform/outbound/client';
import { answerTokens } from './parts';
import { ModelProblem, problemOfEnding, problemOfError } from './problems';
import type { Setup } from './settings';

const LIMITS = { timeoutMs: 20 * MINUTE_MS, maxBytes: 20 * MEGABYTE };

/** All that a model is given. It has no tools. */
export interface Request {
  system: string;
  user: string;
}

export interface Listener {
  signal?: AbortSignal;
  onText(text: string): void;
  onUsage(usage: { inputTokens?: number; outputTokens?: number }): void;
}

async function openModel({ config }: Runtime, setup: Setup, apiKey: string): Promise<LanguageModel> {
  const options = {
    apiKey,
    baseURL: setup.baseUrl,
    fetch: (address: unknown, init?: RequestInit) => outboundFetch(config, address as string, init, LIMITS),
  };
  if (setup.provider === 'anthropic') return (await import('@ai-sdk/anthropic')).createAnthropic(options)(setup.model);

  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  const { extractReasoningMiddleware, wrapLanguageModel } = await import('ai');
  const provider = createOpenAICompatible({
    ...options,
    name: 'server',
    includeUsage: true,
    // OpenAI's newer models refuse the older name, which is the only one that some other servers know.
    transformRequestBody: ({ max_tokens: most, ...body }) => ({
      ...body,
      [new URL(setup.baseUrl).host === 'api.openai.com' ? 'max_completion_tokens' : 'max_tokens']: most as number,
    }),
  });
  // Some local models write their reasoning into the answer.
  const middleware = extractReasoningMiddleware({ tagName: 'think', separator: '' });
  return wrapLanguageModel({ model: provider(setup.model), middleware });
}

/** Makes one request, with no retry, and throws unless the model finished its answer. */
export async function streamModel(runtime: Runtime, setup: Setup, request: Request, listener: Listener): Promise<void> {
  const { streamText } = await import('ai');
  globalThis.AI_SDK_LOG_WARNINGS = false;
  const apiKey = setup.sealedKey && runtime.secrets.decrypt(setup.sealedKey);
  const model = await openModel(runtime, setup, apiKey);
  const hangUp = new AbortController();
  const silence = setTimeout(() => hangUp.abort(), setup.timeoutSeconds * 1000);
  let problem = problemOfEnding('other');
  try {
    const { fullStream } = streamText({
      model,
      system: request.system,
      prompt: request.user,
      maxOutputTokens: answerTokens(setup),
      maxRetries: 0,
      abortSignal: AbortSignal.any([hangUp.signal, listener.signal ?? []].flat()),
      // By default the error is printed, with the whole request in it.
      onError: () => undefined,
    });
    for await (const part of fullStream) {
      silence.refresh();
      if (part.type === 'error') throw part.error;
      if (part.type === 'text-delta') listener.onText(part.text);
      if (part.type !== 'finish') continue;
      listener.onUsage(part.totalUsage);
      if (part.finishReason === 'stop') return;
      problem = problemOfEnding(part.finishReason);
    }
  } catch (error) {
    problem = problemOfError(error, apiKey);
  } finally {
    if (hangUp.signal.aborted)
      problem = new ModelProblem(`The model was silent for ${setup.timeoutSeconds} s. Try again later.`);
    clearTimeout(silence);
    hangUp.abort();
  }
  throw problem;
}
