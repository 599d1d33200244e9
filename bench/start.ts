import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import playwright from '../playwright.config';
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
let demo = start();
try {
  console.log(`First start of the demo: ${((await timed(() => demo.ready)) / 1000).toFixed(1)} s`);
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
