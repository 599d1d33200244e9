import { lookup, promises as dns } from 'node:dns';
import { isIP, type LookupFunction, type Socket } from 'node:net';
import { Agent, buildConnector, fetch, type RequestInit as AgentRequestInit } from 'undici';
import { localized, t } from '@contract/i18n';
import { MEGABYTE } from '@contract/limits';
import type { Config, Proxy } from '../config';
import { messageOf } from '../errors';
import { isOwnNetwork, isReachable } from './addresses';
import { openTunnel, proxyFor } from './proxy';

const MOST_REDIRECTS = 3;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface OutboundLimits {
  /** For the whole call, reading the reply included. */
  timeoutMs?: number;
  maxBytes?: number;
  /** For what must not leave the firm's own network, whatever a name has come to resolve to. */
  isOwnNetworkOnly?: boolean;
}

/** A call that was refused or failed. Its message can be shown to whoever supplied the address. */
export class OutboundError extends Error {}

const notPublic = (host: string): OutboundError =>
  new OutboundError(t('{host} is not a public address. The operator can allow it with OUTBOUND_ALLOW.', { host }));

/** Why an IP address of this host may not be connected to. */
type Objection = (host: string, address: string) => OutboundError | undefined;

function objectionOf({ outboundAllow }: Config, isOwnNetworkOnly: boolean): Objection {
  return (host, address) => {
    if (!isReachable(address, outboundAllow)) return notPublic(host);
    return isOwnNetworkOnly && !isOwnNetwork(address)
      ? new OutboundError(t('{host} is not on the firm’s own network.', { host }))
      : undefined;
  };
}

/** The check is made on the very addresses that are connected to, so a name cannot change its answer in between. */
function checkedLookup(objection: Objection): LookupFunction {
  return (host, options, done) =>
    lookup(host, { ...options, all: true }, (error, found) => {
      if (error) return done(error, []);
      const [first] = found;
      const refusal = found.map(({ address }) => objection(host, address)).find(Boolean);
      if (!first || refusal) return done(refusal ?? notPublic(host), []);
      return options.all ? done(null, found) : done(null, first.address, first.family);
    });
}

/** The proxy is given the address that was checked, unless the operator leaves the names to it. */
async function tunnelTo(proxy: Proxy, objection: Objection, host: string, port: string): Promise<Socket> {
  const found = await dns.lookup(host, { all: true }).catch((error: Error) => {
    if (proxy.resolves) return [];
    throw error;
  });
  const refusal = found.map(({ address }) => objection(host, address)).find(Boolean);
  if (refusal) throw refusal;
  const checked = found.find(({ family }) => family === 4) ?? found[0];
  return openTunnel(proxy, proxy.resolves || !checked ? host : checked.address, port);
}

function connectorOf(config: Config, isOwnNetworkOnly: boolean): buildConnector.connector {
  const objection = objectionOf(config, isOwnNetworkOnly);
  const connect = buildConnector({ lookup: checkedLookup(objection) });
  return (target, done) => {
    const { protocol, hostname, port } = target;
    const proxy = protocol === 'https:' && !isOwnNetworkOnly && proxyFor(config.proxy, hostname, port);
    if (!proxy) return connect(target, done);
    tunnelTo(proxy, objection, hostname, port).then(
      (httpSocket) => connect({ ...target, httpSocket }, done),
      (error: Error) => done(error, null),
    );
  };
}

// Apart, so that a connection that was opened under the wider rule is never reused under the narrower.
const [agents, ownNetworkAgents] = [new WeakMap<Config, Agent>(), new WeakMap<Config, Agent>()];

function agentFor(config: Config, isOwnNetworkOnly: boolean): Agent {
  const known = isOwnNetworkOnly ? ownNetworkAgents : agents;
  const agent = known.get(config) ?? new Agent({ connect: connectorOf(config, isOwnNetworkOnly) });
  known.set(config, agent);
  return agent;
}

const hostOf = ({ hostname }: URL): string => hostname.replace(/^\[|\]$/g, '');

function requireCallable(url: URL, objection: Objection): void {
  if (!['http:', 'https:'].includes(url.protocol))
    throw new OutboundError(t('Only http and https addresses can be called.'));
  const host = hostOf(url);
  const refusal = isIP(host) ? objection(host, host) : undefined;
  if (refusal) throw refusal;
}

/** Whether every address that this one resolves to now is on the firm's own network. */
export async function leadsToOwnNetwork(address: string): Promise<boolean> {
  const found = await dns.lookup(hostOf(new URL(address)), { all: true }).catch(() => []);
  return found.length > 0 && found.every((each) => isOwnNetwork(each.address));
}

function capped(maxBytes: number): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, next) {
      bytes += chunk.length;
      if (bytes > maxBytes)
        throw new OutboundError(t('The reply is larger than the limit of {maxBytes} bytes.', { maxBytes }));
      next.enqueue(chunk);
    },
  });
}

const REASONS: Record<string, string> = localized(() => ({
  ECONNREFUSED: t('nothing listens on that port'),
  ECONNRESET: t('the connection was cut off'),
  UND_ERR_SOCKET: t('the connection was cut off'),
  ENOTFOUND: t('no host has that name'),
  EAI_AGAIN: t('its name could not be looked up'),
}));
const reasonOf = (cause: unknown): string => REASONS[(cause as NodeJS.ErrnoException).code ?? ''] ?? messageOf(cause);

/** `fetch` for every address that a user supplied. */
export async function outboundFetch(
  config: Config,
  address: string | URL,
  init: RequestInit = {},
  { timeoutMs = 10_000, maxBytes = 5 * MEGABYTE, isOwnNetworkOnly = false }: OutboundLimits = {},
): Promise<Response> {
  let url = new URL(address);
  requireCallable(url, objectionOf(config, isOwnNetworkOnly));
  const timeout = AbortSignal.timeout(timeoutMs);
  const signal = init.signal ? AbortSignal.any([init.signal, timeout]) : timeout;
  const headers = { 'user-agent': 'Sallyport', ...Object.fromEntries(new Headers(init.headers)) };
  let request = {
    ...init,
    headers,
    signal,
    redirect: 'manual',
    dispatcher: agentFor(config, isOwnNetworkOnly),
  } as AgentRequestInit;

  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects += 1) {
    const reply = await fetch(url, request).catch((error: Error) => {
      if (error.cause instanceof OutboundError) throw error.cause;
      const reason = timeout.aborted
        ? t('no answer within {timeoutMs} s', { timeoutMs: timeoutMs / 1000 })
        : reasonOf(error.cause ?? error);
      throw new OutboundError(t('{host} could not be reached: {reason}', { host: url.host, reason }), { cause: error });
    });
    const location = REDIRECTS.includes(reply.status) && init.redirect !== 'manual' && reply.headers.get('location');
    if (!location) {
      const body = (reply.body as ReadableStream<Uint8Array> | null)?.pipeThrough(capped(maxBytes));
      return new Response(body, { status: reply.status, statusText: reply.statusText, headers: [...reply.headers] });
    }
    await reply.body?.cancel();
    const next = new URL(location, url);
    if (next.origin !== url.origin)
      throw new OutboundError(
        t('{host} redirects to another host, {origin}.', { host: url.host, origin: next.origin }),
      );
    if (reply.status < 307) request = { ...request, method: 'GET', body: undefined };
    url = next;
  }
  throw new OutboundError(
    t('{host} redirects more than {redirects} times.', { host: url.host, redirects: MOST_REDIRECTS }),
  );
}
