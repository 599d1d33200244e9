import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { ROLES } from '@contract/roles';
import { expect, test } from './fixtures';
import { addressOf, mayOpen, openerOf, ROUTES } from './routes';

// By default one role opens each route. With SWEEP set to a folder, every role that may does, in light and dark, with
// every tab and with a failing server, and the screenshots go there.
const { SWEEP } = process.env;

const REFUSED = 'Not open to your role';

async function expectUsable(page: Page, where: string) {
  const soft = expect.configure({ soft: true });
  const shoot = (width: number) =>
    SWEEP && page.screenshot({ path: `${SWEEP}/${where.replace(/\W+/g, '-')}-${width}.png`, fullPage: true });
  await soft(page.getByRole('heading', { level: 1 }), where).toBeVisible();
  await soft(page.getByRole('progressbar', { name: 'Loading' }), where).toHaveCount(0);
  const faults = new RegExp(`could not be (loaded|shown)|Page not found|${REFUSED}|\\d{4}-\\d\\d-\\d\\dT\\d\\d`);
  soft(await page.getByRole('main').innerText(), where).not.toMatch(faults);
  const axe = new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa', 'wcag21aa', 'wcag22aa']).setLegacyMode();
  soft(
    (await axe.analyze()).violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
    where,
  ).toEqual([]);
  await shoot(1440);
  await page.setViewportSize({ width: 360, height: 740 });
  await soft
    .configure({ timeout: 10_000 })
    .poll(() => page.evaluate(() => document.documentElement.scrollWidth), where)
    .toBeLessThanOrEqual(360);
  await shoot(360);
  await page.setViewportSize({ width: 1440, height: 900 });
}

async function expectFailureShown(page: Page, address: string, where: string) {
  const body = { success: false, message: 'The test broke this call.', error: 'The test broke this call.' };
  const broken: string[] = [];
  await page.route(/\/api\/(?!app\/session|branding|events|chattoken)/, (route) => {
    // The frame makes these on every page: for its two counters, and for the banner of a hold.
    const ofFrame = /\/api\/(alerts|chat(?=preferences)|unreadchats|assessments\?.*onHold=true)/.exec(
      route.request().url(),
    )?.[1];
    if (!ofFrame || address === `/app/${ofFrame}`) broken.push(route.request().url());
    return route.fulfill({ status: 500, json: body });
  });
  await page.goto(address);
  await expect.soft(page.getByRole('heading', { level: 1 }), `${where}, failing`).toBeVisible();
  if (broken.length > 0)
    await expect.soft(page.getByText(body.message).first(), `${where}, failing ${broken.join()}`).toBeVisible();
  await page.unrouteAll({ behavior: 'wait' });
}

for (const role of ROLES) {
  const routes = ROUTES.filter(({ roles }, index) => (SWEEP ? mayOpen(role, roles) : openerOf(roles, index) === role));
  if (routes.length === 0) continue;

  test(`each screen of ${role} is accessible, fits a phone and logs no error`, async ({ as }) => {
    test.setTimeout(SWEEP ? 0 : 900_000);
    const page = await as(role);
    const errors: string[] = [];
    page.on('console', (message) => {
      if (message.type() === 'error' && !message.text().includes('status of 500'))
        errors.push(`${page.url()} ${message.location().url} ${message.text()}`);
    });
    page.on('response', (reply) => {
      if (reply.status() >= 500 && reply.headers()['x-request-id']) errors.push(`${reply.url()} ${reply.status()}`);
    });
    for (const [index, { path }] of routes.entries()) {
      const address = await addressOf(page, path);
      if (!address) continue;
      const where = `${role} ${path}`;
      const [first, second] = index % 2 === 0 ? (['light', 'dark'] as const) : (['dark', 'light'] as const);
      await page.emulateMedia({ colorScheme: first });
      await page.goto(address);
      await expectUsable(page, `${where} ${first}`);
      if (!SWEEP) continue;
      await page.emulateMedia({ colorScheme: second });
      await expectUsable(page, `${where} ${second}`);
      if (role !== 'admin' && role !== 'customer-admin') continue;
      const seen = new Set<string>();
      for (;;) {
        for (const name of await page.getByRole('tab', { selected: true }).allInnerTexts()) seen.add(name);
        // The last first, so that a row inside a tab is finished before that tab is left.
        const names = await page.getByRole('tab').allInnerTexts();
        const next = names.findLastIndex((name) => !seen.has(name));
        if (next < 0) break;
        seen.add(names[next]!);
        await page.getByRole('tab').nth(next).click();
        await expectUsable(page, `${where} tab ${names[next]}`);
      }
      if (role === 'admin') await expectFailureShown(page, address, where);
    }
    expect(errors).toEqual([]);

    const closed = ROUTES.find(({ roles, path }) => !mayOpen(role, roles) && !path.includes(':'));
    if (closed)
      await page
        .goto(`/app/${closed.path}`)
        .then(() => expect(page.getByRole('heading', { level: 1 })).toHaveText(REFUSED));
  });
}
