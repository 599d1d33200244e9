import { TYPING_HEADER, UNDO_HEADER } from '@contract/history';
import { getDefaultStore } from 'jotai';
import { BACKGROUND_HEADER, IDEMPOTENCY_HEADER } from '@contract/constants';
import { language, t } from '@contract/i18n';
import { signInEndedAtom } from '../state/session';
import { ApiFailure, type FailureBody } from './failure';
import { keyFor } from './unanswered';
import { noteWrite } from './undoable';

export interface RequestOptions {
  method?: 'GET' | 'POST' | 'DELETE';
  body?: unknown;
  signal?: AbortSignal;
  /** For a call that no person caused, which must not keep the sign-in alive. */
  background?: boolean;
  /** For a write that comes every few seconds and does no harm twice, whose reply the server need not keep. */
  isRepeatable?: boolean;
  /** Told the share of a file that has been sent. */
  onProgress?: (share: number) => void;
}

let backgroundTasks = 0;

/** The reads made while this task runs do not keep the sign-in alive. */
export function inBackground(task: () => Promise<void>): Promise<void> {
  backgroundTasks += 1;
  return task().finally(() => (backgroundTasks -= 1));
}

/** `fetch` cannot report how much of a body has been sent. */
function sendWithProgress(
  url: URL,
  headers: Record<string, string>,
  { body, signal, onProgress }: RequestOptions,
): Promise<Response> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open('POST', url);
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    request.onloadend = () =>
      request.status === 0
        ? reject(new Error(t('No response came.')))
        : resolve(
            new Response(request.responseText, {
              status: request.status,
              headers: { [UNDO_HEADER]: request.getResponseHeader(UNDO_HEADER) ?? '' },
            }),
          );
    signal?.addEventListener('abort', () => request.abort());
    request.send(body as FormData);
  });
}

/** Sends a request to `/api/{path}`, and returns the response if it is a success. */
export async function send(path: string, options: RequestOptions = {}, key?: string): Promise<Response> {
  const { method = 'GET', body, signal, background, onProgress } = options;
  const url = new URL(`/api/${path}`, location.origin);
  const isJson = body !== undefined && !(body instanceof FormData);
  const headers = {
    'X-Requested-With': 'Sallyport',
    'Accept-Language': language(),
    ...(key && { [IDEMPOTENCY_HEADER]: key }),
    ...(options.isRepeatable && { [TYPING_HEADER]: '1' }),
    ...(isJson && { 'Content-Type': 'application/json' }),
    ...((background || (method === 'GET' && backgroundTasks > 0)) && { [BACKGROUND_HEADER]: '1' }),
  };
  const sending = onProgress
    ? sendWithProgress(url, headers, options)
    : fetch(url, { method, signal, credentials: 'same-origin', headers, body: isJson ? JSON.stringify(body) : body });
  const response = await sending.catch((error: unknown) => {
    throw signal?.aborted ? error : new ApiFailure(0);
  });
  if (response.ok) return response;
  if (response.status === 401 && !/^(auth\/|app\/session)/.test(path)) getDefaultStore().set(signInEndedAtom, true);
  throw new ApiFailure(response.status, await bodyOf(response));
}

const bodyOf = async (response: Response): Promise<FailureBody> =>
  ((await response.json().catch(() => null)) ?? {}) as FailureBody;

/** Whether the server has said that the write was not done. */
const isRefusal = (error: unknown): boolean =>
  error instanceof ApiFailure &&
  error.body.success === false &&
  error.status < 500 &&
  !['in-progress', 'unauthorized'].includes(error.body.code ?? '');

/** The reply without its `success`. */
export async function request(path: string, options: RequestOptions = {}): Promise<Record<string, unknown>> {
  const write = options.method === 'POST' && !options.isRepeatable ? keyFor(path, options.body) : undefined;
  const response = await send(path, options, write?.key).catch((error: unknown) => {
    if (isRefusal(error)) write?.settle();
    throw error;
  });
  const { success, ...reply } = await bodyOf(response);
  if (success !== true) throw new ApiFailure(response.status, reply);
  write?.settle();
  if (options.method && options.method !== 'GET' && !options.isRepeatable) noteWrite(response.headers.get(UNDO_HEADER));
  return reply;
}
