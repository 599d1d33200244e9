import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runSallyport } from '../support/process';
import { activate, expect, inDialog, test } from './fixtures';

test('the root leads to the sign-in, a sample account reaches the page that was asked for, and signing out ends it', async ({
  newPage,
}) => {
  const page = await newPage();
  await page.goto('/');
  await expect(page).toHaveURL(/\/auth\/login$/);
  await page.goto('/app/customers');
  await page.getByRole('button', { name: /Partner member/ }).click();
  await expect(page.getByLabel('Verification code')).toHaveValue(/^\d{6}$/);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page.getByRole('heading', { name: 'Customers' })).toBeVisible();

  await page.getByRole('button', { name: /^Account/ }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page).toHaveURL(/\/auth\/login$/);
  expect((await page.request.get('/api/app/session')).status()).toBe(401);
});

test('an unknown address shows the not-found page, and a page of another role says so', async ({ as }) => {
  const page = await as('engineer');
  for (const path of ['/nowhere', '/auth/nowhere', '/app/nowhere', '/app/customers/1']) {
    await page.goto(path);
    await expect(page.getByRole('heading', { name: 'Page not found' })).toBeVisible();
  }
  for (const path of ['/app/quotes', '/app/workflows/proofreading']) {
    await page.goto(path);
    await expect(page.getByRole('heading', { name: 'Not open to your role' })).toBeVisible();
  }
});

test('every navigation scrolls to the top, Back included', async ({ as }) => {
  const page = await as('manager', '/app/findings');
  await page.locator('tbody').getByRole('link').last().click();
  await expect(page.getByRole('heading', { name: 'Description' })).toBeVisible();
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await page.goBack();
  await expect(page.getByRole('heading', { name: 'Findings' })).toBeVisible();
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test('a bad field gets its message beside it, and the typing survives that and a reload', async ({ as }) => {
  const page = await as('vendor-admin', '/app/customers');
  await page.getByRole('button', { name: 'New customer' }).click();
  await page.getByLabel('Company name').fill('Quillon Marine');
  await page.getByLabel('Contact email').fill('no address');
  await page.getByRole('button', { name: 'Create customer' }).click();
  await expect(page.getByLabel('Contact email')).toHaveAccessibleDescription(
    'Enter an email address, such as name@example.com.',
  );
  await page.reload();
  await expect(page.getByLabel('Company name')).toHaveValue('Quillon Marine');
  await page.getByLabel('Contact email').fill('info@quillon.example');
  await page.getByRole('button', { name: 'Create customer' }).click();
  await expect(page.getByRole('heading', { name: 'Quillon Marine' })).toBeVisible();
  await page.goto('/app/customers');
  await expect(page.getByRole('link', { name: 'Quillon Marine' })).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
});

test('two people who edit one customer keep both changes, and are warned about one field', async ({ as }) => {
  const first = await as('sales', '/app/customers');
  await first.getByRole('link', { name: 'Juniper Payroll' }).click();
  await first.getByRole('button', { name: 'Edit' }).click();
  const second = await as('vendor-admin', new URL(first.url()).pathname);
  await inDialog(second, 'Edit', 'Save', (dialog) => dialog.getByLabel('Phone').fill('555 0001'));
  await first.getByLabel('Tax ID').fill('US-42');
  await first.getByRole('button', { name: 'Save' }).click();
  await expect(first.getByRole('complementary')).toContainText(/555 0001.*US-42/s);

  await first.getByRole('button', { name: 'Edit' }).click();
  await inDialog(second, 'Edit', 'Save', (dialog) => dialog.getByLabel('Phone').fill('555 0002'));
  await first.getByLabel('Phone').fill('555 0003');
  await first.getByRole('button', { name: 'Save' }).click();
  await expect(first.getByRole('dialog')).toContainText('Someone else changed the contact phone');
  await first.getByRole('button', { name: 'Save' }).click();
  await expect(first.getByRole('complementary')).toContainText('555 0003');
});

test("an empty firm's printed link creates its first admin, once", async ({ newPage }) => {
  const dataDir = mkdtempSync(join(tmpdir(), 'sallyport-empty-'));
  const server = runSallyport(['serve', '--port', '0', '--data', dataDir]);
  try {
    await server.ready;
    await expect.poll(() => server.output.stdout).toContain('/auth/setup');
    const link = /http\S+setup\S+/.exec(server.output.stdout)![0];
    const page = await newPage();
    const fillIn = async () => {
      await page.goto(link);
      await page.getByLabel('Firm name').fill('Example Testing');
      await page.getByLabel('Your name').fill('First Admin');
      await page.getByLabel('Your email').fill('first@example.com');
      await page.getByRole('button', { name: 'Continue' }).click();
    };
    await fillIn();
    await activate(page);
    await expect(page.getByRole('navigation', { name: 'Main' })).toContainText('Example Testing');
    await expect(page.getByRole('region', { name: 'Set up your firm' })).toContainText('0 of 5 done');
    await fillIn();
    await expect(page.getByRole('alert')).toHaveText('This link has already been used.');
  } finally {
    await server.stop();
    rmSync(dataDir, { recursive: true, force: true });
  }
});
