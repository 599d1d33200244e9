import { getDefaultStore } from 'jotai';
import { BACKGROUND_HEADER } from '@contract/constants';
import { MESSAGES } from '@contract/messages';
import { signInEndedAtom } from '../state/session';

export interface FailureBody {
  code?: string;
  message?: string;
  error?: string;
  fields?: Record<string, string>;
  /** The same as `fields`, where react-admin's forms look for it. */
  errors?: Record<string, string>;
  [name: string]: unknown;
}

/** A call that failed. `status` is 0 when no response came. */
export class ApiFailure extends Error {
  readonly body: FailureBody;

  constructor(
    readonly status: number,
    body: FailureBody = {},
  ) {
    const isUnreachable = [0, 502, 503, 504].includes(status);
    // A chosen file has no input to show its problem, and the API's own message starts with the field's name.
    const message = body.fields?.file ?? body.message ?? body.error;
    super(message ?? (isUnreachable ? MESSAGES.offline : MESSAGES.unexpectedResponse));
    this.body = { ...body, errors: body.fields };
  }
}

export function messageOf(error: unknown): string {
  return (error instanceof Error && error.message) || MESSAGES.unknown;
}

export interface CallOptions {
  method?: 'GET' | 'POST' | 'DELETE';
  body?: unknown;
  signal?: AbortSignal;
  /** For a call that no person caused, which must not keep the sign-in alive. */
  background?: boolean;
}

let backgroundTasks = 0;

/** The reads made while this task runs do not keep the sign-in alive. */
export function inBackground(task: () => Promise<void>): Promise<void> {
  backgroundTasks += 1;
  return task().finally(() => (backgroundTasks -= 1));
}

export function send(path: string, { method = 'GET', body, signal, background }: CallOptions = {}): Promise<Response> {
  const isJson = body !== undefined && !(body instanceof FormData);
  return fetch(new URL(`/api/${path}`, location.origin), {
    method,
    signal,
    credentials: 'same-origin',
    headers: {
      'X-Requested-With': 'Sallyport',
      ...(isJson && { 'Content-Type': 'application/json' }),
      ...((background || (method === 'GET' && backgroundTasks > 0)) && { [BACKGROUND_HEADER]: '1' }),
    },
    body: isJson ? JSON.stringify(body) : body,
  }).catch((error: unknown) => {
    throw signal?.aborted ? error : new ApiFailure(0);
  });
}

export async function readReply<Reply>(path: string, response: Response): Promise<Reply> {
  const { success, ...reply } = ((await response.json().catch(() => null)) ?? {}) as FailureBody;
  if (response.ok && success === true) return reply as Reply;
  if (response.status === 401 && !/^(auth\/|app\/session)/.test(path)) getDefaultStore().set(signInEndedAtom, true);
  throw new ApiFailure(response.status, reply);
}

/** Calls `/api/{path}` and returns the reply without its `success`. */
export async function call<Reply>(path: string, options?: CallOptions): Promise<Reply> {
  return readReply(path, await send(path, options));
}

export const api = {
  get: <Reply>(path: string): Promise<Reply> => call(path),
  post: <Reply>(path: string, body: unknown = {}): Promise<Reply> => call(path, { method: 'POST', body }),
  delete: <Reply>(path: string, body?: unknown): Promise<Reply> => call(path, { method: 'DELETE', body }),
};

/** A multipart body with the file last, since the server checks the fields before it takes the content. */
export function withFile(file: File, fields: Record<string, string> = {}): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  form.append('file', file);
  return form;
}
