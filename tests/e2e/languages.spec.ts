import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Page, Request } from '@playwright/test';
import Holidays from 'date-holidays';
import { shortKey } from '@contract/catalog-parts';
import { LANGUAGE_NAMES } from '@contract/languages';
import { ROLES } from '@contract/roles';
import { spelledOut } from '@contract/text';
import { allMessages, readCatalog } from '../../scripts/messages';
import { runSallyport } from '../support/process';
import { pseudoMessage, untranslatedBeside } from '../support/pseudo';
import { expect, test, type Demo } from './fixtures';
import { addressOf, openerOf, ROUTES } from './routes';

// With SWEEP_LANGUAGE set, the screens are opened in that language instead, and must fit a phone in it.
const { SWEEP, SWEEP_LANGUAGE } = process.env;
/** The API's reference is in English, as the API is. */
const TRANSLATED = ROUTES.filter(({ path }) => path !== 'api');
const NAMES =
  'Sallyport. Word. Excel. Markdown. Xero. QuickBooks Online. Ctrl. Jira Cloud. Jira Data Center. GitHub Issues. GitLab. Azure DevOps. ServiceNow. Slack. Microsoft Teams. Noto Sans. Source Serif. Nmap XML. Nmap xml. Chrome en Linux. Nessus XML';
const MONTHS =
  'ene. feb. mar. abr. may. jun. jul. ago. sept. oct. nov. dic. lun. mié. jue. vie. sáb. dom. lunes. martes. miércoles. jueves. viernes. sábado. domingo. alemán. francés. español. inglés';

async function storedData({ dataDir }: Demo) {
  const backup = join(dataDir, 'data.backup');
  expect(await runSallyport(['backup', backup, '--data', dataDir, '--unencrypted']).exited).toBe(0);
  const rows = execFileSync('tar', ['-xzOf', backup, '--wildcards', '*.jsonl'], {
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  rmSync(backup);
  return rows
    .trim()
    .split('\n')
    .map((row) => JSON.parse(row));
}

const speak = (page: Page, language: string) =>
  page.addInitScript((chosen) => localStorage.setItem('sallyport.language', chosen), language);

/** The page's own catalog becomes the pseudo-locale. What the server words comes in Spanish. */
async function speakPseudo(page: Page) {
  const messages = new Map(allMessages().map((message) => [shortKey(message), message]));
  await speak(page, 'es');
  await page.route(/messages-es-/, async (route) => {
    const keys = Object.keys(await (await route.fetch()).json());
    await route.fulfill({ json: Object.fromEntries(keys.map((key) => [key, pseudoMessage(messages.get(key)!)])) });
  });
}

/** What a person sees or hears, but for code and the pieces of a text's changes. */
const wordsOn = (page: Page) =>
  page.evaluate(() => {
    const words: string[] = [];
    for (const element of document.body.querySelectorAll(
      ':not(style, noscript, code, code *, kbd, pre, pre *, ins, del, :has(> ins, > del), :has(> ins, > del) *)',
    )) {
      for (const name of ['aria-label', 'title', 'placeholder', 'alt']) words.push(element.getAttribute(name) ?? '');
      for (const node of element.childNodes) if (node instanceof Text) words.push(node.data);
    }
    return words.join('\n').replace(/\{\{\w+\}\}| y /g, '\n');
  });

/** Does something on a page, and waits for all that this makes it load. */
async function settling(page: Page, act: () => Promise<unknown>) {
  const pending = new Set<Request>();
  const began = (request: Request) => /\/(events|socket)\b/.test(request.url()) || pending.add(request);
  const ended = (request: Request) => pending.delete(request);
  page.on('request', began).on('requestfinished', ended).on('requestfailed', ended);
  await act();
  do {
    await expect(page.locator('[role=progressbar]:not([aria-valuenow]), .MuiSkeleton-root')).toHaveCount(0);
    await page.evaluate(() => new Promise((resolve) => setTimeout(() => requestIdleCallback(resolve), 100)));
  } while (pending.size > 0);
  page.off('request', began).off('requestfinished', ended).off('requestfailed', ended);
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
}

/** As a link does, since loading the whole app for each route would take minutes. */
const goTo = (page: Page, address: string) =>
  page.evaluate((to) => {
    history.pushState({}, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
  }, address);

test('no screen shows a text that is not translated', async ({ as, demo, newPage }) => {
  test.setTimeout(SWEEP_LANGUAGE ? 0 : 900_000);
  const spanish = [readCatalog('es'), readCatalog('es', 'locales/library')];
  const data = await storedData(demo);
  const admin = await as('admin');
  const read = async (path: string) => (await admin.request.get(`/api/${path}`)).json();
  const names = (await read('users?limit=1000')).users.map(({ name }: any) => name.split(' '));
  // The audit log names a column that only the portal writes by its key, in words.
  const columns = (await read('auditentries?limit=200')).auditEntries.flatMap(({ fields }: any) =>
    fields.map(spelledOut),
  );
  const defaults = [await read('settings'), await read('settings/ai'), columns];
  const holidays = [0, 1].map((ahead) =>
    new Holidays('US', { languages: ['es', 'en'] }).getHolidays(new Date().getFullYear() + ahead, 'es'),
  );
  const beside = untranslatedBeside([data, names, defaults, holidays, LANGUAGE_NAMES, NAMES, MONTHS]);
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z]+/g) ?? [];
  const spanishWords = new Set(
    spanish.flatMap(Object.values).flatMap((text) => wordsOf(text.replace(/\{\w+[,}]/g, ' '))),
  );
  const isSpanish = (phrase: string) => wordsOf(phrase).every((word) => spanishWords.has(word));
  const untranslatedIn = (text: string) => beside(text).filter((phrase) => !isSpanish(phrase));
  const faults = new Map<string, string>();
  async function look(page: Page, where: string, act: () => Promise<unknown>) {
    await settling(page, act);
    if (!SWEEP_LANGUAGE) return untranslatedIn(await wordsOn(page)).forEach((words) => faults.set(words, where));
    if (SWEEP) await page.screenshot({ path: `${SWEEP}/${where.replace(/\W+/g, '-')}.png` });
    if ((await page.evaluate(() => document.documentElement.scrollWidth)) > 360) faults.set(where, 'overflows');
  }
  async function prepared(page: Page) {
    await (SWEEP_LANGUAGE ? speak(page, SWEEP_LANGUAGE) : speakPseudo(page));
    if (SWEEP_LANGUAGE) await page.setViewportSize({ width: 360, height: 740 });
    return page;
  }

  const visitor = await prepared(await newPage());
  for (const path of ['/auth/login', '/auth/forgot', '/nowhere']) await look(visitor, path, () => visitor.goto(path));
  for (const role of ROLES) {
    const routes = TRANSLATED.filter(({ roles }, index) => openerOf(roles, index) === role);
    if (routes.length === 0) continue;
    const page = await prepared(await as(role));
    await look(page, role, () => page.reload());
    for (const { path } of routes) {
      const address = await addressOf(page, path);
      if (!address) continue;
      await look(page, `${role} ${path}`, () => goTo(page, address));
      const tabsIn = (row: number) => page.getByRole('tablist').nth(row).getByRole('tab');
      for (let index = 0; index < (await tabsIn(0).count()); index += 1) {
        const where = `${role} ${path} tab ${index}`;
        if (index > 0) await look(page, where, () => tabsIn(0).nth(index).click());
        if (path !== 'settings/admin') continue;
        for (let inner = 1; inner < (await tabsIn(1).count()); inner += 1)
          await look(page, `${where}.${inner}`, () => tabsIn(1).nth(inner).click());
      }
    }
  }
  expect(Object.fromEntries(faults)).toEqual({});
});

test('a page follows the browser until its reader chooses, and loads no other language', async ({
  as,
  browser,
  demo,
}) => {
  const visitor = await (await browser.newContext({ locale: 'de-AT' })).newPage();
  const loaded: string[] = [];
  visitor.on('request', (request) => loaded.push(...(/messages-[a-zA-Z-]+(?=-)/.exec(request.url()) ?? [])));
  await visitor.goto(`${demo.url}/auth/login`);
  await expect(visitor.getByRole('button', { name: 'Weiter' })).toBeVisible();
  expect(loaded).toEqual(['messages-de-public']);
  await visitor.context().close();

  const page = await as('proofreader', '/app/settings/user');
  const choose = async (field: RegExp, option: string, save: string) => {
    await page.getByRole('combobox', { name: field }).click();
    await page.getByRole('option').filter({ hasText: option }).click();
    await page.getByRole('button', { name: save }).first().click();
  };
  await choose(/^Language/, 'Français', 'Save');
  await expect(page.locator('html')).toHaveAttribute('lang', 'fr');
  await expect((await as('proofreader')).locator('html')).toHaveAttribute('lang', 'fr');
  await choose(/^Langue/, readCatalog('fr')['Like my browser']!, 'Enregistrer');
  await expect(page.locator('html')).toHaveAttribute('lang', 'en-US');
});

test('a writer translates a template, and a reload keeps what was typed', async ({ as }) => {
  const page = await as('engineer', '/app/translations');
  await page.getByLabel('Search', { exact: true }).fill('LDAP injection');
  await page.getByRole('link', { name: 'LDAP injection' }).click();
  const title = page.getByRole('region', { name: /^Title/ });
  await title.getByLabel('German').fill('LDAP-Injection');
  await page.reload();
  await expect(title.getByLabel('German')).toHaveValue('LDAP-Injection');
  await title.getByRole('button', { name: 'Save' }).click();
  await expect(title.getByText('Translated', { exact: true })).toBeVisible();
});
