import type { Page } from '@playwright/test';
import { addDays } from '@contract/dates';
import { holidayRegions, publicHolidays } from '@server/platform/holidays';
import { activate, expect, inDialog, test } from './fixtures';

const here = (page: Page) => new URL(page.url()).pathname;
const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const today = new Date().toISOString().slice(0, 10);

async function post(page: Page, path: string, data: object) {
  const reply = await page.request.post(`/api${path}`, { data, headers: { 'x-requested-with': 'tests' } });
  expect(reply.status(), await reply.text()).toBe(200);
  return reply.json();
}

/** On any day of the year, some place has a public holiday within the next few. */
async function comingHoliday() {
  const on = async (region: string, day: string) => (await publicHolidays(region, Number(day.slice(0, 4)))).get(day);
  for (const { id: region } of await holidayRegions()) {
    const [now, ...next] = await Promise.all([0, 1, 2, 3, 4].map((offset) => on(region, addDays(today, offset))));
    const found = next.filter(Boolean);
    if (!now && found.length === 1 && !found[0]!.isHalfDay) return { region, name: found[0]!.name };
  }
  throw new Error('No place has a holiday in the next four days.');
}

test('a request is signed, scheduled across a holiday, worked and delivered, and the month shows its margin', async ({
  as,
  newPage,
  demo,
}) => {
  test.slow();
  const admin = await as('admin');
  const holiday = await comingHoliday();
  const { service } = await post(admin, '/services', { name: 'Kiosk test', baseDays: 3, dayRates: { USD: 100_000 } });
  await post(admin, `/services/${service.id}/questions`, {
    text: 'How many kiosks?',
    type: 'number',
    required: true,
    daysPerUnit: 1,
  });
  const { user } = await post(admin, '/users', {
    name: 'Noor Sample',
    email: 'noor@halyard.example',
    roles: ['engineer'],
  });
  await post(admin, `/users/${user.id}/workpattern`, {
    region: holiday.region,
    week: Array(7).fill(1),
    skills: [service.id],
  });
  const engineer = await newPage();
  await engineer.goto(await demo.mailedLink('noor@halyard.example', '/auth/activate'));
  await activate(engineer);

  const buyer = await as('customer-admin');
  await test.step('the customer asks, and sees no price', async () => {
    await buyer.getByRole('link', { name: 'Ask for a test' }).click();
    await buyer.getByRole('checkbox', { name: 'Kiosk test' }).check();
    await buyer.getByLabel('How many kiosks?').fill('2');
    await buyer.getByLabel('Targets').fill('kiosk.alder.example');
    await buyer.getByLabel('Earliest start').fill(today);
    await buyer.reload();
    await expect(buyer.getByLabel('How many kiosks?')).toHaveValue('2');
    await expect(buyer.getByRole('main')).not.toContainText('$');
    await button(buyer, 'Send request').click();
    await buyer.waitForURL(/requests/);
  });

  const partner = await as('vendor-admin', here(buyer));
  await test.step('the partner quotes it in two instalments, and the customer signs', async () => {
    await button(partner, 'Make a quote').click();
    await partner.getByRole('link', { name: 'Edit' }).click();
    await partner.getByLabel('On signing (%)').fill('40');
    await partner.getByLabel('On delivery (%)').fill('60');
    await button(partner, 'Save draft').click();
    await inDialog(partner, 'Send quote');
    await buyer.goto(here(partner));
    await expect(buyer.getByRole('region', { name: 'Payment schedule' })).toContainText('40% on signing$2,080.00');
    await expect(buyer.getByRole('region', { name: 'Terms of service, version 1' })).toContainText('Northgate');
    await inDialog(buyer, 'Accept quote');
    await expect(buyer.getByRole('link', { name: 'Countersigned PDF' })).toBeVisible();
    await partner.reload();
    await inDialog(partner, 'Convert to subscription');
    await partner.getByRole('region', { name: 'Assessments bought' }).getByRole('link').click();
    await partner.waitForURL(/projects/);
  });

  const manager = await as('manager', here(partner));
  await test.step('the manager schedules from a suggestion', async () => {
    await manager.getByRole('link', { name: 'Open current assessment' }).click();
    await inDialog(manager, 'Add its targets', 'Add to scope');
    await inDialog(manager, 'Schedule', 'Save schedule', async (dialog) => {
      const suggestion = dialog
        .getByRole('group', { name: 'Suggestions' })
        .getByRole('button', { name: 'Noor Sample' });
      await expect(suggestion).toContainText(`across ${holiday.name}`);
      await suggestion.click();
      await expect(dialog).toContainText('This books 5 working days, against 5 sold.');
    });
    await buyer.goto(here(manager));
    await inDialog(buyer, 'Authorize test', 'Sign authorization', (dialog) =>
      dialog.getByLabel('Your full name').fill('Camille Okafor'),
    );
  });

  await test.step('the engineer confirms the hours on a phone, and the report is delivered', async () => {
    await engineer.goto(here(manager));
    await button(engineer, 'Start testing').click();
    await inDialog(engineer, 'Submit for proofreading', 'Submit');
    await engineer.setViewportSize({ width: 360, height: 740 });
    await engineer.goto('/app/time');
    await expect(button(engineer, 'Confirm 8 hours')).toBeInViewport();
    await engineer
      .getByLabel(new Date(today).toLocaleDateString('en-US', { weekday: 'long', timeZone: 'UTC' }))
      .fill('7:30');
    await button(engineer, 'Confirm 7.5 hours').click();
    await expect(button(engineer, 'Confirmed: 7.5 hours')).toBeVisible();
    await manager.reload();
    await inDialog(manager, 'Approve and deliver');
  });

  await test.step('both instalments are due, and the margin is price less cost', async () => {
    await admin.goto(`/app/invoicing?filter=${JSON.stringify({ state: ['due'], q: 'Kiosk' })}`);
    await expect(admin.getByRole('row', { name: 'Northgate' })).toHaveText([
      /\$(1,600|2,400)\.00/,
      /\$(1,600|2,400)\.00/,
    ]);
    await admin.goto('/app/month?tab=rates');
    await inDialog(admin, 'Add a rate', 'Add a rate', async (dialog) => {
      await dialog.getByRole('combobox', { name: 'For' }).click();
      await admin.getByRole('option', { name: 'Noor Sample' }).click();
      await dialog.getByLabel('Cost of a day').fill('560');
    });
    await admin.getByRole('tab', { name: 'Figures' }).click();
    // 5 days at $1,000 less the partner's 20% are $4,000, and 7.5 hours of an 8-hour day at $560 are $525.
    const row = admin.getByRole('region', { name: 'By service' }).getByRole('row', { name: 'Kiosk test' });
    await expect(row).toHaveText('Kiosk test$4,000.00$525.00$3,475.0087%');
    await row.getByRole('button', { name: '$3,475.00' }).click();
    await expect(admin.getByRole('dialog')).toContainText(/\$4,000\.00.*Noor Sample.*-\$525\.00/);
  });
});
