import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { ROLES } from '@contract/roles';
import { runSallyport } from '../support/process';
import { activate, expect, test } from './fixtures';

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

test("an empty firm's printed link creates its first admin, once", async ({ newPage }) => {
  const dataDir = mkdtempSync(join(tmpdir(), 'sallyport-empty-'));
  const server = runSallyport(['serve', '--port', '0', '--data', dataDir]);
  try {
    await server.ready;
    await expect.poll(() => server.output.stdout).toContain('/auth/setup');
    const link = /http\S+setup\S+/.exec(server.output.stdout)![0];
    const page = await newPage();
    await page.goto(link);
    await page.getByLabel('Firm name').fill('Example Testing');
    await page.getByLabel('Your name').fill('First Admin');
    await page.getByLabel('Your email').fill('first@example.com');
    await page.getByRole('button', { name: 'Continue' }).click();
    await activate(page);
    await expect(page.getByRole('navigation', { name: 'Main' })).toContainText('Example Testing');
    await expect(page.getByRole('region', { name: 'Set up your firm' })).toContainText('0 of 11 done');
    await page.goto(link);
    await expect(page.getByText('This link has already been used.')).toBeVisible();
    await expect(page.getByLabel('Firm name')).toHaveCount(0);
  } finally {
    await server.stop();
    rmSync(dataDir, { recursive: true, force: true });
  }
});

test('a menu has at most ten entries, and the group of the open page shows its pages', async ({ as }) => {
  // The link that this adds must fit too. Nobody follows it.
  const data = { partnerPortalUrl: 'https://partners.halyard.example' };
  await expect(
    await (await as('admin')).request.post('/api/settings', { data, headers: { 'x-requested-with': 'test' } }),
  ).toBeOK();
  for (const role of ROLES) {
    const page = await as(role, '/app/');
    const menu = page.getByRole('navigation', { name: 'Main' });
    await expect(menu.getByRole('link', { name: 'Home' })).toBeVisible();
    await expect(menu.getByRole('link', { name: 'Home' })).toHaveAttribute('aria-current', 'page');
    expect(await menu.getByRole('link').or(menu.getByRole('button')).count(), role).toBeLessThanOrEqual(10);
    await page.close();
  }
  const page = await as('admin', '/app/scans');
  const menu = page.getByRole('navigation', { name: 'Main' });
  await expect(menu.getByRole('link', { name: 'Scans' })).toHaveAttribute('aria-current', 'page');
  await menu.getByRole('button', { name: 'Finance' }).click();
  await expect(menu.getByRole('link', { name: 'Scans' })).toHaveCount(0);
  await menu.getByRole('link', { name: 'Invoicing' }).click();
  await expect(page).toHaveURL(/\/app\/invoicing/);
});

test('Ctrl-K opens a page or a single setting, and offers none of another role', async ({ as }) => {
  const search = async (page: Page, text: string) => {
    await page.getByRole('button', { name: /^Search everywhere/ }).click();
    await page.getByRole('combobox', { name: 'Search everywhere' }).fill(text);
  };
  const admin = await as('admin');
  await search(admin, 'capac');
  await admin.keyboard.press('Enter');
  await expect(admin.getByRole('heading', { name: 'Capacity' })).toBeVisible();
  await search(admin, 'days pay');
  await admin.keyboard.press('Enter');
  await expect(admin.getByLabel('Days to pay')).toBeFocused();
  await expect(admin.getByLabel('Days to pay')).toBeInViewport();

  await admin.getByRole('combobox', { name: 'Find a setting' }).fill('oauth');
  await admin.keyboard.press('Enter');
  await expect(admin).toHaveURL(/tab=connections$/);
  await expect(admin.getByRole('tab', { selected: true })).toHaveText(['Outside services', 'Connections']);

  const engineer = await as('engineer');
  await search(engineer, 'two-person');
  await expect(engineer.getByText('Nothing matches.')).toBeVisible();
});

test('each setting that the search offers is on its tab', async ({ as }) => {
  test.setTimeout(300_000);
  const page = await as('admin', '/app/settings/admin');
  const box = page.getByRole('combobox', { name: 'Find a setting' });
  await box.click();
  await expect(page.getByRole('option').first()).toBeVisible();
  const offered = await page.getByRole('option').allInnerTexts();
  await page.keyboard.press('Escape');
  for (const [label, within] of offered.map((text) => text.split(/\n+/) as [string, string])) {
    if (!within.includes('›')) continue;
    await box.fill(`${label} ${within.replace('›', '')}`);
    await page
      .getByRole('option')
      .filter({ has: page.getByText(label, { exact: true }) })
      .click();
    await expect.soft(page.getByRole('tabpanel').locator(':focus').first(), label).toBeInViewport();
  }
});
