import { t } from '@contract/i18n';
import type { Actor } from '../../platform/actor';
import { messageOf } from '../../platform/errors';
import { OutboundError } from '../../platform/outbound/client';

const LONGEST_DETAIL = 300;

/** Why a model gave no usable answer. */
export class ModelProblem extends Error {
  constructor(
    message: string,
    /** The provider's own words, or advice on the settings. They may name the firm's servers. */
    readonly detail = '',
  ) {
    super(message);
  }

  toldTo({ accountType }: Actor): string {
    return accountType === 'staff' && this.detail ? `${this.message} ${this.detail}` : this.message;
  }
}

export const offFormat = (detail = ''): ModelProblem =>
  new ModelProblem(t('The model did not answer in the form that was asked for. Try again.'), detail);

const brokenOff = (detail = ''): ModelProblem =>
  new ModelProblem(t('The model’s answer broke off before its end. Try again.'), detail);

export function problemOfEnding(finishReason: string): ModelProblem {
  if (finishReason === 'content-filter') return new ModelProblem(t('The model declined to work on this text.'));
  if (finishReason !== 'length') return brokenOff();
  return new ModelProblem(
    t('The model’s answer was cut off at its length limit.'),
    t('Try a shorter text, or have an admin check the context size in the AI settings.'),
  );
}

function problemOfStatus(status: number, said: string, body: string): ModelProblem {
  if (status === 402 || /insufficient_quota|credit balance/i.test(body))
    return new ModelProblem(t('The budget at the model’s provider is spent.'), said);
  if (status === 429)
    return new ModelProblem(t('The model’s provider is limiting calls. Try again in a minute.'), said);
  if (status >= 500 || status === 408)
    return new ModelProblem(t('The model is overloaded or down. Try again later.'), said);
  const advice = [401, 403].includes(status)
    ? t('the API key')
    : /context|too long|max_tokens/i.test(body)
      ? t('the context size')
      : t('the address and the model’s name');
  return new ModelProblem(
    t('The model’s provider refused the call.'),
    t('An admin should check {advice}. {said}', { advice, said }),
  );
}

/** `error` is whatever the SDK reported, which may be a provider's bare JSON. */
export function problemOfError(error: unknown, apiKey: string): ModelProblem {
  const outbound = [error, error instanceof Error && error.cause].find((each) => each instanceof OutboundError);
  if (outbound) return new ModelProblem(t('The model could not be reached.'), outbound.message);
  const { statusCode = 0, responseBody = '', message = messageOf(error) } = Object(error) as Record<string, unknown>;
  const words = (apiKey ? String(message).replaceAll(apiKey, '…') : String(message)).slice(0, LONGEST_DETAIL);
  const status = Number(statusCode);
  if (status >= 300)
    return problemOfStatus(status, t('It said: {status} {words}', { status, words }), String(responseBody));
  // These messages repeat the whole of what could not be read.
  if (error instanceof Error && /JSONParse|TypeValidation/.test(error.name))
    return offFormat(t('An admin should check the provider and its address.'));
  return brokenOff(t('The cause: {words}', { words }));
}
