import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { formatMoney } from '../../contract/money';
import { pdfText } from '../support/documents';
import { chooseFile, expect, inDialog, test } from './fixtures';

const here = (page: Page) => new URL(page.url()).pathname;
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function downloaded(page: Page, click: () => Promise<void>) {
  const download = page.waitForEvent('download');
  await click();
  return readFileSync(await (await download).path());
}

test('a partner quotes two services, the customer accepts, sales converts, and the subscription is renewed', async ({
  as,
}) => {
  const partner = await as('vendor-admin', '/app/quotes/create');
  await partner.getByRole('combobox', { name: 'Customer' }).fill('Alder &');
  await partner.getByRole('option', { name: 'Alder & Finch Bank' }).click();
  await button(partner, 'Web application test').click();
  await partner.getByLabel('How many user roles?').fill('-2');
  await partner.getByLabel('How many dynamic pages?').fill('25');
  await button(partner, 'Save draft').click();
  await expect(partner.getByLabel('How many user roles?')).toHaveAccessibleDescription(/whole number/);
  await partner.getByLabel('How many user roles?').fill('2');
  await button(partner, 'Phishing simulation').click();
  const phishing = partner.getByRole('region', { name: 'Phishing simulation' });
  await phishing.getByLabel(/recipients/).fill('437');
  await phishing.getByLabel('Resale price').fill('5,000.5');
  await partner.getByLabel('Tax (%)').fill('10');
  const total = '$13,508.55';
  await expect(partner.getByRole('region', { name: 'Price' })).toContainText(`Customer pays${total}`);
  await button(partner, 'Save draft').click();
  await inDialog(partner, 'Send quote');
  const quote = here(partner);

  const buyer = await as('customer-admin', quote);
  await expect(buyer.getByRole('main')).toContainText(`Total${total}`);
  await expect(buyer.getByRole('main')).not.toContainText(/wholesale|margin/i);
  expect(formatMoney((await (await buyer.request.get(quote.replace('app', 'api'))).json()).quote.total, 'USD')).toBe(
    total,
  );
  expect(await pdfText(await downloaded(buyer, () => button(buyer, 'Download PDF').click()))).toContain(
    `Total ${total}`,
  );
  await inDialog(buyer, 'Accept quote', 'Accept quote', (dialog) =>
    dialog.getByLabel('Purchase order').fill('PO-4471'),
  );

  const sales = await as('sales', quote);
  await inDialog(sales, 'Convert to subscription', 'Convert to subscription', async (dialog) => {
    await dialog.getByLabel('Project for Web application test').fill('Loan portal');
    await dialog.getByLabel('Project for Phishing simulation').fill('Branch staff');
  });
  await sales.waitForURL(/subscriptions/);
  const subscription = here(sales);

  const seller = await as('vendor-admin', subscription);
  await expect(seller.getByRole('main')).toContainText('Wholesale');
  await expect(seller.getByRole('region', { name: 'Orders' })).toHaveCount(0);
  await seller.close();

  const manager = await as('manager', subscription);
  for (const [project, answer] of [
    ['Loan portal', /dynamic pages\?\s*25/],
    ['Branch staff', /recipients.*\s*437/],
  ] as const) {
    await manager.goto(subscription);
    await manager.goto(`${await manager.getByRole('link', { name: project }).getAttribute('href')}?tab=scope`);
    await expect(manager.getByRole('main')).toContainText(answer);
  }

  await partner.goto(subscription);
  await button(partner, 'Renew').click();
  await expect(partner.getByRole('region', { name: 'Services' })).toContainText('437');
  await inDialog(partner, 'Send quote');
  await buyer.goto(here(partner));
  await inDialog(buyer, 'Accept quote');
  await sales.goto(here(partner));
  await inDialog(sales, 'Convert to subscription');
  await expect(sales.getByRole('link', { name: 'Loan portal' })).toBeVisible();
  await sales.getByRole('link', { name: 'The term before' }).click();
  await expect(sales).toHaveURL(subscription);
  await expect(sales.getByRole('link', { name: 'The next term' })).toBeVisible();

  await sales.goto(`/app/invoicing?filter=${JSON.stringify({ q: 'PO-4471', state: ['due'] })}`);
  await inDialog(sales, 'Mark invoiced');
  await expect(sales.getByText('Nothing matches')).toBeVisible();
});

test('sales imports customers, edits them together, keeps the view, exports it and finds one', async ({ as }) => {
  const page = await as('sales', '/app/customers');
  await button(page, 'Import').click();
  const buffer = Buffer.from('Leads\n\nFirm;E-mail\nQuöll North;a@example.com\nQuöll South;\nBroken;nope\n', 'latin1');
  await chooseFile(page, button(page, 'Choose a file'), { name: 'leads.csv', mimeType: 'text/csv', buffer });
  await expect(page.getByText('No column is matched to “Company name”')).toBeVisible();
  await page.getByRole('combobox', { name: 'Company name' }).click();
  await page.getByRole('option', { name: 'Firm' }).click();
  await button(page, 'Import 2 rows').click();
  await expect(page.getByText('1 refused, 2 added')).toBeVisible();
  await button(page, 'Done').click();

  await page.getByLabel('Search this list').fill('quoll');
  await expect(page.getByText('2 customers')).toBeVisible();
  await button(page, 'Select rows').click();
  await page.getByLabel('Select all on this page').check();
  await inDialog(page, 'Change selected', 'Apply', async (dialog) => {
    await dialog.getByRole('combobox', { name: /^Industry/ }).click();
    await page.getByRole('option', { name: 'Legal' }).click();
  });
  await inDialog(page, 'Keep this view', 'Save view', (dialog) => dialog.getByLabel('Name').fill('New leads'));
  await page.goto('/app/customers');
  await page.getByRole('link', { name: 'New leads' }).click();
  await expect(page.getByText('2 customers')).toBeVisible();
  await button(page, 'Export').click();
  const csv = await downloaded(page, () => page.getByRole('menuitem', { name: 'CSV' }).click());
  expect(
    csv
      .toString()
      .trim()
      .split('\r\n')
      .slice(1)
      .map((row) => row.split(',', 2).join()),
  ).toEqual(['Quöll North,Legal', 'Quöll South,Legal']);

  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Search everywhere' }).fill('oll sou');
  await expect(page.getByRole('option', { name: 'Quöll South' })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Quöll South' })).toBeVisible();
  await inDialog(page, 'Move to another partner', 'Move customer', async (dialog) => {
    await dialog.getByLabel('New partner').fill('Bluepine');
    await page.getByRole('option', { name: /Bluepine/ }).click();
  });
  await expect(page.getByRole('link', { name: 'Bluepine Managed Services' })).toBeVisible();

  await page.goto('/app/customers');
  await button(page, 'New customer').click();
  await page.getByLabel('Company name').fill('Quoll North, Ltd.');
  await expect(page.getByText('“Quöll North” is already a customer')).toBeVisible();
});

test('an admin adds a service and orders its questions by keyboard and by dragging', async ({ as }) => {
  const page = await as('admin', '/app/settings/admin?tab=catalog');
  await inDialog(page, 'New service', 'Create service', async (dialog) => {
    await dialog.getByLabel(/^Name/).fill('Wireless survey');
    await dialog.getByLabel('Day rate in USD').fill('1200');
    await dialog.getByLabel('Add a currency').fill('JPY');
    await page.getByRole('option', { name: 'JPY' }).click();
    await dialog.getByLabel('Day rate in JPY').fill('180000');
  });
  await expect(page.getByRole('region', { name: 'Wireless survey' })).toContainText('¥180,000');
  for (const text of ['Sites?', 'Networks?', 'Floors?'])
    await inDialog(page, 'Add question', 'Add question', (dialog) => dialog.getByLabel(/^Question/).fill(text));
  const rows = page.getByRole('region', { name: 'Scoping questions' }).getByRole('listitem');
  async function expectOrder(move: () => Promise<void>, order: RegExp[]) {
    await Promise.all([page.waitForResponse('**/questions/order'), move()]);
    await expect(rows).toHaveText(order);
  }
  await button(page, 'Move Sites? down').focus();
  await expectOrder(() => page.keyboard.press('Enter'), [/Networks/, /Sites/, /Floors/]);
  await expect(button(page, 'Move Sites? down')).toBeFocused();
  await expectOrder(
    () => rows.last().getByTitle('Drag to reorder').dragTo(rows.first()),
    [/Floors/, /Networks/, /Sites/],
  );
  await page.reload();
  await expect(rows).toHaveText([/Floors/, /Networks/, /Sites/]);
});

test('a partner adds a customer inside the builder, and the open chat leaves Save in reach', async ({ as }) => {
  const page = await as('vendor-admin', '/app/quotes/create');
  await page.setViewportSize({ width: 1440, height: 800 });
  await button(page, 'Phishing simulation').click();
  await inDialog(page, 'New customer', 'Create customer', (dialog) =>
    dialog.getByLabel('Company name').fill('Walk-in Ltd'),
  );
  await expect(page.getByRole('combobox', { name: 'Customer' })).toHaveValue('Walk-in Ltd');
  await expect(page.getByText('Partner’s margin')).toBeVisible();
  await button(page, 'Sales help').click();
  const panel = (await page.getByRole('region', { name: 'Chat' }).boundingBox())!;
  const save = (await button(page, 'Save draft').boundingBox())!;
  expect(save.x + save.width).toBeLessThan(panel.x);
});

test('the bulk bar stays in view, and the audit log keeps its filters in the address', async ({ as }) => {
  const page = await as('admin', '/app/customers');
  await page.setViewportSize({ width: 1440, height: 400 });
  await button(page, 'Select rows').click();
  await expect(button(page, 'Change selected')).toBeVisible();
  await page.getByRole('row').last().scrollIntoViewIfNeeded();
  await page.mouse.wheel(0, 150);
  await expect(page.getByRole('heading', { level: 1 })).not.toBeInViewport();
  await expect(button(page, 'Change selected')).toBeInViewport();

  await page.getByRole('link', { name: 'Alder & Finch Bank' }).click();
  await page.getByRole('link', { name: 'Show in the audit log' }).click();
  await page.getByLabel('Search this list').fill('quote.sent');
  await expect(page).toHaveURL(/tab=audit.*quote\.sent/);
  await page.reload();
  await expect(page.getByLabel('Search this list')).toHaveValue('quote.sent');
  await expect(page.getByRole('combobox', { name: 'Customer' })).toHaveValue('Alder & Finch Bank');
  await expect(page.getByRole('row').nth(1)).toContainText('Quote: sent');
});

test('every row that matches can be selected, beyond the page', async ({ as }) => {
  const page = await as('admin', '/app/customers?perPage=2');
  await button(page, 'Select rows').click();
  const selectAll = page.getByRole('button', { name: /^Select all \d+$/ });
  const count = (await selectAll.innerText()).replace('Select all ', '');
  await selectAll.click();
  await expect(page.getByText(`${count} customers selected`)).toBeVisible();
});

test('the admin deletes a customer from its page, and erases it at once', async ({ as, demo }) => {
  // A sign-in that is older than a few minutes would be asked for a code too.
  demo.signIns.delete('admin');
  const page = await as('admin', '/app/customers');
  await inDialog(page, 'New customer', 'Create customer', async (dialog) => {
    await dialog.getByLabel('Company name').fill('Short-lived Ltd');
    await dialog.getByRole('combobox', { name: 'Partner' }).click();
    await page.getByRole('option', { name: 'Direct' }).click();
  });
  const confirm = (dialog: Locator) => dialog.getByLabel('Your current password').fill(demo.account('admin').password);
  await inDialog(page, 'Delete', 'Delete', confirm);
  await expect(page.getByText('The company is deleted.')).toBeVisible();
  await page.getByRole('row', { name: 'Short-lived Ltd' }).getByRole('button', { name: 'Erase now' }).click();
  await confirm(page.getByRole('dialog'));
  await page.getByRole('dialog').getByRole('button', { name: 'Erase now' }).click();
  await expect(page.getByText('Short-lived Ltd is erased.')).toBeVisible();
  await expect(page.getByText('was not found')).toBeHidden();
});
