import type { Page } from '@playwright/test';
import { hasSimpleSaml, samlProvider } from '../support/services/saml-provider';
import { expect, inDialog, test } from './fixtures';

const PASSWORD = 'quarry velvet anchor nineteen';
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

async function invited(inviter: Page, email: string, path = '/api/users') {
  const data = { name: 'Robin Example', email, roles: ['customer-admin'] };
  expect((await inviter.request.post(path, { data, headers: { 'x-requested-with': 'tests' } })).ok()).toBe(true);
}

test('a passkey is made at activation, signs in alone, and confirms a sensitive change', async ({
  as,
  newPage,
  demo,
}) => {
  await invited(await as('customer-admin'), 'passkey@example.com');
  const page = await newPage();
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('WebAuthn.enable');
  await devTools.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
  // A passkey needs a host name.
  const site = demo.url.replace('127.0.0.1', 'localhost');
  await page.goto((await demo.mailedLink('passkey@example.com')).replace(demo.url, site));
  await press(page, 'Use a passkey instead of an app');
  await page.getByLabel('New password').fill(PASSWORD);
  await press(page, 'Activate my account');
  const code = (await page.locator('pre').innerText()).split('\n')[0]!;

  await page.context().clearCookies();
  await page.goto(`${site}/auth/login`);
  await press(page, 'Use a passkey');
  await page.waitForURL(/\/app/);

  await page.context().clearCookies();
  await page.goto(`${site}/app/settings/user?tab=security`);
  await page.getByLabel('Email').fill('passkey@example.com');
  await page.getByLabel(/^Password/).fill(PASSWORD);
  await press(page, 'Continue');
  await page.getByLabel('Verification code').fill(code);
  await press(page, 'Sign in');
  await expect(page.getByText('Passkey for localhost')).toBeVisible();
  await inDialog(page, 'Change password', 'Change password', async (dialog) => {
    await dialog.getByLabel('Your current password').fill('half typed');
    await dialog.getByLabel('New password').fill('lantern gravel pigeon forty');
    await press(page, 'Use a passkey instead');
    await expect(dialog).toContainText('You have confirmed that this is you.');
  });
});

test('SAML is set up from metadata and tested, and an invitee joins through it', async ({ as, newPage, demo }) => {
  test.skip(!hasSimpleSaml, 'It needs Debian’s simplesamlphp.');
  const idp = await samlProvider({ entityId: `${demo.url}/saml/metadata`, replyUrl: `${demo.url}/saml/reply` });
  async function signInThere(page: Page, name: string) {
    for (const field of ['username', 'password']) await page.locator(`input[name=${field}]`).fill(name);
    await page.keyboard.press('Enter');
  }
  try {
    const admin = await as('other-customer-admin', '/app/settings/company?tab=sso');
    await inDialog(admin, 'Set up single sign-on', 'Save', async (dialog) => {
      await dialog.getByLabel('Sign-in name').fill('bank');
      await dialog.getByLabel('SAML 2.0').check();
      await dialog.getByLabel('Your provider’s metadata').fill(await idp.metadata());
      await dialog.getByLabel('The provider enforces a second factor').check();
      await dialog.getByLabel('Your current password').fill(demo.account('other-customer-admin').password);
    });
    await expect(admin.getByText(/Valid until/)).toBeVisible();
    const [tab] = await Promise.all([
      admin.context().waitForEvent('page'),
      admin.getByRole('link', { name: 'Test' }).click(),
    ]);
    await press(tab, 'Continue');
    await signInThere(tab, 'sam');
    await expect(tab.getByText('It knows you as “sam”.')).toBeVisible();

    await invited(admin, 'saml@example.com');
    const page = await newPage();
    await page.goto(await demo.mailedLink('saml@example.com'));
    await press(page, 'Continue with single sign-on');
    await signInThere(page, 'robin');
    await page.waitForURL(/\/app/);

    await page.goto('/app/settings/company?tab=sso');
    await inDialog(page, 'Remove', 'Cancel', async (dialog) => {
      const [other] = await Promise.all([
        page.context().waitForEvent('page'),
        dialog.getByText('Confirm at your provider').click(),
      ]);
      await press(other, 'Continue');
      await signInThere(other, 'robin');
      await expect(dialog).toContainText('You have confirmed that this is you.');
    });
    await inDialog(admin, 'Remove', 'Remove', (dialog) =>
      dialog.getByLabel('Your current password').fill(demo.account('other-customer-admin').password),
    );
  } finally {
    idp.close();
  }
});
