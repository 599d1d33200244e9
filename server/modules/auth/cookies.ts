import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Config } from '../../platform/config';

type CookieKind = 'session' | 'device' | 'sso';

/** The two ends of a call, for what reads and sets cookies. */
export interface Exchange {
  request: FastifyRequest;
  response: FastifyReply;
}

/** The origin of the page that made a write, which the guard has found to be one of the portal's own. */
export const siteOf = (config: Config, request: FastifyRequest): string => request.headers.origin ?? config.publicUrl;

const isSecure = (config: Config): boolean => config.publicUrl.startsWith('https:');
const nameOf = (config: Config, kind: CookieKind): string => `${isSecure(config) ? '__Host-' : ''}sallyport_${kind}`;

export function readCookie(config: Config, request: FastifyRequest, kind: CookieKind): string | undefined {
  return request.cookies[nameOf(config, kind)] || undefined;
}

export function writeCookie(
  config: Config,
  response: FastifyReply,
  kind: CookieKind,
  token: string | null,
  maxAge?: number,
): void {
  const options = { path: '/', httpOnly: true, sameSite: 'lax', secure: isSecure(config), maxAge } as const;
  if (token) response.setCookie(nameOf(config, kind), token, options);
  else response.clearCookie(nameOf(config, kind), options);
}
