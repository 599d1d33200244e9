import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';

async function expectUsable(page: Page) {
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await expect(page.getByRole('progressbar', { name: 'Loading' })).toHaveCount(0);
  const where = new URL(page.url()).pathname;
  await expect(page.getByRole('main'), where).not.toContainText(
    /could not be|Page not found|Not open to your role|\d{4}-\d\d-\d\dT\d\d/,
  );
  const { violations } = await new AxeBuilder({ page })
    .withTags(['wcag2a', 'wcag2aa', 'wcag21aa', 'wcag22aa'])
    .analyze();
  expect
    .soft(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
      where,
    )
    .toEqual([]);
  await page.setViewportSize({ width: 360, height: 740 });
  await expect
    .configure({ soft: true, timeout: 3000 })
    .poll(() => page.evaluate(() => document.documentElement.scrollWidth), where)
    .toBeLessThanOrEqual(360);
  await page.setViewportSize({ width: 1440, height: 900 });
}

for (const [role, colorScheme] of [
  ['admin', 'light'],
  ['customer-admin', 'dark'],
] as const) {
  test(`every screen in the menu of ${role}, and its first record, is accessible and fits a phone`, async ({ as }) => {
    const page = await as(role);
    await page.emulateMedia({ colorScheme });
    const menu = page.getByRole('navigation', { name: 'Main' }).getByRole('link');
    await expect(menu.first()).toBeVisible();
    for (const path of await menu.evaluateAll((links) => links.map((link) => link.getAttribute('href')!))) {
      await page.goto(path);
      await expectUsable(page);
      const record = page.locator(`main tbody a[href^="${path}/"]`).first();
      if (path === '/app' || (await record.count()) === 0) continue;
      await page.goto((await record.getAttribute('href'))!);
      await expectUsable(page);
    }
  });
}
