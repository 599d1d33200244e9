import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect, type BrowserContext, type Locator, type Page } from '@playwright/test';
import { keptFolder } from '../support/kept';
import { linkIn, mailsTo } from '../support/mail';
import { runSallyport } from '../support/process';
import { dnsStandIn } from '../support/services/dns';
import { totp } from '../support/totp';

export { expect };

export interface Demo {
  url: string;
  dataDir: string;
  /** The TXT records that the portal finds. */
  dns: Map<string, string>;
  account(key: string): { email: string; password: string; totpSecret: string };
  /** The link in the newest mail to this address, once there is one. With `path`, the newest that leads there. */
  mailedLink(address: string, path?: string): Promise<string>;
  /** Stops the server, and starts it again on the same port once `whileDown` has finished. */
  restart(whileDown: () => Promise<unknown>): Promise<void>;
  signIns: Map<string, Awaited<ReturnType<BrowserContext['cookies']>>>;
}

async function signIn(page: Page, { email, password, totpSecret }: ReturnType<Demo['account']>) {
  await page.getByLabel('Email').fill(email);
  await page.getByLabel(/^Password/).fill(password);
  await page.getByRole('button', { name: 'Continue' }).click();
  await page.getByLabel('Verification code').fill(totp(totpSecret));
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.waitForURL(/\/app/);
}

/** Takes an invitee from their link into the portal. */
export async function activate(page: Page) {
  const password = 'quarry velvet anchor nineteen';
  // A company's first admin is asked for its details first.
  const companyStep = page.getByRole('button', { name: 'Save and continue' });
  await expect(companyStep.or(page.getByLabel('New password'))).toBeVisible();
  if (await companyStep.isVisible()) await companyStep.click();
  await page.getByLabel('New password').fill(password);
  const totpSecret = (await page.getByTestId('authenticator-key').innerText()).replaceAll(' ', '');
  await page.getByLabel('Code from the app').fill(totp(totpSecret));
  await page.getByRole('button', { name: 'Activate my account' }).click();
  await page.getByRole('link', { name: 'Continue to the portal' }).click();
  await page.waitForURL(/\/app/);
  return { password, totpSecret };
}

/** Opens a dialog by its button, fills it in, submits it and waits for it to close. */
export async function inDialog(
  page: Page,
  opener: string,
  submit = opener,
  fill?: (dialog: Locator) => Promise<unknown>,
) {
  await page.getByRole('button', { name: opener, exact: true }).click();
  const dialog = page.getByRole('dialog');
  await fill?.(dialog);
  await dialog.getByRole('button', { name: submit, exact: true }).click();
  await expect(dialog).toBeHidden();
}

export async function chooseFile(page: Page, button: Locator, file: Parameters<Page['setInputFiles']>[1]) {
  const chooser = page.waitForEvent('filechooser');
  await button.click();
  await (await chooser).setFiles(file);
}

export const test = base.extend<
  { newPage: () => Promise<Page>; as: (key: string, path?: string) => Promise<Page> },
  { demo: Demo }
>({
  demo: [
    async ({}, use) => {
      const dataDir = mkdtempSync(join(tmpdir(), 'sallyport-browser-'));
      const dns = await dnsStandIn();
      const start = (port: string) =>
        runSallyport(['demo', '--port', port, '--data', dataDir], {
          OUTBOUND_ALLOW: '127.0.0.1/32',
          DNS_SERVERS: dns.address,
        });
      const kept = keptFolder('kept-demo');
      if (kept && existsSync(kept)) cpSync(kept, dataDir, { recursive: true });
      else if (kept) {
        const first = start('0');
        await first.ready;
        await first.stop();
        cpSync(dataDir, kept, { recursive: true });
      }
      let server = start('0');
      const url = await server.ready;
      const accounts = JSON.parse(readFileSync(join(dataDir, 'demo-accounts.json'), 'utf8'));
      await use({
        url,
        dataDir,
        dns: dns.records,
        signIns: new Map(),
        async restart(whileDown) {
          expect(await server.stop()).toBe(0);
          await whileDown();
          server = start(new URL(url).port);
          await server.ready;
        },
        account: (key) => accounts.find((account: { key: string }) => account.key === key),
        async mailedLink(address, path = '') {
          const mails = async () => (await mailsTo(dataDir, address)).filter((mail) => linkIn(mail).includes(path));
          await expect.poll(mails).not.toHaveLength(0);
          return linkIn((await mails()).at(-1));
        },
      });
      await server.stop();
      dns.close();
      rmSync(dataDir, { recursive: true, force: true });
    },
    { scope: 'worker', timeout: 480_000 },
  ],

  /** A page in a browser of its own. A script error or a breach of the content security policy fails the test. */
  async newPage({ browser, demo }, use) {
    const contexts: BrowserContext[] = [];
    const faults: string[] = [];
    await use(async () => {
      const context = await browser.newContext({ baseURL: demo.url });
      contexts.push(context);
      const page = await context.newPage();
      page.on('pageerror', (error) => faults.push(error.message));
      page.on(
        'console',
        (message) => message.text().includes('Content Security Policy') && faults.push(message.text()),
      );
      return page;
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },

  /** A page as one of the demo's accounts. Each goes through the sign-in once, since a code works only once. */
  async as({ newPage, demo }, use) {
    await use(async (key, path = '/app') => {
      const page = await newPage();
      await page.context().addCookies(demo.signIns.get(key) ?? []);
      await page.goto(path);
      if (!demo.signIns.has(key)) await signIn(page, demo.account(key));
      demo.signIns.set(key, await page.context().cookies());
      return page;
    });
  },
});
