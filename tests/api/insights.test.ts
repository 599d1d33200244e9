import { describe, expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '@contract/constants';
import { readDate } from '@server/modules/findings/typed-values';
import { findingRevisions, findings as findingRows } from '@server/schema/findings';
import { fileForm } from '../support/client';
import { openPortal } from '../support/portal';

const portal = await openPortal();
const { as, make, clock } = portal;
const post = async (who: string, path: string, body?: object) => (await as(who)).must(path, body);
const get = async (who: string, path: string) => (await as(who)).read(path);
const statusOf = async (who: string, path: string, body?: object) => (await (await as(who)).post(path, body)).status;
const kindsFor = async (userId: string) =>
  (await get(userId, '/alerts?limit=200')).alerts.map(({ kind }: any) => kind).sort();

describe('moving in', () => {
  test.each([
    ['3 Feb 2026', undefined, '2026-02-03'],
    ['February 3rd, 2026', undefined, '2026-02-03'],
    ['03-Feb-26', undefined, '2026-02-03'],
    ['2026-02-03T09:00:00.000Z', undefined, '2026-02-03'],
    ['46056', undefined, '2026-02-03'],
    ['13/02/2026', undefined, '2026-02-13'],
    ['02/02/2026', undefined, '2026-02-02'],
    ['03/02/2026', 'day-first', '2026-02-03'],
    ['03/02/2026', 'month-first', '2026-03-02'],
  ] as const)('%s (%s) is %s', (text, order, date) => expect(readDate('on', text, order)).toBe(date));

  test('past findings keep their dates, references and statuses, and alert nobody', async () => {
    const { projectId, signer, id: assessmentId } = await make.assessment();
    const csv = [
      'Ref,Finding,Risk,Date,Status,Fixed on',
      'F-005,Injection,CRITICAL,3 Feb 2020,Open,',
      'OLD-2,Weak TLS,Moderate,43864,Closed,2020-03-01',
      'OLD-3,Banner,Informational,03/02/2020,Risk accepted,',
      'OLD-4,Odd,Severe-ish,31 Feb 2020,,',
    ].join('\n');
    const send = async (fields: Record<string, string>) =>
      (await post('manager', `/projects/${projectId}/findings/import`, fileForm('past.csv', csv, fields))).import.rows;
    const outcomes = (rows: any[]) => rows.map(({ outcome }) => outcome).join(' ');
    const preview = await send({});
    expect(outcomes(preview)).toBe('created created failed failed');
    expect(preview[2].message).toContain('day first or month first?');
    expect((await get('manager', `/assessments?projectId=${projectId}`)).count).toBe(1);

    const choices = { commit: 'true', dateOrder: 'day-first' };
    expect(outcomes(await send(choices))).toBe('created created created failed');
    expect(outcomes(await send(choices))).toBe('skipped skipped skipped failed');
    expect((await get('manager', `/assessments?projectId=${projectId}&stage=closed`)).count).toBe(1);
    const { findings } = await get(signer.id, '/findings');
    expect(
      findings.map((each: any) => [each.reference, each.severity, each.status, each.publishedAt.slice(0, 10)]),
    ).toEqual([
      ['F-005', 'critical', 'open', '2020-02-03'],
      ['OLD-2', 'medium', 'fixed', '2020-02-03'],
      ['OLD-3', 'info', 'accepted', '2020-02-03'],
    ]);
    const openOn = async (date: string) =>
      (await get(signer.id, `/projects/${projectId}/insights?ts=${Date.parse(date) / 1000}`)).insights.open.total;
    expect([await openOn('2020-01-01'), await openOn('2020-02-15'), await openOn('2020-04-01')]).toEqual([0, 2, 1]);
    await portal.runRoutines();
    expect(await kindsFor(signer.id)).toEqual([]);
    const written = [await make.finding(assessmentId), await make.finding(assessmentId)];
    expect(written.map(({ reference }) => reference)).toEqual(['F-004', 'F-006']);
  });

  test('one title on two hosts is two findings, and a fix without a date is neither late nor slow', async () => {
    const { projectId } = await make.assessment();
    const send = async (...hosts: string[]) => {
      const csv = ['Finding,Risk,Date,Status,Host', ...hosts.map((host) => `Weak TLS,High,2020-02-03,Fixed,${host}`)];
      const form = fileForm('past.csv', csv.join('\n'), { commit: 'true' });
      const { rows } = (await post('manager', `/projects/${projectId}/findings/import`, form)).import;
      return rows.map(({ outcome }: any) => outcome);
    };
    expect(await send('192.0.2.10', '192.0.2.11')).toEqual(['created', 'created']);
    expect(await send('192.0.2.10', '192.0.2.1')).toEqual(['skipped', 'created']);
    const { insights } = await get('manager', `/projects/${projectId}/insights`);
    expect(insights).toMatchObject({ fixed: 3, timeToFix: [], deadlines: { met: 0, missed: 0 } });
    expect(insights.months.at(-1).fixed).toBe(0);
  });
});

describe('figures', () => {
  test('the most urgent findings are the worst, and among equals those that are due first', async () => {
    const { projectId, signer } = await make.assessment();
    const csv = [
      'Finding,Risk,Date',
      'Old low,Low,2019-01-01',
      'Later critical,Critical,2021-01-01',
      'Old critical,Critical,2020-01-01',
      'Note,Info,2018-01-01',
    ].join('\n');
    await post('manager', `/projects/${projectId}/findings/import`, fileForm('past.csv', csv, { commit: 'true' }));
    const { findings } = await get(signer.id, '/findings?sort=urgency&direction=DESC');
    expect(findings.map(({ title }: any) => title)).toEqual(['Old critical', 'Later critical', 'Old low', 'Note']);
  });

  test('over a random history, insights for any past moment equal a plain recount', async () => {
    let seed = 20260203;
    const pick = <Item>(items: Item[]) =>
      items[Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * items.length)]!;
    const DAYS = { critical: 7, high: 30, medium: 90, low: 120, info: Infinity };
    const severities = Object.keys(DAYS) as (keyof typeof DAYS)[];
    const { id: assessmentId, projectId, signer } = await make.assessment();
    const dayNumber = () => Math.floor(Date.parse(clock.now()) / DAY_MS);
    const ledger: any[] = [];
    const moments: { ts: number; today: number; ledger: any[] }[] = [];

    for (let step = 0; step < 45; step += 1) {
      clock.advance(pick([1, 30, 100, 300]) * HOUR_MS);
      const entry = step < 3 ? undefined : pick([undefined, ...ledger]);
      const wording = { severity: pick(severities), category: pick(['Injection', 'Patching', '']) };
      if (!entry) {
        const finding = await make.finding(assessmentId, wording);
        await make.published(assessmentId, finding.id);
        ledger.push({ id: finding.id, ...wording, status: 'open', published: dayNumber() });
      } else {
        const path = `/findings/${entry.id}`;
        const [who, move, body, status] = pick<[string, string, object, string?]>([
          [signer.id, '/request-retest', {}, 'retest-requested'],
          [signer.id, '/accept', { reason: 'Known' }, 'accepted'],
          ['engineer', '/record-retest', { result: 'fixed' }, 'fixed'],
          ['engineer', '/record-retest', { result: 'fixed' }, 'fixed'],
          ['engineer', '/record-retest', { result: 'open' }, 'open'],
          ['engineer', '/false-positive', { reason: 'Wrong' }, 'false-positive'],
          ['engineer', '', wording],
          ['engineer', '', wording],
        ]);
        const answer = await statusOf(who, path + move, body);
        expect([200, 409]).toContain(answer);
        if (status && answer === 200) {
          if (status === 'accepted') entry.acceptedUntil = dayNumber() + 180;
          if (status === 'fixed') entry.acceptedUntil = undefined;
          const staysAccepted = status === 'open' && entry.acceptedUntil > dayNumber();
          Object.assign(entry, { status: staysAccepted ? 'accepted' : status, since: dayNumber() });
        }
        if (!status && pick([true, false])) {
          await make.published(assessmentId, entry.id);
          Object.assign(entry, wording);
        }
      }
      moments.push({ ts: Date.parse(clock.now()) / 1000, today: dayNumber(), ledger: structuredClone(ledger) });
    }

    const customer = await as(signer.id);
    const behind = async (figure: object) =>
      (await customer.read(`/findings?figure=${encodeURIComponent(JSON.stringify(figure))}`)).count;
    for (const [index, { ts, today, ledger: then }] of moments.entries()) {
      const { insights } = await customer.read(`/projects/${projectId}/insights?ts=${ts}`);
      const open = then.filter(({ status }) => ['open', 'retest-requested'].includes(status));
      const fixed = then.filter(({ status }) => status === 'fixed');
      const due = (entry: any) => entry.published + DAYS[entry.severity as 'low'];
      const deadlines = {
        met: fixed.filter((entry) => entry.severity !== 'info' && entry.since <= due(entry)).length,
        missed: fixed.filter((entry) => entry.since > due(entry)).length,
        overdue: open.filter((entry) => due(entry) < today).length,
      };
      const bySeverity = Object.fromEntries(
        severities.map((each) => [each, open.filter(({ severity }) => severity === each).length]),
      );
      expect(insights).toMatchObject({ open: { total: open.length, bySeverity }, fixed: fixed.length, deadlines });
      for (const { category, count } of insights.open.byCategory)
        expect(open.filter((entry) => entry.category === category)).toHaveLength(count);
      for (const { severity, medianDays } of insights.timeToFix) {
        const days = fixed
          .filter((entry) => entry.severity === severity)
          .map((entry) => entry.since - entry.published)
          .sort((a, b) => a - b);
        expect(medianDays).toBe((days[(days.length - 1) >> 1]! + days[days.length >> 1]!) / 2);
      }
      for (const { from, until, opened, fixed: fixedThen, open: openThen } of insights.months) {
        const isInside = (dayOf: number) => dayOf * 86_400 >= from && dayOf * 86_400 <= until;
        expect(opened).toBe(
          then.filter((entry) => entry.status !== 'false-positive' && isInside(entry.published)).length,
        );
        expect(fixedThen).toBe(fixed.filter(({ since }) => isInside(since)).length);
        const atEnd = moments.findLast((moment) => moment.ts <= until)?.ledger ?? [];
        expect(openThen).toBe(atEnd.filter(({ status }) => ['open', 'retest-requested'].includes(status)).length);
      }
      if (index % 11 !== 0) continue;
      const { from, until, opened, fixed: fixedThen } = insights.months.at(-1);
      expect([
        await behind({ ts, state: 'open', severity: 'high' }),
        await behind({ ts, state: 'open', category: '' }),
        await behind({ ts, state: 'fixed-in-time' }),
        await behind({ ts, state: 'fixed-late' }),
        await behind({ ts, state: 'overdue' }),
        await behind({ ts, state: 'published', from, until }),
        await behind({ ts, state: 'fixed', from, until }),
      ]).toEqual([
        bySeverity.high,
        open.filter(({ category }) => !category).length,
        ...Object.values(deadlines),
        opened,
        fixedThen,
      ]);
    }
    expect(new Set(moments.flatMap((moment) => moment.ledger.map(({ status }) => status))).size).toBe(5);
    for (const query of ['/insights?ts=soon', '/insights?ts=-1', '/insights?ts=1e30', '/findings?figure=x'])
      expect((await customer.get(query)).status).toBe(400);
  }, 120_000);

  test.each([
    'admin',
    'manager',
    'sales',
    'engineer',
    'proofreader',
    'vendor-admin',
    'customer-admin',
    'customer-member',
  ])('each figure on the home of the %s is the length of its list', async (role) => {
    const client = await as(role);
    const { figures } = (await client.read('/app/dashboardv2')).dashboard;
    expect(figures.length).toBeGreaterThan(1);
    for (const { resource, filter, count } of figures) {
      const pairs = Object.entries(filter).flatMap(([name, values]) =>
        [values].flat().map((value) => `${name}=${String(value)}`),
      );
      expect((await client.read(`/${resource}?limit=1000&${pairs.join('&')}`))[resource]).toHaveLength(count);
    }
  });
});

test("a large firm's insights are those of this moment", async () => {
  const { id: assessmentId, projectId, customerId } = await make.assessment();
  const { db } = portal.database;
  const shared = {
    customerId,
    title: 'Old',
    severity: 'low',
    createdAt: clock.now(),
    publishedAt: clock.now(),
  } as const;
  const many = Array.from({ length: 2000 }, (_, index) => ({
    ...shared,
    projectId,
    number: index + 1,
    reference: `OLD-${index}`,
  }));
  for (const batch of [many.slice(0, 1000), many.slice(1000)]) {
    const made = await db.insert(findingRows).values(batch).returning({ findingId: findingRows.id });
    await db.insert(findingRevisions).values(made.map((each) => ({ ...shared, ...each, imageIds: [] })));
  }
  const published = async () => (await get('manager', '/insights')).insights.published;
  const before = await published();
  await make.published(assessmentId, (await make.finding(assessmentId)).id);
  expect(await published()).toBe(before + 1);
});
