import { z } from 'zod';
import { ADMIN_ROLE } from '@contract/roles';
import { WithPassword } from '@contract/schemas/account';
import { SsoChanges, SsoOutcome, SsoSetup, SsoStart } from '@contract/schemas/sso';
import { employerOf, userScope } from '../../../access/users';
import { command, erasure, post, read, type Route } from '../../../platform/http/route';
import { OWN_ACCOUNT } from '../account-routes';
import { confirmPassword } from '../sign-in';
import { depart, requireProvider, startSso } from './attempt';
import { finishSso } from './finish';
import { identityOf, providerOf } from './rules';
import { describeSetup, removeProvider, saveProvider, sendLink } from './setup';

const FOR_ADMINS = { roles: Object.values(ADMIN_ROLE), needsSignIn: true, reply: SsoSetup.shape };
const departure = { redirect: z.string() };

export const ssoRoutes: Route[] = [
  post(
    '/auth/sso/start',
    {
      summary: 'Begin single sign-on, for the provider’s address to open',
      roles: 'anyone',
      body: SsoStart,
      reply: departure,
    },
    async ({ context, request, response, body }) => ({
      redirect: await startSso(context, { request, response }, body),
    }),
  ),
  post(
    '/auth/sso/finish',
    {
      summary: 'Finish single sign-on, with the query that the provider sent back',
      roles: 'anyone',
      body: z.object({ query: z.string().max(16_000) }),
      reply: SsoOutcome.shape,
    },
    ({ context, request, response, body }) => finishSso(context, { request, response }, body.query),
  ),

  read(
    '/users/me/sso',
    {
      ...OWN_ACCOUNT,
      summary: 'The own company’s single sign-on',
      reply: { sso: z.object({ handle: z.string(), isLinked: z.boolean() }).nullable() },
    },
    async ({ context }) => {
      const provider = await providerOf(context, employerOf(context.actor));
      return {
        sso: provider
          ? { ...provider, isLinked: (await identityOf(context, context.actor.userId)) !== undefined }
          : null,
      };
    },
  ),
  post(
    '/users/me/sso',
    { ...OWN_ACCOUNT, summary: 'Begin linking the own account at the provider', body: WithPassword, reply: departure },
    async ({ context, request, response, body }) => {
      const provider = await requireProvider(context, employerOf(context.actor));
      await confirmPassword(context, body.password);
      const errand = { userId: context.actor.userId, next: '/app/settings/user?tab=security' };
      return { redirect: await depart(context, { request, response }, provider, errand) };
    },
  ),

  read('/company/sso', { ...FOR_ADMINS, summary: 'The company’s provider, and who is linked to it' }, ({ context }) =>
    describeSetup(context),
  ),
  post(
    '/company/sso',
    { ...FOR_ADMINS, summary: 'Set the company’s provider', body: SsoChanges },
    ({ context, body }) => saveProvider(context, body).then(() => describeSetup(context)),
  ),
  erasure('/company/sso', { ...FOR_ADMINS, summary: 'Go back to passwords', body: WithPassword }, ({ context, body }) =>
    removeProvider(context, body.password).then(() => describeSetup(context)),
  ),
  command(
    '/users/:id/sso-link',
    {
      ...FOR_ADMINS,
      summary: 'Mail a colleague a link that ties their account at the provider',
      subject: userScope,
      reply: {},
    },
    ({ work, params }) => sendLink(work, params.id).then(() => ({})),
  ),
];
