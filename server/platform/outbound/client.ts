import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { Agent, fetch, type RequestInit as AgentRequestInit } from 'undici';
import { MEGABYTE } from '@contract/limits';
import type { Config } from '../config';
import { messageOf } from '../errors';
import { isReachable } from './addresses';

const MOST_REDIRECTS = 3;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface OutboundLimits {
  /** For the whole call, reading the reply included. */
  timeoutMs?: number;
  maxBytes?: number;
}

/** A call that was refused or failed. Its message can be shown to whoever supplied the address. */
export class OutboundError extends Error {}

const notPublic = (host: string): OutboundError =>
  new OutboundError(`${host} is not a public address. The operator can allow it with OUTBOUND_ALLOW.`);

/** The check is made on the very addresses that are connected to, so a name cannot change its answer in between. */
function checkedLookup(allowed: string[]): LookupFunction {
  return (host, options, done) =>
    lookup(host, { ...options, all: true }, (error, found) => {
      if (error) return done(error, []);
      const [first] = found;
      if (!first || !found.every(({ address }) => isReachable(address, allowed))) return done(notPublic(host), []);
      return options.all ? done(null, found) : done(null, first.address, first.family);
    });
}

const agents = new WeakMap<Config, Agent>();

function agentFor(config: Config): Agent {
  const agent = agents.get(config) ?? new Agent({ connect: { lookup: checkedLookup(config.outboundAllow) } });
  agents.set(config, agent);
  return agent;
}

function requireCallable({ protocol, hostname }: URL, allowed: string[]): void {
  if (!['http:', 'https:'].includes(protocol)) throw new OutboundError('Only http and https addresses can be called.');
  const host = hostname.replace(/^\[|\]$/g, '');
  if (isIP(host) && !isReachable(host, allowed)) throw notPublic(host);
}

function capped(maxBytes: number): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, next) {
      bytes += chunk.length;
      if (bytes > maxBytes) throw new OutboundError(`The reply is larger than the limit of ${maxBytes} bytes.`);
      next.enqueue(chunk);
    },
  });
}

const REASONS: Record<string, string> = {
  ECONNREFUSED: 'nothing listens on that port',
  ECONNRESET: 'the connection was cut off',
  UND_ERR_SOCKET: 'the connection was cut off',
  ENOTFOUND: 'no host has that name',
  EAI_AGAIN: 'its name could not be looked up',
};
const reasonOf = (cause: unknown): string => REASONS[(cause as NodeJS.ErrnoException).code ?? ''] ?? messageOf(cause);

/** `fetch` for every address that a user supplied. */
export async function outboundFetch(
  config: Config,
  address: string | URL,
  init: RequestInit = {},
  { timeoutMs = 10_000, maxBytes = 5 * MEGABYTE }: OutboundLimits = {},
): Promise<Response> {
  let url = new URL(address);
  requireCallable(url, config.outboundAllow);
  const timeout = AbortSignal.timeout(timeoutMs);
  const signal = init.signal ? AbortSignal.any([init.signal, timeout]) : timeout;
  const headers = { 'user-agent': 'Sallyport', ...Object.fromEntries(new Headers(init.headers)) };
  let request = { ...init, headers, signal, redirect: 'manual', dispatcher: agentFor(config) } as AgentRequestInit;

  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects += 1) {
    const reply = await fetch(url, request).catch((error: Error) => {
      if (error.cause instanceof OutboundError) throw error.cause;
      const reason = timeout.aborted ? `no answer within ${timeoutMs / 1000} s` : reasonOf(error.cause ?? error);
      throw new OutboundError(`${url.host} could not be reached: ${reason}`, { cause: error });
    });
    const location = REDIRECTS.includes(reply.status) && init.redirect !== 'manual' && reply.headers.get('location');
    if (!location) {
      const body = (reply.body as ReadableStream<Uint8Array> | null)?.pipeThrough(capped(maxBytes));
      return new Response(body, { status: reply.status, statusText: reply.statusText, headers: [...reply.headers] });
    }
    await reply.body?.cancel();
    const next = new URL(location, url);
    if (next.origin !== url.origin) throw new OutboundError(`${url.host} redirects to another host, ${next.origin}.`);
    if (reply.status < 307) request = { ...request, method: 'GET', body: undefined };
    url = next;
  }
  throw new OutboundError(`${url.host} redirects more than ${MOST_REDIRECTS} times.`);
}
