import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { chromium } from '@playwright/test';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import playwright from '../../playwright.config';
import { demoClients } from '../support/http';
import { BUILT, runSallyport } from '../support/process';

const blocks = [...readFileSync('docs/adding-a-resource.md', 'utf8').matchAll(/^```(\w+) (\S+)\n([^]*?)^```/gm)].map(
  ([, language, path, code]) => ({ isChange: language === 'diff', path: path!, lines: code!.trimEnd().split('\n') }),
);
const copy = mkdtempSync(join(tmpdir(), 'sallyport-guide-'));
const data = join(copy, 'demo-data');
afterAll(() => rmSync(copy, { recursive: true, force: true }));

function applyGuide() {
  const sources = [
    'contract',
    'locales',
    'scripts',
    'server',
    'src',
    ...readdirSync('.').filter((name) => /\.(json|ts|html)$/.test(name)),
  ];
  for (const name of sources) cpSync(name, join(copy, name), { recursive: true });
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
  for (const { isChange, path, lines } of blocks) {
    const file = join(copy, path);
    mkdirSync(dirname(file), { recursive: true });
    const side = (sign: string) => lines.flatMap((line) => (line.startsWith(sign) ? line.slice(1) : [])).join('\n');
    if (isChange) writeFileSync(file, readFileSync(file, 'utf8').replace(side('-'), side('+')));
    else writeFileSync(file, `${lines.join('\n')}\n`, { flag: 'wx' });
  }
}

test('the guide takes at most 4 new files and 70 lines for a resource, and 3 files for a field', () => {
  const files = blocks.filter(({ isChange }) => !isChange);
  expect(files.length).toBeLessThanOrEqual(4);
  expect(files.flatMap(({ lines }) => lines).length).toBeLessThanOrEqual(70);
  expect(new Set(blocks.filter(({ isChange }) => isChange).map(({ path }) => path)).size).toBeLessThanOrEqual(3);
});

test(
  "the guide's code upgrades an existing firm, after a backup, and gives it offices",
  { timeout: 600_000 },
  async () => {
    expect(await runSallyport(['restore', 'tests/fixtures/format-2.backup', '--data', data]).exited).toBe(0);
    applyGuide();
    for (const script of ['migration', 'typecheck', 'build'])
      await promisify(execFile)('npm', ['run', script], { cwd: copy });
    const demo = runSallyport(['demo', '--port', '0'], {}, BUILT, { cwd: copy });
    onTestFinished(async () => void (await demo.stop()));
    const url = await demo.ready;
    expect(readdirSync(join(data, 'backups'))).toHaveLength(1);
    const as = demoClients(url, data);

    const browser = await chromium.launch(playwright.use!.launchOptions);
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ extraHTTPHeaders: { cookie: (await as('sales')).cookie() } });
    await page.goto(`${url}/app/offices`);
    await page.getByRole('button', { name: 'New office' }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Customer').fill('Alder');
    await page.getByRole('option', { name: /Alder/ }).click();
    await dialog.getByLabel('Name').fill('North');
    await dialog.getByLabel('Kind').click();
    await page.getByRole('option', { name: 'Data center' }).click();
    await dialog.getByLabel('City').fill('x'.repeat(101));
    await dialog.getByRole('button', { name: 'Create office' }).click();
    await dialog.getByText('Use at most 100 characters.').waitFor();
    await dialog.getByLabel('City').fill('Leeds');
    await dialog.getByRole('button', { name: 'Create office' }).click();
    await page.getByRole('link', { name: 'North' }).click();
    await page.getByRole('button', { name: 'Edit' }).click();
    await dialog.getByLabel('Name').fill('Renamed');
    await dialog.getByRole('button', { name: 'Save' }).click();
    await page.getByRole('heading', { name: 'Renamed', exact: true }).waitFor();
    await page.getByRole('link', { name: /Alder/ }).first().click();
    await page.getByRole('tab', { name: 'Offices' }).click();
    await page.getByRole('cell', { name: 'Leeds' }).waitFor();

    const { offices } = await (await as('vendor-admin')).get('/offices?q=renamed');
    expect(offices).toMatchObject([{ kind: 'data-center', city: 'Leeds', can: [] }]);
    expect((await (await as('sales')).get('/search?q=renamed')).results).toMatchObject([{ resource: 'offices' }]);
    expect(await (await page.request.get(`${url}/api/offices?export=csv`)).text()).toContain(
      'Renamed,Data center,Leeds',
    );
    const path = `/offices/${offices[0].id}`;
    await expect((await as('vendor-admin')).post(path, { name: 'No' })).rejects.toThrow('answered 403');
    await expect((await as('other-vendor-admin')).get(path)).rejects.toThrow('answered 404');
    const admin = await as('admin');
    const { auditEntries } = await admin.get(`/auditentries?recordId=${offices[0].id}&noun=office`);
    expect(auditEntries.map(({ action }: any) => action)).toEqual(['office.updated', 'office.created']);
    expect((await admin.get('/openapi.json')).paths).toHaveProperty(['/api/offices/{id}']);

    await demo.stop();
    const older = runSallyport(['demo', '--port', '0', '--data', data]);
    expect([await older.exited, older.output.stderr]).toEqual([
      1,
      expect.stringContaining('comes from a newer Sallyport'),
    ]);
  },
);
