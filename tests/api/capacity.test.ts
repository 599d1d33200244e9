import { expect, test } from 'vitest';
import { openPortal } from '../support/portal';
import { pageService, salesDesk } from '../support/sales';
import { goTo, hire } from '../support/team';

const portal = await openPortal();
// A Monday. Good Friday is on 26 March and Easter Monday on the 29th.
goTo(portal, '2100-03-22');
const { as, id, make } = portal;
const { sales, manager, planId, web, convert, subscribe, roundsOf } = await salesDesk(portal);

/** A service that only the engineers of one test are skilled in. */
async function speciality(name: string, ...patterns: object[]) {
  const { service, line } = await pageService(portal, { name });
  const team = [];
  for (const pattern of patterns) team.push(await hire(portal, { skills: [service.id], ...pattern }));
  const capacity = async () => (await manager.read(`/capacity?serviceId=${service.id}`)).capacity;
  const weeksOf = async ({ id }: any) => (await capacity()).people.find((person: any) => person.id === id).weeks;
  return { line, team, capacity, weeksOf };
}
const book = (user: any, kind: string, startsOn: string, endsOn: string, more = {}) =>
  manager.must('/bookings', { userId: user.id, kind, startsOn, endsOn, ...more });

for (const key of ['engineer', 'second-engineer', 'third-engineer'])
  await manager.must(`/users/${id(key)}/workpattern`, { skills: [web.serviceId] });

test('free days follow each one’s holidays, week, leave, training and half days', async () => {
  const {
    team: [german, partTimer],
    line,
    weeksOf,
  } = await speciality('Radio test', { region: 'DE-BY' }, { week: [1, 1, 0.5, 0, 0, 0, 0] });
  const [round] = await roundsOf((await subscribe((await make.customer()).id, { lines: [line(2)] })).projects[0].id);
  await book(german, 'training', '2100-03-22', '2100-03-22');
  const half = { isHalfDay: true, assessmentId: round.id };
  await book(german, 'leave', '2100-03-23', '2100-03-23', { isHalfDay: true });
  expect(await book(german, 'testing', '2100-03-23', '2100-03-29', half)).toMatchObject({
    warnings: [],
    booking: { clashes: false },
  });

  expect((await weeksOf(german)).slice(0, 3)).toEqual([
    { available: 2.5, booked: 1.5, tentative: 0, free: 1 },
    { available: 4, booked: 0, tentative: 0, free: 4 },
    { available: 5, booked: 0, tentative: 0, free: 5 },
  ]);
  expect((await weeksOf(partTimer)).map(({ free }: any) => free).slice(0, 2)).toEqual([2.5, 2.5]);
  expect((await manager.post(`/users/${german.id}/workpattern`, { region: 'XX' })).status).toBe(400);
  expect((await manager.post(`/users/${german.id}/workpattern`, { version: 0 })).status).toBe(409);
});

test('a suggestion is the earliest stretch that fits the days sold, across holidays and round other work', async () => {
  const {
    team: [german, busy],
    line,
  } = await speciality('Satellite test', { region: 'DE' }, {});
  await book(busy, 'leave', '2100-03-25', '2100-04-02');
  const [round] = await roundsOf((await subscribe((await make.customer()).id, { lines: [line(8)] })).projects[0].id);
  const { days, suggestions } = await manager.read(`/assessments/${round.id}/suggestions`);
  expect(days).toBe(6);
  expect(suggestions).toMatchObject([
    {
      engineers: [{ id: german.id }],
      startsOn: '2100-03-23',
      endsOn: '2100-04-01',
      holidays: ['Good Friday', 'Easter Monday'],
    },
    { engineers: [{}, {}], startsOn: '2100-04-05', endsOn: '2100-04-07' },
    { engineers: [{ id: busy.id }], startsOn: '2100-04-05', endsOn: '2100-04-12' },
  ]);
  const plan = { assessmentId: round.id, startsOn: '2100-03-23', endsOn: '2100-04-01', engineerIds: [german.id] };
  expect(await manager.must(`/projects/${round.projectId}/schedule/preview`, plan)).toMatchObject({
    bookedDays: 6,
    warnings: [],
  });
});

test('work counts as quoted, then sold, then booked, and a tentative booking follows it', async () => {
  const {
    team: [engineer],
    line,
    capacity,
  } = await speciality('Vault test', {});
  const customer = await make.customer();
  const { quote } = await sales.must(`/customers/${customer.id}/quotes`, {
    planId,
    lines: [line(10, { assessmentsPerTerm: 1 })],
  });
  await sales.must(`/quotes/${quote.id}/send`);
  await book(engineer, 'tentative', '2100-04-12', '2100-04-20', { quoteId: quote.id });
  const weeks = async (part: string) => (await capacity()).weeks.slice(3, 5).map((week: any) => week[part]);
  const state = async () => ({
    quoted: await weeks('quoted'),
    sold: await weeks('sold'),
    held: await weeks('tentative'),
    booked: await weeks('booked'),
  });
  const [none, all] = [
    [0, 0],
    [5, 2],
  ];
  expect(await state()).toEqual({ quoted: all, sold: none, held: all, booked: none });
  const own = await as(engineer.id);
  expect(
    JSON.stringify([
      await own.read('/bookings'),
      await own.read('/availability?startsOn=2100-04-12&endsOn=2100-04-12'),
    ]),
  ).not.toContain(customer.name);
  expect((await sales.read('/capacity')).capacity.people).toEqual([]);

  const revision = (await sales.must(`/quotes/${quote.id}/revise`)).quote;
  const [round] = await roundsOf((await convert(revision.id)).projects[0].id);
  await portal.runJobs();
  expect(await state()).toEqual({ quoted: none, sold: all, held: all, booked: none });
  const [{ isHeld, startsOn, endsOn }] = (await manager.read(`/assessments/${round.id}/suggestions`)).suggestions;
  const { warnings } = await manager.must(`/projects/${round.projectId}/schedule`, {
    assessmentId: round.id,
    startsOn,
    endsOn,
    engineerIds: [engineer.id],
  });
  expect([isHeld, warnings]).toEqual([true, []]);
  expect(await state()).toEqual({ quoted: none, sold: none, held: none, booked: all });
});

test('a tentative booking ends with its quote', async () => {
  const [engineer, quote] = [await hire(portal), await make.quote({ status: 'sent' })];
  await book(engineer, 'tentative', '2100-05-03', '2100-05-07', { quoteId: quote.id });
  await sales.must(`/quotes/${quote.id}/decline`);
  await portal.runJobs();
  expect((await manager.read(`/bookings?userId=${engineer.id}`)).count).toBe(0);
});

test('half a day that is sold is booked as half a day, and stays at the end when the test moves', async () => {
  const {
    team: [engineer],
    line,
  } = await speciality('Drone test', {});
  const [round] = await roundsOf((await subscribe((await make.customer()).id, { lines: [line(1)] })).projects[0].id);
  const path = `/assessments/${round.id}`;
  const [{ startsOn, endsOn, endsAtNoon }] = (await manager.read(`${path}/suggestions`)).suggestions;
  async function daysAfter(dates: object) {
    await manager.must(`/projects/${round.projectId}/schedule`, {
      assessmentId: round.id,
      engineerIds: [engineer.id],
      startsOn,
      ...dates,
    });
    return [(await manager.read(`${path}/effort`)).effort.bookedDays, (await manager.read(path)).assessment.endsAtNoon];
  }
  expect(await daysAfter({ endsOn, endsAtNoon })).toEqual([2.5, true]);
  expect(await daysAfter({ endsOn: '2100-03-30' })).toEqual([5.5, true]);
  expect(await daysAfter({ endsOn: '2100-03-24', endsAtNoon: false })).toEqual([2, false]);
});

test('the rounds of a term are expected in turn, sold or quoted', async () => {
  const { line, capacity } = await speciality('Lift test');
  const lines = [line(0, { assessmentsPerTerm: 12 })];
  const customer = await make.customer();
  const [first] = await roundsOf((await subscribe(customer.id, { lines })).projects[0].id);
  await manager.must(`/assessments/${first.id}/cancel`, { forfeit: true });
  await sales.must(
    `/quotes/${(await sales.must(`/customers/${customer.id}/quotes`, { planId, lines })).quote.id}/send`,
  );
  const { waiting } = await capacity();
  const expected = (resource: string) =>
    waiting.flatMap((work: any) => (work.resource === resource ? work.expectedOn : []));
  expect([expected('assessments'), expected('quotes')]).toEqual([
    ['2100-04-21', '2100-05-21'],
    ['2100-04-21', '2100-05-21'],
  ]);
});
