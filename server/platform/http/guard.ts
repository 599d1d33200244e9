import { TYPING_HEADER } from '@contract/history';
import type { FastifyRequest } from 'fastify';
import { BACKGROUND_HEADER, MINUTE_MS } from '@contract/constants';
import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import { actsAs } from '@contract/roles';
import { Id } from '@contract/schemas/common';
import { visitor, type Actor } from '../actor';
import type { Config } from '../config';
import { contextFor, type Context, type Runtime } from '../context';
import { forbidden, notFound, tooFast, unauthorized } from '../errors';
import { originOf } from '../origin';
import { isOfThisMachine, siteAt } from './hosts';
import type { Route } from './route';

export type Authenticate = (runtime: Runtime, request: FastifyRequest) => Promise<Actor | undefined>;

export interface Guard {
  identify(request: FastifyRequest, route: Route): Promise<Context>;
  /** Throws unless the caller may use this route. It runs before the body is read. */
  admit(context: Context, request: FastifyRequest, route: Route): Promise<void>;
}

export function isOwnOrigin(config: Config, { origin, host }: { origin?: string; host?: string }): boolean {
  if (origin === undefined || origin === config.publicUrl) return true;
  // Without PUBLIC_URL the portal may be opened under any name of this machine, such as localhost.
  if (!config.hasPublicUrl) return origin === `http://${host}`;
  // Any other name has been found to be a partner's before a route is reached.
  const hostname = host?.replace(/:\d+$/, '') ?? '';
  return !isOfThisMachine(hostname) && origin === siteAt(config, hostname);
}

function refuseForgery(config: Config, { headers, partnerId, hostname }: FastifyRequest): void {
  if (headers['x-requested-with'] === undefined) throw forbidden(t('A write needs the X-Requested-With header.'));
  if (!isOwnOrigin(config, headers))
    throw forbidden(t('A write must come from {config}.', { config: siteAt(config, partnerId && hostname) }));
}

/** Counts each user's calls in this process, minute by minute. */
function createCallMeter(): (context: Context) => void {
  let minute = 0;
  const calls = new Map<string, number>();
  return ({ actor, now }) => {
    const time = Date.parse(now);
    if (Math.floor(time / MINUTE_MS) !== minute) calls.clear();
    minute = Math.floor(time / MINUTE_MS);
    const made = (calls.get(actor.userId) ?? 0) + 1;
    calls.set(actor.userId, made);
    if (made <= LIMITS.callsPerMinute) return;
    throw tooFast(
      t('The limit is {callsPerMinute, plural, one {# call} other {# calls}} a minute.', {
        callsPerMinute: LIMITS.callsPerMinute,
      }),
      MINUTE_MS - (time % MINUTE_MS),
    );
  };
}

export function createGuard(runtime: Runtime, authenticate: Authenticate): Guard {
  const meter = createCallMeter();
  return {
    async identify(request, route) {
      if (route.isBackground) request.headers[BACKGROUND_HEADER] = '1';
      const actor = await authenticate(runtime, request);
      if (!actor && route.roles !== 'anyone') throw unauthorized();
      const caller = actor ?? visitor(await runtime.today());
      const [call, isTyping] = [`${route.method} ${route.path}`, TYPING_HEADER in request.headers];
      return contextFor(runtime, caller, request.ip, originOf(caller, { through: route.through, call, isTyping }));
    },

    async admit(context, request, route) {
      const { actor } = context;
      const isWrite = route.method !== 'GET';
      // A browser never adds a token by itself, so a call with one is not forged.
      if (isWrite && !actor.tokenAccess) refuseForgery(runtime.config, request);
      if (actor.tokenAccess && route.needsSignIn)
        throw forbidden(t('An API token cannot do this. Sign in to the portal.'));
      if (isWrite && actor.tokenAccess === 'read') throw forbidden(t('This API token is read-only.'));
      const params = request.params as Record<string, string>;
      if (!Object.values(params).every((id) => Id.safeParse(id).success))
        throw notFound(route.subject?.noun ?? 'record');
      if (route.roles === 'anyone') return;
      meter(context);

      const awaitsConfirmation = isWrite && !actor.confirmed && !route.openToUnconfirmed;
      if (actsAs(actor, ...route.roles) && !awaitsConfirmation) return;
      if (params.id) await route.subject?.load(context, params.id);
      throw forbidden(awaitsConfirmation ? t('Your account must be confirmed before you can do this.') : undefined);
    },
  };
}
