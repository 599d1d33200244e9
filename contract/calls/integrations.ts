import { z } from 'zod';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { deliveryRecords } from '../records/integrations';
import { LinkToken, WithToken } from '../schemas/auth';
import { Id } from '../schemas/common';
import { Integration, IntegrationChanges, OauthApp, OauthAppChanges, Ticket } from '../schemas/integrations';

export const CatalogQuery = z.object({
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(0).max(LIMITS.listRows).default(LIMITS.listRows),
  sort: z.enum(['name', 'kind', 'health']).optional(),
  direction: z
    .string()
    .toUpperCase()
    .pipe(z.enum(['ASC', 'DESC']))
    .default('ASC'),
  q: z.string().default(''),
  connected: z.stringbool().optional(),
  kind: z.union([z.string(), z.array(z.string())]).optional(),
});

export const integrationCalls = defineCalls({
  'POST /integrations/:id/authenticate': {
    summary: 'Begin connecting: post the token to loginUrl',
    reply: { token: z.string(), loginUrl: z.string() },
  },
  'POST /ssoauth/partnerportal': {
    summary: 'Begin going to the partner portal: post the token to loginUrl',
    reply: { token: z.string(), loginUrl: z.string() },
  },
  'POST /handover': {
    summary: 'Spend a hand-over’s token, for the address to open. It is in the Location header too.',
    body: WithToken,
    reply: { redirect: z.string() },
  },
  'POST /integrations/consent': {
    summary: 'Finish connecting, with what the provider sent back',
    body: z.object({ state: LinkToken, code: z.string().min(1).max(8000) }),
    reply: { integration: Integration },
  },
  'GET /ssoauth/jwks': {
    summary: 'The key set that checks the partner portal’s JWT',
    reply: { keys: z.array(z.looseObject({})) },
  },
  'GET /settings/oauthapps': { summary: 'The firm’s OAuth app at each provider', reply: { apps: z.array(OauthApp) } },
  'POST /settings/oauthapps/:id': {
    summary: 'Set the app for one kind of integration. An empty client ID removes it.',
    body: OauthAppChanges,
    reply: { apps: z.array(OauthApp) },
  },
  'GET /integrations': {
    summary: 'The company’s integrations, and the kinds on offer',
    query: CatalogQuery,
    reply: { count: z.int(), integrations: z.array(Integration) },
  },
  'GET /integrations/:id': { summary: 'Get one integration, or one kind', reply: { integration: Integration } },
  'POST /integrations': {
    summary: 'Connect an integration. A webhook’s signing secret is in this reply only.',
    body: IntegrationChanges.extend({ kind: z.string().describe('The key of a kind, such as jira, or its id') }),
    reply: { ...{ integration: Integration }, signingSecret: z.string().optional() },
  },
  'POST /integrations/:id': {
    summary: 'Change one integration',
    body: IntegrationChanges,
    reply: { integration: Integration },
  },
  'DELETE /integrations/:id': {
    summary: 'Remove an integration, with its log. Its tickets stay where they are.',
    reply: {},
  },
  'POST /integrations/:id/test': { summary: 'Try the connection', reply: { result: z.string() } },
  'POST /integrations/:id/poll': {
    summary: 'Look now for tickets that were closed',
    reply: { integration: Integration },
  },
  'POST /integrations/:id/backfill': {
    summary: 'Make tickets for the open findings that it covers and that have none',
    reply: { queued: z.int() },
  },
  'POST /integrations/:id/retry': {
    summary: 'Try now all that waits or has failed',
    reply: { integration: Integration },
  },
  'POST /integrations/:id/rotate': {
    summary: 'Replace a webhook’s signing secret',
    reply: { signingSecret: z.string() },
  },
  'POST /deliveries/:id/retry': { summary: 'Try a delivery now, or replay one', reply: deliveryRecords.reply },
  'DELETE /deliveries/:id': { summary: 'Give up a delivery', reply: {} },
  'GET /findings/:id/tickets': {
    summary: 'A finding in each of the company’s trackers',
    reply: { tickets: z.array(Ticket) },
  },
  'POST /findings/:id/tickets': {
    summary: 'Make a ticket of a published finding. A repeat makes no second one.',
    body: z.object({ integrationId: Id }),
    reply: { tickets: z.array(Ticket) },
  },
});

declare module '../api' {
  interface Declared {
    integrationCalls: typeof integrationCalls;
  }
}
