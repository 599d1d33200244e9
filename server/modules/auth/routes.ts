import { authCalls } from '@contract/calls/auth';
import { ROLES } from '@contract/roles';
import { userIdOf } from '../../platform/actor';
import { command, post, read, type Route } from '../../platform/http/route';
import { describeInvitation } from './activation';
import { describeSession } from './describe-session';
import { renewInvitation } from './invitations';
import { endSession, setSessionCookie } from './sessions';
import { checkCode, checkPassword } from './sign-in';

export const authRoutes: Route[] = [
  post(
    authCalls['POST /auth/login'],
    {
      roles: 'anyone',
    },
    async ({ context, request, response, body }) => {
      setSessionCookie(
        context.runtime.config,
        response,
        await checkPassword(context, request, body.email, body.password),
      );
      return {};
    },
  ),

  post(
    authCalls['POST /auth/verify'],
    {
      roles: 'anyone',
    },
    async ({ context, request, response, body }) => {
      const { token } = await checkCode(context, { request, response }, body.code);
      if (token) setSessionCookie(context.runtime.config, response, token);
      return { needsPasskey: !token };
    },
  ),

  command(authCalls['POST /auth/logout'], { roles: 'anyone' }, async ({ work, request, response }) => {
    await endSession(work, request);
    if (userIdOf(work.actor)) await work.record('user.signed-out', { id: work.actor.userId });
    setSessionCookie(work.runtime.config, response, null);
    return {};
  }),

  post(
    authCalls['POST /auth/activate/start'],
    {
      roles: 'anyone',
    },
    async ({ context, body }) => ({ details: await describeInvitation(context, body.token) }),
  ),

  command(authCalls['POST /auth/activate/renew'], { roles: 'anyone' }, ({ work, body }) =>
    renewInvitation(work, body.token).then(() => ({})),
  ),

  read(authCalls['GET /app/session'], { roles: ROLES }, ({ context, request }) => describeSession(context, request)),

  // Any call that a person causes renews the sign-in, so this one has nothing more to do.
  post(authCalls['POST /app/session'], { roles: ROLES, openToUnconfirmed: true }, ({ context, request }) =>
    describeSession(context, request),
  ),
];
