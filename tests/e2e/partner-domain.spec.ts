import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { extractText } from 'unpdf';
import { linkIn, mailsTo } from '../support/mail';
import { activate, expect, inDialog, test } from './fixtures';

// Chromium takes every name under localhost to loopback by itself.
const HOST = 'partner.localhost';
const EMAIL = 'own-domain@example.com';

test('a partner’s customer goes from invitation to report on the partner’s host, and never sees the firm’s', async ({
  as,
  newPage,
  demo,
}) => {
  test.slow();
  const FIRMS = /127\.0\.0\.1|Halyard/i;
  const password = demo.account('vendor-admin').password;
  const partner = await as('vendor-admin', '/app/settings/company?tab=domain');
  await inDialog(partner, 'Use my domain', 'Continue', async (dialog) => {
    await dialog.getByLabel('Host').fill(HOST);
    await dialog.getByLabel('Your current password').fill(password);
  });
  const { domain } = await (await partner.request.get('/api/company/domain')).json();
  demo.dns.set(domain.recordName, domain.proof);
  await partner.getByRole('button', { name: 'Check and use it' }).click();
  await expect(partner.getByText('In use', { exact: true })).toBeVisible();

  try {
    const inviter = await as('customer-admin');
    const data = { name: 'Robin Example', email: EMAIL, roles: ['customer-admin'] };
    await inviter.request.post('/api/users', { data, headers: { 'x-requested-with': 'tests' } });
    const { assessments } = await (await inviter.request.get('/api/assessments?stage=delivered&stage=closed')).json();
    const page = await newPage();
    const hosts = new Set<string>();
    page.on('request', (request) => request.url().startsWith('http') && hosts.add(new URL(request.url()).hostname));
    const link = await demo.mailedLink(EMAIL);
    await page.goto(link);
    await expect(page.getByLabel('New password')).toBeVisible();
    expect(await page.content()).not.toMatch(FIRMS);
    await activate(page);

    const report = `/app/assessments/${assessments[0].id}?tab=report`;
    await expect(page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Findings' })).toBeVisible();
    await page.getByRole('navigation', { name: 'Main' }).getByRole('button', { name: 'Manage' }).click();
    const menu = await page
      .getByRole('navigation', { name: 'Main' })
      .getByRole('link')
      .evaluateAll((links) => links.map((each) => each.getAttribute('href')));
    for (const path of [...menu, '/app/settings/company?tab=sso', '/app/settings/user?tab=security', report]) {
      await page.goto(new URL(path!, link).href);
      await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
      await expect(page.locator('.MuiSkeleton-root')).toHaveCount(0);
      expect(await page.content(), path!).not.toMatch(FIRMS);
    }
    await page.evaluate(
      (id) =>
        fetch(`/api/assessments/${id}/documents`, {
          method: 'POST',
          headers: { 'x-requested-with': 'tests', 'content-type': 'application/json' },
          body: JSON.stringify({ variant: 'attestation', format: 'pdf' }),
        }),
      assessments[0].id,
    );
    const made = async () =>
      (await (await inviter.request.get(`/api/assessments/${assessments[0].id}/documents`)).json()).documents;
    await expect
      .poll(async () => (await made()).every(({ status }: any) => status === 'done'), { timeout: 60_000 })
      .toBe(true);
    const [download] = await Promise.all([
      page.waitForEvent('download', { timeout: 60_000 }),
      inDialog(page, 'Evidence pack', 'Download'),
    ]);
    const files = unzipSync(readFileSync(await download.path()));
    expect(Object.keys(files)).toContain('Report.pdf');
    const letter = (await extractText(files['Letter of attestation.pdf']!, { mergePages: true })).text;
    expect(letter).toContain(HOST);
    expect(letter).not.toContain('127.0.0.1');

    expect([...hosts]).toEqual([HOST]);
    for (const mail of await mailsTo(demo.dataDir, EMAIL)) {
      expect([mail.from!.address, new URL(linkIn(mail)).hostname]).toEqual([`no-reply@${HOST}`, HOST]);
      expect(JSON.stringify(mail)).not.toMatch(FIRMS);
    }
  } finally {
    await inDialog(partner, 'Remove', 'Remove', (dialog) => dialog.getByLabel('Your current password').fill(password));
  }
});
