import { eq } from 'drizzle-orm';
import { authCalls } from '@contract/calls/auth';
import { ssoCalls } from '@contract/calls/sso';
import { loadActor } from '../../access/actors';
import { acceptInvitation, finishSso, giveSignIn, notOpen, setSessionCookie, type Activate } from '../../modules/auth';
import { userResource } from '../../modules/users';
import { workAs } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { post } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { users } from '../../schema/users';

export const activateUser: Activate = async (work, { id, personId }, credentials) => {
  if (credentials) await giveSignIn(work, personId, credentials);
  const asInvitee = workAs(work, await loadActor(work, id));
  const isOpen = allOf(eq(users.id, id), eq(users.status, 'invited'));
  const [user] = await userResource.saveAll(asInvitee, isOpen, { status: 'active' }, 'activated');
  if (!user) throw notOpen();
  return user;
};

/** An invitation is accepted with a password, or at the company's provider. */
export const activateFlow: Module = {
  routes: [
    post(authCalls['POST /auth/activate'], { roles: 'anyone' }, async ({ context, request, response, body }) => {
      const { codes, sessionToken } = await acceptInvitation(context, { request, response }, body, activateUser);
      if (sessionToken) setSessionCookie(context.runtime.config, response, sessionToken);
      return { codes };
    }),
    post(ssoCalls['POST /auth/sso/finish'], { roles: 'anyone' }, ({ context, request, response, body }) =>
      finishSso(context, { request, response }, body.query, activateUser),
    ),
  ],
};
