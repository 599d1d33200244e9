import { expect, onTestFinished } from 'vitest';
import { integrating } from './integrations';
import type { TestPortal } from './portal';

/** The steps of `integrating`, and those that the tests of Jira and GitHub share. */
export async function tracking(portal: TestPortal) {
  const steps = await integrating(portal);
  const { customer, engineer, callerAs } = steps;
  const admin = callerAs('admin');
  const ticketOf = async ({ id }: { id: string }) => (await customer.read(`/findings/${id}/tickets`)).tickets[0];
  const failRetest = ({ id }: { id: string }, evidence = 'Still **works** on /v2.') =>
    engineer.must(`/findings/${id}/record-retest`, { result: 'open', evidence });

  /** Both hand-over steps, the provider's consent screen and the way back. */
  async function giveConsent(kind: string, service: { url: string }) {
    const { id } = (await customer.read(`/integrations?kind=${kind}&connected=false`)).integrations[0];
    await admin.must(`/settings/oauthapps/${id}`, {
      clientId: 'app',
      clientSecret: 'app-secret',
      authUrl: service.url,
      apiUrl: service.url,
    });
    const { token, loginUrl } = await customer.must(`/integrations/${id}/authenticate`);
    const { redirect } = await customer.must(loginUrl, { token });
    const back = new URL((await fetch(redirect, { redirect: 'manual' })).headers.get('location')!);
    const returned = Object.fromEntries(back.searchParams);
    expect((await callerAs('customer-admin').post('/integrations/consent', returned)).status).toBe(400);
    const { integration } = await customer.must('/integrations/consent', returned);
    expect((await customer.post('/integrations/consent', returned)).status).toBe(400);
    onTestFinished(async () => void (await customer.delete(`/integrations/${integration.id}`)));
    expect(integration).toMatchObject({ health: 'unfinished', hasConsent: true });
    return `/integrations/${integration.id}`;
  }

  /** Publishes too long a finding, whose ticket must be cut with a link to the rest and keep the remedy. */
  async function expectCut(textOfTicket: () => string) {
    await steps.publish({
      title: '@'.repeat(200),
      evidence: `\`\`\`\n${'GET /😀 HTTP/1.1\n'.repeat(6000)}\`\`\``,
      remediation: 'Bind the values.',
    });

    expect(textOfTicket()).toContain('This was cut. Read the rest in the portal.');
    expect(textOfTicket()).toContain('Bind the values.');
  }

  return { ...steps, admin, ticketOf, failRetest, giveConsent, expectCut };
}
