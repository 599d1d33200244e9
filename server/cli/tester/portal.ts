import { randomUUID } from 'node:crypto';
import type { ApiCall, ReplyOf } from '@contract/api';
import { Failure } from './failure';

const REPLY_MS = 20_000;
const KINDS: Record<number, Failure['kind']> = { 401: 'signIn', 409: 'conflict', 429: 'unreachable' };

interface Sending {
  id?: string;
  query?: Record<string, string>;
  body?: object | FormData;
  /** With the same key, a repeat changes nothing. */
  key?: string;
}

export interface Portal {
  url: string;
  call<Name extends ApiCall>(name: Name, sending?: Sending): Promise<ReplyOf<Name>>;
  download(path: string): Promise<Buffer>;
}

export function portalAt(url: string): Portal {
  async function request(path: string, init: RequestInit & { headers?: Record<string, string> }): Promise<Response> {
    const token = process.env.SALLYPORT_TOKEN?.trim();
    if (!token) throw new Failure('signIn', `Set SALLYPORT_TOKEN. Make a token at ${url}/app/settings/user.`);
    const headers = { ...init.headers, authorization: `Bearer ${token}` };
    const response = await fetch(url + path, { ...init, headers, redirect: 'manual' }).catch((error: Error) => {
      throw new Failure(
        'unreachable',
        `${url} cannot be reached: ${((error.cause as Error | undefined) ?? error).message}.`,
      );
    });
    if (response.ok) return response;
    const { message } = ((await response.json().catch(() => null)) ?? {}) as { message?: string };
    // A proxy, or a network's sign-in page, answers without one of the portal's messages.
    if (!message || response.status >= 500)
      throw new Failure('unreachable', `${url} answered with ${response.status}.`);
    throw new Failure(KINDS[response.status] ?? 'refused', message);
  }

  return {
    url,
    async call(name, { id = '', query, body, key = randomUUID() } = {}) {
      const [method, path = ''] = name.split(' ');
      const isForm = body instanceof FormData;
      const response = await request(`/api${path.replace(':id', id)}${query ? `?${new URLSearchParams(query)}` : ''}`, {
        method,
        ...(method === 'POST' && {
          body: isForm ? body : JSON.stringify(body ?? {}),
          headers: { 'idempotency-key': key, ...(!isForm && { 'content-type': 'application/json' }) },
        }),
        signal: isForm ? undefined : AbortSignal.timeout(REPLY_MS),
      });
      return response.json().catch(() => {
        throw new Failure('unreachable', `${url} did not answer as a portal does.`);
      }) as never;
    },
    download: async (path) => Buffer.from(await (await request(path, {})).arrayBuffer()),
  };
}
