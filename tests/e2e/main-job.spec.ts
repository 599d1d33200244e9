import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { pdfText } from '../support/documents';
import { findProgram } from '../support/programs';
import { hasSamples, NO_SAMPLES, samplePath } from '../support/samples';
import { activate, chooseFile, expect, inDialog, test, type Demo } from './fixtures';

const EVIDENCE = 'The order page of another shopper opened with <script>alert(1)</script> in its note.';
const day = (offset: number) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);
const here = (page: Page) => new URL(page.url()).pathname;

interface Walk {
  customer: string;
  scanFile: string;
  /** An observation to promote, and the title of the finding that it becomes. */
  observation: RegExp;
  promoted: string;
}

type Fixtures = { as: (key: string, path?: string) => Promise<Page>; newPage: () => Promise<Page>; demo: Demo };

async function walk({ as, newPage, demo }: Fixtures, { customer, scanFile, observation, promoted }: Walk) {
  const email = `admin@${customer.split(' ')[0]!.toLowerCase()}.example`;
  const buyer = await newPage();
  let path = '';

  await test.step('the partner adds a customer, invites its admin and sends a quote', async () => {
    const page = await as('vendor-admin', '/app/customers');
    await inDialog(page, 'New customer', 'Create customer', (dialog) =>
      dialog.getByLabel('Company name').fill(customer),
    );
    await page.getByRole('tab', { name: 'Users' }).click();
    await inDialog(page, 'Invite user', 'Send invitation', async (dialog) => {
      await dialog.getByLabel(/^Name/).fill('Robin Sample');
      await dialog.getByLabel(/^Email/).fill(email);
      await dialog.getByLabel('Customer admin').check();
    });
    await page.getByRole('link', { name: 'New quote' }).click();
    await page.getByRole('button', { name: 'Web application test' }).click();
    await page.getByLabel('How many user roles?').fill('2');
    await page.getByLabel('How many dynamic pages?').fill('25');
    await expect(page.getByRole('region', { name: 'Price' })).toContainText('$7,280.00');
    await page.getByRole('button', { name: 'Save draft' }).click();
    await inDialog(page, 'Send quote');
    path = here(page);
  });

  await test.step("the customer's admin activates and accepts", async () => {
    await buyer.goto(await demo.mailedLink(email, '/auth/activate'));
    await activate(buyer);
    await buyer
      .getByRole('link', { name: /^Q-\d+/ })
      .first()
      .click();
    await expect(buyer.getByRole('main')).toContainText('$7,280.00');
    await expect(buyer.getByRole('main')).not.toContainText('Wholesale');
    await inDialog(buyer, 'Accept quote', 'Accept quote', (dialog) => dialog.getByLabel('Purchase order').fill('PO-1'));
  });

  await test.step('sales converts', async () => {
    const page = await as('sales', path);
    await inDialog(page, 'Convert to subscription');
    await page.getByRole('link', { name: 'Web application test' }).click();
    await page.waitForURL(/projects/);
    path = here(page);
  });

  await test.step('the manager pastes the scope, confirms the admin and schedules', async () => {
    const page = await as('manager', `${path}?tab=scope`);
    await inDialog(page, 'Add to scope', 'Add to scope', (dialog) =>
      dialog.getByLabel('Hosts, ranges and URLs').fill('Shop.Example.com\n127.0.0.1'),
    );
    await expect(page.getByRole('cell', { name: 'shop.example.com', exact: true })).toBeVisible();
    await page.getByRole('link', { name: 'Open current assessment' }).click();
    await inDialog(page, 'Confirm');
    await inDialog(page, 'Schedule', 'Save schedule', async (dialog) => {
      await dialog.getByLabel('First day').fill(day(0));
      await dialog.getByLabel('Last day').fill(day(4));
      await dialog.getByLabel('Engineers').fill('Elena');
      await page.getByRole('option', { name: 'Elena Varga' }).click();
      await expect(dialog).toContainText('Elena Varga is booked for');
    });
    path = here(page);
  });

  await test.step('the customer authorizes', async () => {
    await buyer.goto(path);
    await inDialog(buyer, 'Authorize test', 'Sign authorization', async (dialog) => {
      await expect(dialog).toContainText('shop.example.com');
      await dialog.getByLabel('Your full name').fill('Robin Sample');
    });
  });

  await test.step('the engineer starts, promotes from a scan, writes a finding and submits', async () => {
    const page = await as('engineer', path);
    await page.getByRole('button', { name: 'Start testing' }).click();
    await expect(page.getByRole('link', { name: 'New finding' })).toBeVisible();
    await page.getByRole('tab', { name: 'Scans' }).click();
    await chooseFile(page, page.getByRole('button', { name: 'Import a scan' }), scanFile);
    await page.getByRole('checkbox', { name: observation }).first().check();
    await page.getByRole('button', { name: 'Promote' }).click();
    await expect(page.getByText('Promoted to 1 finding.')).toBeVisible();
    await page.goto(path);
    await expect(page.getByRole('link', { name: promoted })).toBeVisible();

    await page.getByRole('link', { name: 'New finding' }).click();
    await page.getByLabel('Title').fill('Orders can be read by anyone');
    await page.getByRole('button', { name: 'Start writing' }).click();
    await page.getByLabel('CVSS vector').fill('CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N');
    await expect(page.getByText('Scores 7.5, High')).toBeVisible();
    await page.getByRole('textbox', { name: 'Evidence' }).fill(EVIDENCE);
    const screenshot = { name: 'order.png', mimeType: 'image/png', buffer: await page.screenshot() };
    await chooseFile(
      page,
      page.getByRole('group', { name: 'Evidence editor' }).getByRole('button', { name: 'Add screenshot' }),
      screenshot,
    );
    await expect(page.getByLabel('Caption')).toHaveValue('order');
    await expect(page.getByRole('status', { name: 'Save state' })).toHaveText('Saved');
    await expect(page.getByRole('heading', { name: 'Orders can be read by anyone' })).toBeVisible();

    await page.goto(path);
    await inDialog(page, 'Submit for proofreading', 'Submit', (dialog) =>
      expect(dialog).toContainText('“Orders can be read by anyone”, has no remediation'),
    );
  });

  await test.step('the proofreader approves', async () => {
    const page = await as('proofreader', '/app/workflows/proofreading');
    await page.getByRole('row', { name: customer }).getByRole('link').click();
    await inDialog(page, 'Approve and deliver');
  });

  await test.step('the customer reads the finding and downloads the PDF', async () => {
    await buyer.goto(path);
    await buyer.getByRole('link', { name: 'Orders can be read by anyone' }).click();
    await expect(buyer.getByText(EVIDENCE)).toBeVisible();
    await expect(buyer.getByRole('img', { name: 'order' })).toHaveJSProperty('naturalWidth', 1440);
    await buyer.goto(`${path}?tab=report`);
    const download = buyer.waitForEvent('download');
    await buyer.getByRole('link', { name: 'Download PDF' }).click();
    const text = await pdfText(readFileSync(await (await download).path()));
    for (const wanted of [customer, 'Orders can be read by anyone', EVIDENCE, promoted]) expect(text).toContain(wanted);
    expect(text).not.toContain('DRAFT');
  });

  await test.step('the manager closes', async () => {
    const page = await as('manager', path);
    await inDialog(page, 'Close assessment');
    await expect(page.getByRole('listitem').filter({ hasText: 'Closed' })).toHaveAttribute('aria-current', 'step');
  });
}

test("an engagement goes from quote to delivered report, with nmap's scan of the portal's own port", async ({
  as,
  newPage,
  demo,
}) => {
  const nmap = findProgram('nmap');
  test.skip(!nmap, 'nmap is not installed');
  const { port } = new URL(demo.url);
  const scanFile = join(demo.dataDir, 'own-port.xml');
  execFileSync(nmap!, ['-sT', '-Pn', '-n', '-p', port, '-oX', scanFile, '127.0.0.1']);
  await walk(
    { as, newPage, demo },
    {
      customer: 'Marlow Outfitters',
      scanFile,
      observation: /Open port/,
      promoted: 'Open network ports',
    },
  );
});

test('an engagement goes from quote to delivered report, with a real Nessus file', async ({ as, newPage, demo }) => {
  test.skip(!hasSamples, NO_SAMPLES);
  const scanFile = samplePath('scans/nessus-xml/all-severities.nessus');
  const promoted = /severity="4"[^>]*pluginName="([^"]+)"/.exec(readFileSync(scanFile, 'utf8'))![1]!;
  await walk(
    { as, newPage, demo },
    { customer: 'Tidewater Books', scanFile, observation: new RegExp(promoted.replace(/\W/g, '.')), promoted },
  );
});
