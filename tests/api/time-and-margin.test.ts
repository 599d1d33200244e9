import { expect, test } from 'vitest';
import { sumOf } from '@contract/money';
import { openPortal } from '../support/portal';
import { pageService } from '../support/sales';
import { goTo, hire } from '../support/team';

// One story, in order. In Germany Friday 26 March 2100 is Good Friday, and the 29th is Easter Monday.
const portal = await openPortal();
goTo(portal, '2100-03-22');
const { as, id, make } = portal;
const must = async (who: string, path: string, body?: object) => (await as(who)).must(path, body);
const read = async (who: string, path: string) => (await as(who)).read(path);

const engineer = await hire(portal, { region: 'DE' });
const { line } = await pageService(portal);
const { planId } = await make.quoteBody();
const vendor = await make.vendor({ wholesaleDiscount: 20 });

async function startTest(customer: any, sale: object, startsOn: string, endsOn: string) {
  const { subscription } = await must('sales', `/customers/${customer.id}/subscriptions`, { planId, ...sale });
  const projectId = subscription.projects[0].id;
  const [round] = (await read('manager', `/assessments?projectId=${projectId}`)).assessments;
  const path = `/assessments/${round.id}`;
  await must('manager', `/projects/${projectId}/scope`, { targets: ['app.example.com'] });
  await must('manager', `/projects/${projectId}/schedule`, {
    assessmentId: round.id,
    startsOn,
    endsOn,
    engineerIds: [engineer.id],
  });
  await must((await make.user(`/customers/${customer.id}/users`, ['customer-admin'])).id, `${path}/authorize`, {
    name: 'Signer',
  });
  await must(engineer.id, `${path}/start`);
  const [order] = (await read('sales', `/orders?subscriptionId=${subscription.id}`)).orders;
  return { ...round, path, order };
}
async function deliver({ path }: any) {
  await must(engineer.id, `${path}/submit`);
  await must('proofreader', `${path}/review`, { approve: true });
}
const sheet = async (weekOf: string) => (await read(engineer.id, `/timesheet?weekOf=${weekOf}`)).timesheet;
const confirm = async ({ weekOf, stamp }: any, hours: number[]) =>
  (await as(engineer.id)).post('/timesheet', { weekOf, stamp, rows: [{ assessmentId: round.id, hours }] });
const effort = async () => (await read('manager', `${round.path}/effort`)).effort;
const month = async (query = 'month=2100-04') => (await read('admin', `/month?${query}`)).figures;

const customer = await make.customer({ vendorId: vendor.id });
// 6 days at $1,000 less the partner's 20%, and $300 of travel.
const round = await startTest(
  customer,
  { lines: [line(8), { name: 'Travel', price: 30_000 }] },
  '2100-03-22',
  '2100-03-31',
);

test('a sheet is filled in from the bookings up to today, and days that were confirmed stay as they are', async () => {
  goTo(portal, '2100-03-23');
  expect(await effort()).toEqual({ soldDays: 6, bookedDays: 6, workedDays: 0, forecastDays: 6, warning: null });
  const tuesday = await sheet('2100-03-23');
  expect(tuesday).toMatchObject({ weekOf: '2100-03-22', rows: [{ hours: [8, 8, 0, 0, 0, 0, 0] }] });
  expect(tuesday.daysOff[4]).toBe('Good Friday');
  expect((await confirm(tuesday, [8, 8, 8, 0, 0, 0, 0])).body.message).toContain('only up to today');
  expect((await confirm(tuesday, [8, 0, 0, 0, 0, 0, 0])).status).toBe(200);
  expect((await confirm(tuesday, [1, 1, 0, 0, 0, 0, 0])).body.code).toBe('stale-version');

  goTo(portal, '2100-03-30');
  expect(await sheet('2100-03-22')).toMatchObject({
    openWeeks: ['2100-03-22'],
    rows: [{ hours: [8, 0, 8, 8, 0, 0, 0] }],
  });
  expect((await read('manager', '/timesheets?weekOf=2100-03-22')).people).toContainEqual({
    id: engineer.id,
    name: engineer.name,
    hours: 8,
    isOpen: true,
  });
});

test('the managers are warned once, before the days sold are used up', async () => {
  const { body } = await confirm(await sheet('2100-03-22'), [8, 8, 12, 8, 0, 0, 0]);
  expect(body.warnings).toEqual(['Page test: This will take 6.5 days as it is booked, against 6 sold.']);
  expect(await effort()).toMatchObject({ workedDays: 4.5, forecastDays: 6.5 });
  expect((await must(engineer.id, `${round.path}/time`, { on: '2100-03-30', hours: 8 })).entry).toMatchObject({
    hours: 8,
  });
  expect(
    (await (await as(engineer.id)).post(`${round.path}/time`, { on: '2100-03-30', hours: 17 })).body.message,
  ).toContain('24 hours');
  const mails = await portal.mailsTo(portal.account('manager').email);
  expect(mails.filter(({ subject }) => subject!.startsWith(`Over the days sold: ${customer.name}`))).toHaveLength(1);
});

test('the month’s margin equals a hand calculation, and each figure the sum of its rows', async () => {
  for (const [startsOn, dayCost] of [
    ['2100-01-01', 50_000],
    ['2100-03-29', 60_000],
  ])
    await must('admin', '/costrates', { userId: engineer.id, currency: 'USD', startsOn, dayCost });
  goTo(portal, '2100-04-02');
  await must(engineer.id, `${round.path}/time`, { on: '2100-03-31', hours: 4 });
  const earlier = (await month()).daysInProgress;
  expect((await month('month=2100-03')).totals).toEqual([]);
  await deliver(round);
  await must('sales', `/orders/${round.order.id}/credit`, { amount: 10_000, reason: 'A day late' });

  const revenue = 6 * 100_000 * 0.8 + 30_000 - 10_000;
  const cost = 4.5 * 50_000 + 1.5 * 60_000;
  const figures = await month();
  const earned = { currency: 'USD', revenue, cost, margin: 185_000 };
  expect(figures).toMatchObject({
    totals: [earned],
    by: { partner: [{ ...earned, name: vendor.name }], customer: [{ ...earned, name: customer.name }] },
  });
  expect(figures.by.service).toMatchObject([
    { name: 'Page test', revenue: 470_000, cost },
    { name: 'Other charges', revenue: 30_000 },
  ]);
  expect(earlier - figures.daysInProgress).toBeCloseTo(6);
  for (const figure of ['revenue', 'cost', 'margin'] as const) {
    const { rows } = await read(
      'admin',
      `/month/rows?month=2100-04&figure=${figure}&currency=USD&by=customer&key=${customer.id}`,
    );
    expect(sumOf(rows.map(({ amount }: any) => amount))).toBe(earned[figure]);
  }
  // Eight weekdays from joining to the end of March, less two holidays.
  expect((await month('month=2100-03')).utilization).toContainEqual({
    id: engineer.id,
    name: engineer.name,
    workedDays: 6,
    availableDays: 6,
  });
});

test('currencies stay apart, and work without hours, or without a rate in its currency, has no margin', async () => {
  const yen = await startTest(
    await make.customer({ vendorId: id('house') }),
    { currency: 'JPY', lines: [line(0)] },
    '2100-04-02',
    '2100-04-05',
  );
  await deliver(yen);
  expect((await month()).totals[0]).toMatchObject({ margin: null, uncostedDays: 2 });
  await must(engineer.id, `${yen.path}/time`, { on: '2100-04-02', hours: 8 });
  expect((await month()).totals).toMatchObject([
    { currency: 'JPY', revenue: 300_002, margin: null, uncostedDays: 1 },
    { currency: 'USD', margin: 185_000 },
  ]);
  await must('admin', '/costrates', { currency: 'JPY', startsOn: '2100-01-01', dayCost: 90_000 });
  expect((await month()).totals[0].margin).toBe(210_002);
});

test('a cancellation, a new length of day and a purge leave the month as it was', async () => {
  const { totals } = await month();
  const { subscription } = await must('sales', `/customers/${customer.id}/subscriptions`, { planId, lines: [line(1)] });
  const [order] = (await read('sales', `/orders?subscriptionId=${subscription.id}`)).orders;
  await must('sales', `/orders/${order.id}/credit`, { amount: 500, reason: 'Goodwill' });
  await must('sales', `/subscriptions/${subscription.id}/cancel`);
  await must('admin', '/settings', { hoursPerDay: 7.5 });
  const { password } = portal.account('admin');
  await must('admin', '/deletions', { companyId: customer.id, password });
  await must('admin', `/deletions/${(await read('admin', `/deletions?q=${customer.name}`)).deletions[0].id}/purge`, {
    password,
  });
  expect((await month()).totals).toEqual(totals);
  expect((await sheet('2100-03-22')).rows).toMatchObject([{ name: 'An earlier project', isLocked: true }]);
});

test('the win rate counts answered quotes, and renewals are the terms that end soon', async () => {
  const [, lost] = [
    await make.quote({ status: 'converted' }),
    await make.quote({ status: 'sent' }),
    await make.quote({ status: 'sent' }),
  ];
  await must('sales', `/quotes/${lost.id}/decline`);
  expect((await month()).quotes).toEqual({ won: 1, lost: 1 });
  expect((await month('month=2101-02')).renewals).toEqual({
    count: 2,
    amounts: expect.arrayContaining([
      { currency: 'JPY', amount: 300_002 },
      { currency: 'USD', amount: 560_000 },
    ]),
  });
});

test('costs are for admins and the managers and sales whom they name', async () => {
  await must('admin', '/settings', { costReaderIds: [id('sales'), engineer.id] });
  const statuses = [];
  for (const who of ['sales', 'manager', engineer.id])
    statuses.push((await (await as(who)).get('/month/rows?figure=cost&export=csv')).status);
  expect(statuses).toEqual([200, 403, 403]);
  const [rate] = (await read('admin', '/costrates')).costRates;
  for (const who of ['manager', engineer.id])
    for (const path of [`/changes?recordId=${rate.id}`, '/changes?limit=1000'])
      expect((await (await as(who)).get(path)).bytes.toString()).not.toContain('dayCost');
  expect((await read('sales', '/app/session')).user.seesCosts).toBe(true);
});

test('less than a quarter of a day over what was sold draws no warning', async () => {
  await must('admin', '/settings', { hoursPerDay: 8 });
  goTo(portal, '2100-05-03');
  // The 6th is Ascension Day.
  const { path } = await startTest(await make.customer(), { lines: [line(8)] }, '2100-05-03', '2100-05-11');
  const afterEntering = async (hours: number) => {
    await must(engineer.id, `${path}/time`, { on: '2100-05-03', hours });
    return (await read('manager', `${path}/effort`)).effort;
  };
  expect(await afterEntering(9)).toMatchObject({ soldDays: 6, forecastDays: 6.125, warning: null });
  expect((await afterEntering(1)).warning).toBe('This will take 6.25 days as it is booked, against 6 sold.');
});
