import { z } from 'zod';
import { ROLES } from '@contract/roles';
import { ActivateBody, ActivationDetails, Code, LoginBody, Session, WithToken } from '@contract/schemas/auth';
import { userIdOf } from '../../platform/actor';
import { command, post, read, type Route } from '../../platform/http/route';
import { acceptInvitation, describeInvitation } from './activation';
import { describeSession } from './describe-session';
import { renewInvitation } from './invitations';
import { endSession, setSessionCookie } from './sessions';
import { checkCode, checkPassword } from './sign-in';

export const authRoutes: Route[] = [
  post(
    '/auth/login',
    {
      summary: 'Give the password, for a cookie that is good only for auth/verify',
      roles: 'anyone',
      body: LoginBody,
      reply: {},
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
    '/auth/verify',
    {
      summary: 'Give the verification code, for the signed-in cookie',
      roles: 'anyone',
      body: z.object({ code: Code }),
      reply: {},
    },
    async ({ context, request, response, body }) => {
      setSessionCookie(context.runtime.config, response, await checkCode(context, { request, response }, body.code));
      return {};
    },
  ),

  command('/auth/logout', { summary: 'Sign out', roles: 'anyone', reply: {} }, async ({ work, request, response }) => {
    await endSession(work, request);
    if (userIdOf(work.actor)) await work.record('user.signed-out', { id: work.actor.userId });
    setSessionCookie(work.runtime.config, response, null);
    return {};
  }),

  post(
    '/auth/activate/start',
    {
      summary: 'Look at an invitation',
      roles: 'anyone',
      body: WithToken,
      reply: { details: ActivationDetails },
    },
    async ({ context, body }) => ({ details: await describeInvitation(context, body.token) }),
  ),

  post(
    '/auth/activate',
    {
      summary: 'Accept an invitation and sign in',
      roles: 'anyone',
      body: ActivateBody,
      reply: { codes: z.array(z.string()) },
    },
    async ({ context, request, response, body }) => {
      const { codes, sessionToken } = await acceptInvitation(context, { request, response }, body);
      if (sessionToken) setSessionCookie(context.runtime.config, response, sessionToken);
      return { codes };
    },
  ),

  command(
    '/auth/activate/renew',
    { summary: 'Have an expired invitation mailed again', roles: 'anyone', body: WithToken, reply: {} },
    ({ work, body }) => renewInvitation(work, body.token).then(() => ({})),
  ),

  read('/app/session', { summary: 'Who is signed in', roles: ROLES, reply: Session.shape }, ({ context, request }) =>
    describeSession(context, request),
  ),

  // Any call that a person causes renews the sign-in, so this one has nothing more to do.
  post(
    '/app/session',
    { summary: 'Renew the sign-in', roles: ROLES, openToUnconfirmed: true, reply: Session.shape },
    ({ context, request }) => describeSession(context, request),
  ),
];
