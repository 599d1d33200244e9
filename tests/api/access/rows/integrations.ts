import { eq } from 'drizzle-orm';
import { deliveries, integrations } from '@server/schema/integrations';
import { ssoProviders } from '@server/schema/sign-on';
import type { TestPortal } from '../../../support/portal';
import { always, ANYONE, on, row, sending, SIGNED_IN } from '../table';
import { published } from './findings';

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
const ADMIN = '200 403 403 403 403  403 403 403 403  403 403 401';
const INTEGRATORS = '200 403 403 403 403  403 403 200 403  403 200 401';
const OWNER = '404 404 404 404 404  404 404 200 404  404 404 401';
const COMPANY_ADMINS = '200 403 403 403 403  200 403 200 403  200 200 401';
const answering = (answers: string, status: number) => answers.replaceAll('200', String(status));

const JIRA = '5a11b0a7-0000-4000-8000-000000000001';
const SETTINGS = {
  webhook: { url: 'https://hooks.invalid' },
  github: { repository: 'a/b', token: 't', apiUrl: 'https://github.invalid' },
};

// No row makes a call: the one that would is left unfinished.
const onIntegration =
  (kind: keyof typeof SETTINGS, { body = {}, owner = 'customer-admin', isComplete = true } = {}) =>
  async ({ as, database }: TestPortal) => {
    const { id } = (await (await as(owner)).must('/integrations', { kind, settings: SETTINGS[kind] })).integration;
    await database.db.update(integrations).set({ isComplete }).where(eq(integrations.id, id));
    return { ids: [id as string], body };
  };
const withoutBody = (arrange: ReturnType<typeof onIntegration>) => async (portal: TestPortal) => ({
  ids: (await arrange(portal)).ids,
});

async function ticketRequest(portal: TestPortal) {
  const [integrationId] = (await onIntegration('github')(portal)).ids;
  return published({ integrationId })(portal);
}
async function onDelivery(portal: TestPortal) {
  const { ids, body } = await ticketRequest(portal);
  await (await portal.as('customer-admin')).must(`/findings/${ids[0]}/tickets`, body);
  return { ids: [(await portal.database.db.select().from(deliveries))[0]!.id] };
}
const withPassword =
  (more = {}) =>
  ({ account }: TestPortal) => ({ body: (caller: string) => ({ ...more, password: account(caller)?.password }) });
const withPartnerPortal = async ({ as }: TestPortal) =>
  (await as('admin')).must('/settings', { partnerPortalUrl: 'https://partners.invalid' }).then(() => ({}));

export default [
  row('GET /integrations', INTEGRATORS),
  row('POST /integrations', INTEGRATORS, sending({ kind: 'webhook', settings: SETTINGS.webhook })),
  row('GET /integrations/:id', OWNER, withoutBody(onIntegration('webhook'))),
  row(
    'GET /integrations/:id',
    '200 404 404 404 404  404 404 404 404  404 404 401',
    withoutBody(onIntegration('webhook', { owner: 'admin' })),
  ),
  row('POST /integrations/:id', OWNER, onIntegration('webhook', { body: { name: 'Renamed' } }), {
    'customer-admin': ['name', 'settings', 'projectIds', 'severities', 'events', 'enabled'],
  }),
  row('DELETE /integrations/:id', OWNER, onIntegration('webhook')),
  row('GET /integrations/:id/deliveries', OWNER, withoutBody(onIntegration('webhook'))),
  ...['authenticate', 'backfill', 'poll', 'retry'].map((action) =>
    row(`POST /integrations/:id/${action}`, OWNER, onIntegration('github')),
  ),
  row('POST /integrations/:id/rotate', OWNER, onIntegration('webhook')),
  row('POST /integrations/:id/test', answering(OWNER, 409), onIntegration('webhook', { isComplete: false })),
  row('POST /integrations/consent', answering(INTEGRATORS, 400), sending({ state: 'unknown', code: 'unknown' })),
  row('POST /deliveries/:id/retry', OWNER, onDelivery),
  row('DELETE /deliveries/:id', OWNER, onDelivery),
  row('GET /findings/:id/tickets', '200 200 404 200 403  404 404 200 200  404 404 401', published()),
  row('POST /findings/:id/tickets', '404 404 404 404 403  404 404 200 200  404 404 401', ticketRequest),
  row('GET /settings/oauthapps', ADMIN),
  row('POST /settings/oauthapps/:id', ADMIN, () => ({
    ids: [JIRA],
    body: { clientId: 'app', clientSecret: 'secret' },
  })),

  row('POST /ssoauth/partnerportal', '200 403 200 403 403  200 200 403 403  200 403 401', withPartnerPortal),
  row('POST /handover', '400 403 400 403 403  400 400 400 403  400 400 401', sending({ token: 'unknown' })),
  row('GET /ssoauth/jwks', ANYONE),

  row('POST /auth/sso/start', always(400), sending({ company: 'unknown' })),
  row('POST /auth/sso/finish', always(400), sending({ query: '?state=unknown' })),
  row('GET /users/me/sso', SIGNED_IN),
  row('POST /users/me/sso', answering(SIGNED_IN, 409), withPassword()),
  row('GET /company/sso', COMPANY_ADMINS),
  row(
    'POST /company/sso',
    answering(COMPANY_ADMINS, 400),
    withPassword({ handle: 'acme', issuer: 'none', clientId: 'portal' }),
  ),
  row('DELETE /company/sso', answering(COMPANY_ADMINS, 409), withPassword()),
  row('POST /users/:id/sso-link', '404 403 403 404 404  404 404 200 403  404 404 401', async (portal) => {
    const provider = {
      handle: 'alder',
      issuer: 'https://idp.invalid',
      clientId: '',
      secret: '',
      isRequired: false,
      enforcesSecondFactor: false,
    };
    await portal.database.db
      .insert(ssoProviders)
      .values({ ...provider, customerId: portal.id('alder'), createdAt: portal.clock.now() });
    return on('customer-member')(portal);
  }),

  row('GET /users/me/tokens', SIGNED_IN),
  row('POST /users/me/tokens', SIGNED_IN, withPassword({ name: 'Script', access: 'read' })),
  row('DELETE /users/me/tokens/:id', '404 404 200 404 404  404 404 404 404  404 404 401', async ({ as, account }) => {
    const body = { name: 'Script', access: 'read', password: account('sales').password };
    return { ids: [(await (await as('sales')).must('/users/me/tokens', body)).apiToken.id] };
  }),
];
