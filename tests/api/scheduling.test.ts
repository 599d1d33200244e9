import { describe, expect, test } from 'vitest';
import { daysBetween } from '@contract/dates';
import { openPortal } from '../support/portal';

const portal = await openPortal();
const { as, id, make, day } = portal;
const read = async (who: string, path: string) => (await as(who)).read(path);
const must = async (who: string, path: string, body?: unknown) => (await as(who)).must(path, body);
const post = async (who: string, path: string, body?: unknown) => (await as(who)).post(path, body);

describe('scheduling', () => {
  const plan = (assessment: any, from: number, to: number) => ({
    assessmentId: assessment.id,
    startsOn: day(from),
    endsOn: day(to),
    engineerIds: [id('engineer')],
  });

  test('a clash warns, before and on saving, and names who is free', async () => {
    const assessment = await make.assessment({ stage: 'unscheduled' });
    const path = `/projects/${assessment.projectId}/schedule`;
    await must('engineer', '/bookings', {
      kind: 'leave',
      userId: id('engineer'),
      startsOn: day(104),
      endsOn: day(106),
    });
    const preview = await must('manager', `${path}/preview`, plan(assessment, 100, 104));
    expect(preview.warnings).toEqual([expect.stringContaining('Elena Varga is on leave')]);
    expect(preview.free.map(({ name }: any) => name)).toEqual(['Kofi Asante', 'Wen Zhao']);
    expect(await must('manager', path, plan(assessment, 100, 104))).toMatchObject({
      warnings: preview.warnings,
      assessment: { stage: 'scheduled' },
    });
    expect((await must('manager', path, plan(assessment, 99, 103))).warnings).toEqual([]);
    expect((await post('manager', path, plan(assessment, 104, 100))).body.fields).toEqual({
      endsOn: 'The last day cannot be before the first.',
    });
  });

  test("an assessment's dates and team follow a booking that is split and moved, and cancelling frees it", async () => {
    const assessment = await make.assessment({ stage: 'unscheduled' });
    await must('manager', `/projects/${assessment.projectId}/schedule`, plan(assessment, 120, 124));
    const list = `/bookings?assessmentId=${assessment.id}`;
    const [whole] = (await read('manager', list)).bookings;
    expect((await (await as('manager')).delete(`/bookings/${whole.id}`)).status).toBe(409);
    const { booking } = await must('manager', `/bookings/${whole.id}/split`, {
      on: day(123),
      userId: id('third-engineer'),
    });
    await must('manager', `/bookings/${booking.id}`, { startsOn: day(130), endsOn: day(131) });
    expect((await read('manager', list)).bookings).toMatchObject([{ endsOn: day(122) }, { startsOn: day(130) }]);
    expect((await read('third-engineer', assessment.path)).assessment).toMatchObject({
      startsOn: day(120),
      endsOn: day(131),
    });
    await must('manager', `${assessment.path}/cancel`);
    expect((await read('manager', list)).count).toBe(0);
  });

  test('replacing an engineer says that they keep their access', async () => {
    const assessment = await make.assessment({ stage: 'unscheduled' });
    const path = `/projects/${assessment.projectId}/schedule`;
    await must('manager', path, plan(assessment, 140, 144));
    const replaced = await must('manager', path, {
      ...plan(assessment, 140, 144),
      engineerIds: [id('third-engineer')],
    });
    expect(replaced.warnings).toEqual([expect.stringContaining('Elena Varga keeps access')]);
    const [booking] = (await read('manager', `/bookings?assessmentId=${assessment.id}`)).bookings;
    const moved = await must('manager', `/bookings/${booking.id}`, { userId: id('engineer') });
    expect(moved.warnings).toEqual([expect.stringContaining('Wen Zhao keeps access')]);
  });

  test('a feed names no customer until its owner chooses so, and a new link ends the old', async () => {
    const { url } = (await must('engineer', '/calendarfeed')).feed;
    const text = async () => (await portal.visitor().get(url)).bytes.toString();
    expect(await text()).toContain(`DTSTART;VALUE=DATE:${day(30).replaceAll('-', '')}`);
    expect(await text()).not.toMatch(/Alder|Online banking/);
    await must('engineer', '/calendarfeed', { showCustomers: true });
    expect(await text()).toContain('Alder');
    await must('engineer', '/calendarfeed', { renew: true });
    expect((await portal.visitor().get(url)).status).toBe(404);
  });
});

describe('starting', () => {
  test.each(['postponed', 'widened'])(
    'a test that was %s after signing cannot start until it is signed again',
    async (how) => {
      const { id: assessmentId, path, projectId, signer } = await make.assessment({ stage: 'authorized' });
      const engineerIds = [id('engineer')];
      const schedule = (from: number, to: number) =>
        must('manager', `/projects/${projectId}/schedule`, {
          assessmentId,
          startsOn: day(from),
          endsOn: day(to),
          engineerIds,
        });
      if (how === 'postponed') await schedule(33, 35);
      else await must('manager', `/projects/${projectId}/scope`, { targets: ['more.example.com'] });
      const { assessment } = await read('engineer', path);
      expect(await post('engineer', `${path}/start`)).toMatchObject({
        status: 409,
        body: { message: expect.stringContaining('changed since') },
      });
      expect([assessment.authorized, assessment.can.includes('start')]).toEqual([false, false]);
      await must(signer.id, `${path}/authorize`, { name: 'Signer' });
      // The first signature holds today, but the later one has taken its place.
      expect((await post('engineer', `${path}/start`)).status).toBe(how === 'postponed' ? 409 : 200);
    },
  );
});

describe('changing the plan', () => {
  async function planned(from: number, to: number, { isStarted = false } = {}) {
    const assessment = await make.assessment({ stage: 'unscheduled' });
    const people: Record<string, any> = {};
    for (const name of ['Ann', 'Bob', 'Cyd']) people[name] = await make.user('/users', ['engineer'], { name });
    const ask = (first: number, last: number, ...names: string[]) =>
      post('manager', `/projects/${assessment.projectId}/schedule`, {
        assessmentId: assessment.id,
        startsOn: day(first),
        endsOn: day(last),
        engineerIds: names.map((name) => people[name].id),
      });
    const bookings = async () => (await read('manager', `/bookings?assessmentId=${assessment.id}`)).bookings;
    const offset = (date: string) => daysBetween(day(), date);
    const days = async () =>
      (await bookings())
        .map(({ user, startsOn, endsOn }: any) => `${user.name} ${offset(startsOn)}..${offset(endsOn)}`)
        .sort();
    await ask(from, to, 'Ann');
    if (isStarted) {
      await must(assessment.signer.id, `${assessment.path}/authorize`, { name: 'Signer' });
      await must('manager', `${assessment.path}/start`);
    }
    return { assessment, people, ask, bookings, days };
  }

  test('a split moves with the test, and a replacement takes only the days of whoever left', async () => {
    const { people, ask, bookings, days } = await planned(10, 14);
    await must('manager', `/bookings/${(await bookings())[0].id}/split`, { on: day(13), userId: people.Bob.id });
    await ask(17, 21, 'Ann', 'Bob');
    expect(await days()).toEqual(['Ann 17..19', 'Bob 20..21']);
    await ask(17, 23, 'Ann', 'Cyd');
    expect(await days()).toEqual(['Ann 17..19', 'Cyd 20..23']);
    expect((await ask(17, 18, 'Ann', 'Cyd')).body.fields.engineerIds).toContain('Cyd would have no day');
    await ask(17, 23, 'Cyd');
    expect(await days()).toEqual(['Cyd 17..23']);
  });

  test('days that were worked stay with whoever worked them', async () => {
    const { assessment, people, ask, bookings, days } = await planned(-3, 4, { isStarted: true });
    await ask(-3, 5, 'Ann');
    expect(await days()).toEqual(['Ann -3..5']);
    await ask(-3, 5, 'Bob');
    expect(await days()).toEqual(['Ann -3..-1', 'Bob 0..5']);
    await ask(30, 32, 'Ann', 'Bob');
    expect(await days()).toEqual(['Ann -3..-1', 'Bob 30..32']);
    expect((await read('manager', assessment.path)).assessment).toMatchObject({ startsOn: day(-3), endsOn: day(32) });
    expect((await ask(-3, -2, 'Ann')).body.fields.endsOn).toContain('worked');

    const other = await planned(-2, 2, { isStarted: true });
    await must('manager', `/bookings/${(await other.bookings())[0].id}`, { userId: people.Cyd.id });
    expect(await other.days()).toEqual(['Ann -2..-1', 'Cyd 0..2']);
    expect(await bookings()).toHaveLength(2);
  });

  test('whoever is booked, moved or replaced is mailed once, and the test leaves the home of the replaced', async () => {
    const { assessment, people, ask } = await planned(-1, 4, { isStarted: true });
    const subjects = async (name: string) =>
      (await portal.mailsTo(people[name].email))
        .map(({ subject }) => subject!.split(':')[0]!)
        .filter((subject) => /book/.test(subject));
    const beingTested = async (name: string) =>
      (await read(people[name].id, '/app/dashboardv2')).dashboard.figures.find(
        ({ label }: any) => label === 'Being tested',
      ).count;
    expect(await subjects('Ann')).toEqual(['You are booked']);
    await ask(-1, 4, 'Ann');
    await portal.runJobs();
    await ask(-1, 6, 'Ann');
    expect(await subjects('Ann')).toEqual(['You are booked', 'Your booking has changed']);
    await ask(-1, 6, 'Bob');
    expect((await subjects('Ann')).slice(2)).toEqual(['You are no longer booked']);
    expect([await beingTested('Ann'), await beingTested('Bob')]).toEqual([0, 1]);
    await must('manager', `${assessment.path}/cancel`);
    expect(await subjects('Bob')).toEqual(['You are booked', 'You are no longer booked']);
  });

  test('a change of language is no change of days', async () => {
    const { people } = await planned(10, 14);
    const mails = async () => (await portal.mailsTo(people.Ann.email)).length;
    const before = await mails();
    await must(people.Ann.id, '/users/me', { language: 'de' });
    await must('manager', '/bookings', { userId: people.Ann.id, kind: 'leave', startsOn: day(40), endsOn: day(44) });
    expect(await mails()).toBe(before);
  });

  test('the board marks leave over a test, and a customer who is archived', async () => {
    const { assessment, people } = await planned(10, 14);
    const marks = async () => (await read('manager', assessment.path)).assessment;
    expect(await marks()).toMatchObject({ onLeave: [], customerArchived: false });
    await must(people.Ann.id, '/bookings', {
      kind: 'leave',
      userId: people.Ann.id,
      startsOn: day(14),
      endsOn: day(20),
    });
    await must('sales', `/customers/${assessment.customerId}`, { status: 'archived' });
    expect(await marks()).toMatchObject({ onLeave: [{ name: 'Ann' }], customerArchived: true });
  });
});
