import { z } from 'zod';
import { defineCalls } from '../call';
import { WithPassword } from '../schemas/account';
import { SsoChanges, SsoOutcome, SsoSetup, SsoStart } from '../schemas/sso';

export const ssoCalls = defineCalls({
  'POST /auth/sso/start': {
    summary: 'Begin single sign-on, for the provider’s address to open',
    body: SsoStart,
    reply: { redirect: z.string() },
  },
  'POST /auth/sso/finish': {
    summary: 'Finish single sign-on, with the query that the provider sent back',
    body: z.object({ query: z.string().max(500_000) }),
    reply: SsoOutcome.shape,
  },
  'GET /users/me/sso': {
    summary: 'The own company’s single sign-on',
    reply: { sso: z.object({ handle: z.string(), isLinked: z.boolean() }).nullable() },
  },
  'POST /users/me/sso': {
    summary: 'Begin linking the own account at the provider',
    body: WithPassword,
    reply: { redirect: z.string() },
  },
  'GET /company/sso': { summary: 'The company’s provider, and who is linked to it', reply: SsoSetup.shape },
  'POST /company/sso': { summary: 'Set the company’s provider', body: SsoChanges, reply: SsoSetup.shape },
  'DELETE /company/sso': { summary: 'Go back to passwords', body: WithPassword, reply: SsoSetup.shape },
  'POST /users/:id/sso-link': { summary: 'Mail a colleague a link that ties their account at the provider', reply: {} },
});

declare module '../api' {
  interface Declared {
    ssoCalls: typeof ssoCalls;
  }
}
