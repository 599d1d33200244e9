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
    if (!isChange) writeFileSync(file, `${lines.join('\n')}\n`, { flag: 'wx' });
    else
      writeFileSync(
        file,
        readFileSync(file, 'utf8').replace(
          `\n${lines[1]!.slice(1)}\n`,
          `\n${lines.map((line) => line.slice(1)).join('\n')}\n`,
        ),
      );
  }
}

test('the guide takes at most 120 lines, and changes existing files only to register', () => {
  const written = blocks.flatMap(({ isChange, lines }) =>
    lines.filter((line) => (isChange ? line.startsWith('+') : line)),
  );
  expect(written.length).toBeLessThanOrEqual(120);
  const changed = new Set(blocks.filter(({ isChange }) => isChange).map(({ path }) => path));
  expect([...changed]).toEqual(['server/cli/modules.ts', 'src/app/screens.ts']);
});

test(
  "the guide's code upgrades an existing firm, after a backup, and gives it contacts",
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
    await page.goto(`${url}/app/contacts`);
    await page.getByRole('button', { name: 'New contact' }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Customer').fill('Alder');
    await page.getByRole('option', { name: /Alder/ }).click();
    await dialog.getByLabel('Name').fill('Sam Sample');
    await dialog.getByLabel('Email').fill('sam@example.com');
    await dialog.getByRole('button', { name: 'Add' }).click();
    await page.getByRole('button', { name: 'Edit' }).click();
    await dialog.getByLabel('Name').fill('Sam Renamed');
    await dialog.getByRole('button', { name: 'Save' }).click();
    await page.getByRole('cell', { name: 'Sam Renamed' }).waitFor();

    const { contacts } = await (await as('vendor-admin')).get('/contacts?q=renamed');
    expect(contacts).toMatchObject([{ email: 'sam@example.com', can: [] }]);
    const path = `/contacts/${contacts[0].id}`;
    await expect((await as('vendor-admin')).post(path, { name: 'No' })).rejects.toThrow('answered 403');
    await expect((await as('other-vendor-admin')).get(path)).rejects.toThrow('answered 404');
    const admin = await as('admin');
    const { auditEntries } = await admin.get(`/auditentries?recordId=${contacts[0].id}&noun=contact`);
    expect(auditEntries.map(({ action }: any) => action)).toEqual(['contact.updated', 'contact.created']);
    expect((await admin.get('/openapi.json')).paths).toHaveProperty(['/api/contacts/{id}']);

    await demo.stop();
    const older = runSallyport(['demo', '--port', '0', '--data', data]);
    expect([await older.exited, older.output.stderr]).toEqual([
      1,
      expect.stringContaining('comes from a newer Sallyport'),
    ]);
  },
);
