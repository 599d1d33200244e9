import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { png } from '../support/factories';
import { linkIn } from '../support/mail';
import { runSallyport } from '../support/process';
import { startSmtp } from '../support/smtp';
import { totp } from '../support/totp';
import { activate, chooseFile, expect, inDialog, test } from './fixtures';

// A firm of its own, whose mail goes through a real SMTP server. Each test goes on from the one before.
test.describe.configure({ mode: 'serial' });

const EMAIL = 'ines@client.example';
const dataDir = mkdtempSync(join(tmpdir(), 'sallyport-identity-'));
let smtp: Awaited<ReturnType<typeof startSmtp>>;
let server: ReturnType<typeof runSallyport>;
let url: string;
let password = 'quarry velvet anchor nineteen';
let codes: string[];
let secret: string;
let usedCode: string;

test.beforeAll(async () => {
  smtp = await startSmtp();
  server = runSallyport(['serve', '--port', '0', '--data', dataDir], { SMTP_URL: smtp.url });
  url = await server.ready;
});
test.afterAll(async () => {
  await server.stop();
  await smtp.close();
  rmSync(dataDir, { recursive: true, force: true });
});

async function mailTo(address: string, about: RegExp) {
  const find = () =>
    smtp.received.findLast(({ recipients, subject }) => recipients.includes(address) && about.test(subject ?? ''));
  await expect.poll(find).toBeDefined();
  return find()!;
}

async function post(page: Page, path: string, data: object) {
  return (await page.request.post(`${url}/api/${path}`, { data, headers: { 'x-requested-with': 'tests' } })).json();
}

const click = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const heading = (page: Page, name: string) => expect(page.getByRole('heading', { name })).toBeVisible();

async function givePassword(page: Page) {
  await page.getByLabel('Email').fill(EMAIL);
  await page.getByLabel(/^Password/).fill(password);
  await click(page, 'Continue');
}

async function signIn(page: Page, code = codes.pop()!) {
  await givePassword(page);
  await page.getByLabel('Verification code').fill(code);
  await click(page, 'Sign in');
}

async function signedIn(page: Page, path = '/app') {
  await page.goto(url + path);
  await signIn(page);
  await page.waitForURL(url + path);
  return page;
}

async function choosePassword(page: Page, link: string, chosen: string) {
  await page.goto(link);
  await page.getByLabel('New password').fill((password = chosen));
  await click(page, 'Save the password');
  await page.getByRole('link', { name: 'Go to sign-in' }).click();
}

test("a partner admin's invitation goes by SMTP, in the partner's look, and leads to the invitee's first sign-in", async ({
  newPage,
}) => {
  const admin = await newPage();
  await expect.poll(() => server.output.stdout).toContain('/auth/setup');
  const setup = {
    token: /token=(\S+)/.exec(server.output.stdout)![1],
    firmName: 'Firm',
    name: 'First',
    email: 'first@firm.example',
  };
  await admin.goto(`${url}/auth/activate?token=${(await post(admin, 'auth/setup', setup)).token}`);
  await activate(admin);
  const { vendor } = await post(admin, 'vendors', { name: 'Reseller' });
  const { customer } = await post(admin, `vendors/${vendor.id}/customers`, { name: 'Client' });
  await post(admin, `vendors/${vendor.id}/users`, {
    name: 'Pat',
    email: 'pat@reseller.example',
    roles: ['vendor-admin'],
  });

  const partner = await newPage();
  await partner.goto(linkIn(await mailTo('pat@reseller.example', /invitation/)));
  await activate(partner);
  await partner.goto(`${url}/app/settings/company?tab=branding`);
  await partner.getByLabel('Display name').fill('Reseller Secure');
  await partner.getByLabel('Color', { exact: true }).fill('#FFCC00');
  await expect(partner.getByText('will use a darker shade')).toBeVisible();
  await click(partner, 'Save');
  await expect(partner).toHaveTitle('Company · Reseller Secure');
  await chooseFile(partner, partner.getByRole('button', { name: 'Upload a logo' }), {
    name: 'logo.png',
    mimeType: 'image/png',
    buffer: await png(),
  });
  await expect(partner.getByRole('navigation', { name: 'Main' }).locator('img')).toHaveJSProperty('naturalWidth', 64);

  await partner.goto(`${url}/app/customers/${customer.id}?tab=users`);
  await inDialog(partner, 'Invite user', 'Send invitation', async (dialog) => {
    await dialog.getByRole('button', { name: 'Paste a list instead' }).click();
    await dialog.getByLabel('Addresses').fill(`Ines Roth <${EMAIL.toUpperCase()}>\nomar@client.example`);
    await dialog.getByLabel('Customer admin').check();
  });
  await mailTo('omar@client.example', /invitation/);
  const mail = await mailTo(EMAIL, /invitation to Reseller Secure/);
  expect(mail.html).toContain('/api/logos/');

  const invitee = await newPage();
  await invitee.goto(linkIn(mail));
  await expect(invitee).toHaveTitle('Join Client · Reseller Secure');
  await invitee.getByLabel('Tax ID').fill('DE-7');
  await click(invitee, 'Save and continue');
  await invitee.getByLabel('New password').fill('password12345');
  await expect(invitee.getByRole('status')).toContainText('easy to guess');
  secret = (await invitee.getByTestId('authenticator-key').innerText()).replaceAll(' ', '');
  await invitee.getByLabel('New password').fill(password);
  await invitee.getByLabel('Code from the app').fill(totp(secret));
  await click(invitee, 'Activate my account');
  const download = invitee.waitForEvent('download');
  await invitee.getByRole('link', { name: 'Download the codes' }).click();
  codes = readFileSync(await (await download).path(), 'utf8')
    .trim()
    .split('\n');
  expect(codes).toHaveLength(10);
  await invitee.getByRole('link', { name: 'Continue to the portal' }).click();

  await click(invitee, 'Account: Ines Roth');
  await invitee.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(invitee).toHaveTitle('Sign in · Reseller Secure');
  usedCode = totp(secret, Date.now() + 30_000);
  await signIn(invitee, usedCode);
  await expect(invitee.getByText('You can accept quotes and follow progress')).toBeVisible();

  await admin.goto(`${url}/app/users`);
  await admin.getByRole('link', { name: 'Ines Roth' }).click();
  await heading(admin, 'Ines Roth');
  await inDialog(admin, 'Confirm');
  await inDialog(admin, 'Edit', 'Save', (dialog) => dialog.getByLabel('Customer member').check());
  await expect(admin.getByRole('region', { name: 'Access' })).toContainText('Customer admin, Customer member');
  await admin.goto(`${url}/app/settings/admin?tab=mail`);
  await click(admin, 'Send a test mail');
  await mailTo(setup.email, /Test mail/);
});

test('a recovery code stands in for the app, once, and a deep link survives the sign-in', async ({ newPage }) => {
  const code = codes.at(-1);
  const page = await signedIn(await newPage(), '/app/settings/user?tab=security');
  await expect(page.getByText('You have 9 unused codes')).toBeVisible();
  const other = await newPage();
  await other.goto(url);
  await signIn(other, code);
  await expect(other.getByRole('alert')).toHaveText('The verification code was incorrect. Please try again.');
});

test('a forgotten password is reset by a link that works once', async ({ newPage }) => {
  const page = await newPage();
  await page.goto(url);
  await page.getByRole('link', { name: 'Forgot your password?' }).click();
  await heading(page, 'Reset your password');
  await page.getByLabel('Email').fill(EMAIL);
  await click(page, 'Send the link');
  const link = linkIn(await mailTo(EMAIL, /Reset your password/));
  await choosePassword(page, link, 'lantern gravel pigeon forty');
  await signIn(page);
  await page.waitForURL(/\/app/);
  await page.goto(link);
  await expect(page.getByText('This link has already been used.')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Get a new link' })).toBeVisible();
});

test('lockdown ends a sign-in; after the reset the same page comes back with its unsent text, in every tab', async ({
  newPage,
}) => {
  smtp.received.length = 0;
  const page = await signedIn(await newPage(), '/app/settings/company');
  await page.getByLabel('Legal name').fill('Client, unsent');
  const secondTab = await page.context().newPage();
  await secondTab.goto(`${url}/app/users`);
  await heading(secondTab, 'Users');

  const owner = await newPage();
  await owner.goto(linkIn(await mailTo(EMAIL, /new device/)));
  await heading(owner, 'Wasn’t this you?');
  expect((await page.request.get(`${url}/api/app/session`)).status()).toBe(200);
  await click(owner, 'Lock my account down');
  await owner.getByRole('link', { name: 'Go to sign-in' }).click();
  await givePassword(owner);
  await expect(owner.getByRole('alert')).toContainText('locked down');
  await choosePassword(owner, linkIn(await mailTo(EMAIL, /locked down/)), 'thistle copper marmot seven');

  // Either this call or the closing of the page's event stream finds that the sign-in has ended.
  await page.getByLabel('Legal name').evaluate((input: HTMLInputElement) => input.form!.requestSubmit());
  await heading(page, 'Your sign-in has ended');
  await click(page, 'Sign in');
  await signIn(page);
  // A lockdown revokes the recovery codes.
  await expect(page.getByRole('alert')).toContainText('incorrect');
  await expect.poll(() => totp(secret, Date.now() + 30_000), { timeout: 35_000 }).not.toBe(usedCode);
  await page.getByLabel('Verification code').fill(totp(secret, Date.now() + 30_000));
  await click(page, 'Sign in');
  await expect(page.getByLabel('Legal name')).toHaveValue('Client, unsent');
  await heading(secondTab, 'Users');
  await click(page, 'Account: Ines Roth');
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(secondTab).toHaveURL(/\/auth\/login$/);
});
