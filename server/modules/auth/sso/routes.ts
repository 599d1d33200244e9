import { ssoCalls } from '@contract/calls/sso';
import { employerOf, userScope } from '../../../access/users';
import { command, erasure, post, read, type Route } from '../../../platform/http/route';
import { OWN_ACCOUNT } from '../account-routes';
import { FOR_ADMINS } from '../company-routes';
import { confirmPerson } from '../confirmation';
import { depart, requireProvider, startSso } from './attempt';
import { hasLinked, providerOf } from './rules';
import { describeSetup, removeProvider, saveProvider, sendLink } from './setup';

export const ssoRoutes: Route[] = [
  post(
    ssoCalls['POST /auth/sso/start'],
    {
      roles: 'anyone',
    },
    async ({ context, request, response, body }) => ({
      redirect: await startSso(context, { request, response }, body),
    }),
  ),

  read(
    ssoCalls['GET /users/me/sso'],
    {
      ...OWN_ACCOUNT,
    },
    async ({ context }) => {
      const provider = await providerOf(context, employerOf(context.actor));
      return {
        sso: provider ? { ...provider, isLinked: await hasLinked(context, context.actor.userId) } : null,
      };
    },
  ),
  post(ssoCalls['POST /users/me/sso'], { ...OWN_ACCOUNT }, async ({ context, request, response, body }) => {
    const provider = await requireProvider(context, employerOf(context.actor));
    await confirmPerson(context, body.password, { reach: 'credentials' });
    const errand = { userId: context.actor.userId, next: '/app/settings/user?tab=security' };
    return { redirect: await depart(context, { request, response }, provider, errand) };
  }),

  read(ssoCalls['GET /company/sso'], { ...FOR_ADMINS }, ({ context }) => describeSetup(context)),
  post(ssoCalls['POST /company/sso'], { ...FOR_ADMINS }, ({ context, body }) =>
    saveProvider(context, body).then(() => describeSetup(context)),
  ),
  erasure(ssoCalls['DELETE /company/sso'], { ...FOR_ADMINS }, ({ context, body }) =>
    removeProvider(context, body.password).then(() => describeSetup(context)),
  ),
  command(
    ssoCalls['POST /users/:id/sso-link'],
    {
      ...FOR_ADMINS,
      subject: userScope,
    },
    ({ work, params }) => sendLink(work, params.id).then(() => ({})),
  ),
];
