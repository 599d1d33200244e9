import { t } from '@contract/i18n';
import { nameOf } from '@contract/words/nouns';

export type FieldProblems = Record<string, string>;

/** A refusal whose message is meant for the caller. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    /** Further fields of the reply. */
    readonly extra: Record<string, unknown> = {},
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

/** A reason not to start, told to the operator in one line with no stack. */
export class StartError extends Error {}

export function invalid(fields: FieldProblems): ApiError {
  const [first, ...others] = Object.entries(fields);
  const more = others.length > 0 ? ` ${t('(and {count} more)', { count: others.length })}` : '';
  return new ApiError(400, 'invalid', `${first?.[0]}: ${first?.[1]}${more}`, { fields });
}

export const badRequest = (message: string): ApiError => new ApiError(400, 'invalid', message);
export const unauthorized = (message = t('Sign in to continue.')): ApiError =>
  new ApiError(401, 'unauthorized', message);
export const forbidden = (message = t('Your role does not allow this.')): ApiError =>
  new ApiError(403, 'forbidden', message);
export const notFound = (noun: string): ApiError =>
  new ApiError(404, 'not-found', t('This {noun} was not found.', { noun: nameOf(noun) }));
export const conflict = (message: string): ApiError => new ApiError(409, 'wrong-state', message);
export const tooLarge = (message: string): ApiError => new ApiError(413, 'too-large', message);

export function tooFast(message: string, retryAfterMs: number): ApiError {
  const seconds = Math.max(1, Math.ceil(retryAfterMs / 1000));
  return new ApiError(429, 'too-fast', message, {}, { 'retry-after': String(seconds) });
}

export function messageOf(error: unknown): string {
  // A connection that fails on every address is an AggregateError with no message of its own.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/** The cause behind a refusal, or behind a failed query, whose message repeats parameters that may be secret. */
export function loggable(error: unknown): unknown {
  const isWrapper = error instanceof ApiError || (error instanceof Error && 'params' in error);
  return isWrapper && error.cause ? error.cause : error;
}
