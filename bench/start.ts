import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from '@playwright/test';
import playwright from '../playwright.config';
import { demoClients } from '../tests/support/http';
import { runSallyport } from '../tests/support/process';
import { totp } from '../tests/support/totp';
import { timed } from './figures';

/** All the script that the browser fetches for a page, as it is sent, in KB. */
async function scriptOf(page: Page, path: string, ready: string): Promise<string> {
  await page.goto(path);
  await page.locator(ready).first().waitFor();
  const sizes = await page.evaluate<number[]>(
    `performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.js')).map((each) => each.encodedBodySize)`,
  );
  return `${(sizes.reduce((sum, size) => sum + size) / 1000).toFixed(0)} KB`;
}

const folder = mkdtempSync(join(tmpdir(), 'sallyport-bench-'));
const start = (): ReturnType<typeof runSallyport> => runSallyport(['demo', '--port', '0', '--data', folder]);
const began = performance.now();
let demo = start();
try {
  const seconds = (): string => `${((performance.now() - began) / 1000).toFixed(1)} s`;
  const early = (): string | undefined => /sign in at (\S+)\n/.exec(demo.output.stdout)?.[1];
  while (!early()) await Promise.race([sleep(10), demo.ready]);
  const sales = await demoClients(early() ?? '', folder)('sales');
  const signedIn = seconds();
  await sales.get('/app/dashboardv2');
  const home = seconds();
  await demo.ready;
  console.log(`First start of the demo: signed in after ${signedIn}, Home after ${home}, all of it after ${seconds()}`);
  await demo.stop();
  console.log(`Start on existing embedded data: ${((await timed(() => (demo = start()).ready)) / 1000).toFixed(1)} s`);

  const browser = await chromium.launch(playwright.use?.launchOptions);
  const page = await browser.newPage({ baseURL: await demo.ready });
  console.log(`Script for the sign-in page: ${await scriptOf(page, '/auth/login', 'form')}`);
  const [{ email, password, totpSecret }] = JSON.parse(readFileSync(join(folder, 'demo-accounts.json'), 'utf8'));
  const headers = { 'x-requested-with': 'bench' };
  await page.request.post('/api/auth/login', { headers, data: { email, password } });
  await page.request.post('/api/auth/verify', { headers, data: { code: totp(totpSecret) } });
  console.log(`Script for the first list: ${await scriptOf(page, '/app/customers', 'tbody tr')}`);
  await browser.close();
} finally {
  await demo.stop();
  rmSync(folder, { recursive: true, force: true });
}
