import type { LanguageModel } from 'ai';
import { MINUTE_MS } from '@contract/constants';
import { t } from '@contract/i18n';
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
  isOwnNetworkOnly: boolean;
  onText(text: string): void;
  onUsage(usage: { inputTokens?: number; outputTokens?: number }): void;
}

const refusersOfMaxTokens = new Set<string>();

/**
 * OpenAI's newer models refuse `max_tokens`, at Azure and behind gateways too, and some other servers ignore its
 * successor. So the older name is tried first, and a refusal that names the newer is remembered.
 */
async function withKnownLimitName(
  { baseUrl, model }: Setup,
  init: RequestInit,
  send: (init: RequestInit) => Promise<Response>,
): Promise<Response> {
  const which = `${baseUrl} ${model}`;
  if (!refusersOfMaxTokens.has(which)) {
    const reply = await send(init);
    if (reply.status !== 400 || !(await reply.clone().text()).includes('max_completion_tokens')) return reply;
    refusersOfMaxTokens.add(which);
  }
  const { max_tokens, ...body } = JSON.parse(init.body as string) as Record<string, unknown>;
  return send({ ...init, body: JSON.stringify({ ...body, max_completion_tokens: max_tokens }) });
}

async function openModel(
  { config }: Runtime,
  setup: Setup,
  apiKey: string,
  isOwnNetworkOnly: boolean,
): Promise<LanguageModel> {
  const options = {
    apiKey,
    baseURL: setup.baseUrl,
    fetch: (address: unknown, init?: RequestInit) =>
      outboundFetch(config, address as string, init, { ...LIMITS, isOwnNetworkOnly }),
  };
  if (setup.provider === 'anthropic') return (await import('@ai-sdk/anthropic')).createAnthropic(options)(setup.model);

  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  const { extractReasoningMiddleware, wrapLanguageModel } = await import('ai');
  const provider = createOpenAICompatible({
    ...options,
    name: 'server',
    includeUsage: true,
    fetch: (address, init) => withKnownLimitName(setup, init ?? {}, (named) => options.fetch(address, named)),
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
  const model = await openModel(runtime, setup, apiKey, listener.isOwnNetworkOnly);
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
      problem = new ModelProblem(
        t('The model was silent for {timeoutSeconds} s. Try again later.', { timeoutSeconds: setup.timeoutSeconds }),
      );
    clearTimeout(silence);
    hangUp.abort();
  }
  throw problem;
}
