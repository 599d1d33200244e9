import type { Page } from '@playwright/test';
import { identityProvider } from '../support/services/identity-provider';
import { jiraStandIn } from '../support/services/jira';
import { standIn } from '../support/services/stand-in';
import { expect, inDialog, test } from './fixtures';

async function call(page: Page, path: string, data?: object, method = data ? 'POST' : 'GET') {
  const reply = await page.request.fetch(`/api/${path}`, { method, data, headers: { 'x-requested-with': 'tests' } });
  expect(reply.status(), await reply.text()).toBe(200);
  return reply.json();
}

test('publish, ticket, close the ticket, retest, reopen', async ({ as }) => {
  const jira = await jiraStandIn();
  const admin = await as('admin', '/app/settings/admin?tab=connections');
  await admin.getByRole('group', { name: 'Jira Cloud' }).getByRole('button', { name: 'Set up' }).click();
  for (const [label, value] of Object.entries({
    'Client ID': 'app',
    'Client secret': 'app-secret',
    'Consent address': jira.url,
    'API address': jira.url,
  }))
    await admin.getByRole('dialog').getByLabel(label).fill(value);
  await admin.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect(admin.getByText('Customers connect by giving their consent.')).toBeVisible();

  const [customer, engineer] = [await as('other-customer-admin', '/app/integrations'), await as('engineer')];
  await customer.getByRole('link', { name: /Jira Cloud/ }).click();
  await customer.getByRole('button', { name: 'Connect with Jira Cloud' }).click();
  await expect(customer.getByText('The consent is given.')).toBeVisible();
  await customer.getByLabel('Project key').fill('SEC');
  await customer.getByRole('button', { name: 'Save' }).click();
  await customer.getByRole('button', { name: 'Test connection' }).click();
  await expect(customer.getByText('Jira lets Dev Bot create tickets in SEC.')).toBeVisible();

  const { company, user } = await call(customer, 'app/session');
  const { project } = await call(admin, `customers/${company.id}/projects`, { name: 'Booking app', serviceIds: [] });
  await call(admin, `projects/${project.id}/scope`, { targets: ['book.example.com'] });
  const assessmentId = project.currentAssessmentId;
  const today = new Date().toISOString().slice(0, 10);
  const engineerIds = [(await call(engineer, 'app/session')).user.id];
  await call(admin, `projects/${project.id}/schedule`, { assessmentId, startsOn: today, endsOn: today, engineerIds });
  await call(customer, `assessments/${assessmentId}/authorize`, { name: user.name });
  await call(engineer, `assessments/${assessmentId}/start`, {});
  const { finding } = await call(engineer, `assessments/${assessmentId}/findings`, {
    title: 'Anyone can cancel a booking',
    severity: 'high',
  });
  await call(engineer, `findings/${finding.id}/ready`, {});
  const { statusUpdate } = await call(engineer, `assessments/${assessmentId}/statusupdates`, {});
  await call(engineer, `statusupdates/${statusUpdate.id}/findings`, { findingId: finding.id });
  await call(engineer, `statusupdates/${statusUpdate.id}/end`, {});

  await expect(customer.getByRole('row', { name: /Anyone can cancel.*Finding published.*Delivered/ })).toBeVisible();
  jira.issues[0]!.category = 'done';
  await customer.getByRole('button', { name: 'Check tickets now' }).click();
  await expect(customer.getByText('The tickets were checked.')).toBeVisible();
  const integration = new URL(customer.url()).pathname.replace('/app/', '');
  await customer.getByRole('link', { name: /Anyone can cancel/ }).click();
  const tickets = customer.getByRole('region', { name: 'Tickets' });
  await expect(tickets).toContainText(/SEC-1.*Closed/);

  await engineer.goto('/app/retests');
  await engineer.getByRole('link', { name: finding.title }).click();
  await expect(engineer.getByText('SEC-1 was closed in Jira Cloud.')).toBeVisible();
  await inDialog(engineer, 'Record a retest', 'Record', async (dialog) => {
    await dialog.getByRole('radio', { name: /open|not fixed/i }).check();
    await dialog.getByRole('textbox').first().fill('The mobile API still allows it.');
  });
  await expect(tickets).toContainText(/SEC-1.*Open/);
  expect(jira.issues).toMatchObject([{ category: 'new' }]);
  expect(JSON.stringify(jira.issues[0]!.comments)).toContain('The mobile API still allows it.');
  await call(customer, integration, {}, 'DELETE');
  jira.close();
});

test('a company sets up single sign-on, and an invitee joins and returns through it', async ({ as, demo, newPage }) => {
  const idp = await identityProvider(`${demo.url}/auth/sso`);
  const { password } = demo.account('other-vendor-admin');
  const admin = await as('other-vendor-admin', '/app/settings/company?tab=sso');
  await inDialog(admin, 'Set up single sign-on', 'Save', async (dialog) => {
    const { issuer, clientId, clientSecret } = idp.settings;
    for (const [label, value] of Object.entries({
      'Sign-in name': 'reseller',
      Issuer: issuer,
      'Client ID': clientId,
      'Client secret': clientSecret,
      'Your current password': password,
    }))
      await dialog.getByLabel(label).fill(value);
    await dialog.getByLabel('The provider enforces a second factor').check();
  });
  await call(admin, 'users', { name: 'Sam Federated', email: 'sam.federated@example.com', roles: ['vendor-member'] });
  idp.account = 'sam';
  const invitee = await newPage();
  await invitee.goto(await demo.mailedLink('sam.federated@example.com'));
  await invitee.getByRole('button', { name: 'Continue with single sign-on' }).click();
  await invitee.waitForURL(/\/app/);

  const partnerPortal = await standIn(() => [200, 'Welcome, partner', { 'content-type': 'text/plain' }]);
  await expect(invitee.getByRole('link', { name: 'Home' })).toBeVisible();
  await expect(invitee.getByRole('button', { name: 'Partner portal' })).toBeHidden();
  await call(await as('admin'), 'settings', { partnerPortalUrl: partnerPortal.url });
  const later = await newPage();
  await later.goto('/app/quotes');
  await later.getByRole('link', { name: 'Use single sign-on' }).click();
  await later.getByLabel('sign-in name').fill('reseller');
  await later.getByRole('button', { name: 'Continue' }).click();
  await later.waitForURL(/\/app\/quotes/);
  await later.getByRole('button', { name: 'Partner portal' }).click();
  await expect(later.getByText('Welcome, partner')).toBeVisible();
  await call(admin, 'company/sso', { password }, 'DELETE');
  for (const server of [idp, partnerPortal]) server.close();
});

test('a token is shown once, and the reference describes the call that it makes', async ({ as, demo, request }) => {
  const page = await as('engineer', '/app/settings/user?tab=tokens');
  await page.getByRole('button', { name: 'New token' }).click();
  await page.getByLabel(/^Name/).fill('Nightly scan');
  await page.getByLabel('Your current password').fill(demo.account('engineer').password);
  await page.getByRole('button', { name: 'Create token' }).click();
  const token = await page.getByText(/^sallyport_/).innerText();
  await page.getByRole('button', { name: 'I have copied it' }).click();
  expect((await request.get(`${demo.url}/api/scans`, { headers: { authorization: `Bearer ${token}` } })).status()).toBe(
    200,
  );
  await page.getByRole('link', { name: 'API reference' }).click();
  await page.getByLabel('Find a call').fill('post /api/scans');
  await page.getByRole('button', { name: /^POST\s*\/api\/scans\s/ }).click();
  await expect(page.getByText('-F projectId=')).toBeVisible();
});
