import { isIP } from 'node:net';
import { hostname as machineName } from 'node:os';
import type { Config } from '../config';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set on a partner's own host. */
    partnerId?: string;
  }
}

/** A name by which the operator reaches this machine, and which no other site can be given. */
export const isOfThisMachine = (hostname: string): boolean =>
  isIP(hostname.replace(/^\[|\]$/g, '')) > 0 || ['localhost', machineName().toLowerCase()].includes(hostname);

/** The portal's origin, or the same on a partner's host. */
export function siteAt({ publicUrl }: Pick<Config, 'publicUrl'>, host?: string): string {
  return Object.assign(new URL(publicUrl), host && { hostname: host }).origin;
}
