import { describe, expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '@contract/constants';
import { readDate } from '@server/modules/findings/typed-values';
import { fileForm } from '../support/client';
import { openPortal } from '../support/portal';

const portal = await openPortal();
const { as, make, id, clock, day } = portal;
const post = async (who: string, path: string, body?: object) => (await as(who)).must(path, body);
const get = async (who: string, path: string) => (await as(who)).read(path);
const statusOf = async (who: string, path: string, body?: object) => (await (await as(who)).post(path, body)).status;
const kindsFor = async (userId: string) =>
  (await get(userId, '/alerts?limit=200')).alerts.map(({ kind }: any) => kind).sort();
const alertMails = async (email: string) =>
  (await portal.mailsTo(email)).filter(({ text }) => /Open the finding|Open your inbox/.test(text ?? ''));

async function publish(assessmentId: string, findingId: string) {
  await (await as('engineer')).post(`/findings/${findingId}/ready`);
  const { statusUpdate } = await post('engineer', `/assessments/${assessmentId}/statusupdates`, {});
  await post('engineer', `/statusupdates/${statusUpdate.id}/findings`, { findingId });
  await post('engineer', `/statusupdates/${statusUpdate.id}/end`, {});
}

/** A test under way with one published finding in three places. */
async function engagement(values = {}) {
  const assessment = await make.assessment();
  const locations = ['/a', '/b', '/c'].map((place) => ({ assetId: assessment.assets[0].id, place }));
  const finding = await make.finding(assessment.id, { locations, ...values });
  await publish(assessment.id, finding.id);
  const { signer, projectId, customerId } = assessment;
  const member = (values = {}) => make.user(`/customers/${customerId}/users`, ['customer-member'], values);
  return {
    assessment,
    finding,
    signer,
    client: signer.id as string,
    projectId,
    member,
    path: `/findings/${finding.id}`,
  };
}

describe('fixing', () => {
  test('a finding is fixed when its last location is, and the credentials go with the result', async () => {
    const { finding, client, path, assessment } = await engagement();
    await post(client, `${path}/request-retest`, { note: 'Deployed', credentials: 'tester / hunter2' });
    expect(await statusOf(client, `${path}/request-retest`, {})).toBe(409);
    const [retest] = (await get('engineer', `/retests?findingId=${finding.id}`)).retests;
    expect(retest).toMatchObject({ status: 'waiting', dueOn: day(7), note: 'Deployed', hasCredentials: true });
    expect(await post('engineer', `/retests/${retest.id}/reveal`)).toMatchObject({ secret: 'tester / hunter2' });

    const shot = await make.screenshot(assessment.id);
    expect((await (await as(client)).get(shot.url)).status).toBe(404);
    const [a, b, c] = finding.locations.map((each: any) => ({
      id: each.id,
      result: 'fixed',
      evidence: `![Gone](${shot.url})`,
    }));
    const partly = (await post('engineer', `${path}/record-retest`, { locations: [a, b] })).finding;
    expect([partly.status, ...partly.locations.map(({ status }: any) => status)]).toEqual([
      'open',
      'fixed',
      'fixed',
      'open',
    ]);
    expect((await (await as(client)).get(shot.url)).status).toBe(200);
    expect(await statusOf('engineer', `/retests/${retest.id}/reveal`)).toBe(409);
    expect(await statusOf('engineer', `${path}/record-retest`, {})).toBe(400);
    expect(await statusOf('engineer', `${path}/record-retest`, { locations: [{ ...c, id: finding.id }] })).toBe(404);
    expect((await post('engineer', `${path}/record-retest`, { locations: [c] })).finding.status).toBe('fixed');
    expect((await get(client, `${path}/history`)).history.map(({ text }: any) => text)).toEqual([
      'Fixed',
      'Open again',
      'Retest requested',
      'Published',
    ]);
  });

  test('a fixed finding reopens when a further location is published', async () => {
    const { finding, client, path, assessment } = await engagement();
    await post('engineer', `${path}/record-retest`, { result: 'fixed' });
    await post('engineer', path, {
      locations: [...finding.locations, { assetId: assessment.assets[0].id, place: '/d' }],
    });
    expect((await get(client, path)).finding.status).toBe('fixed');
    await publish(assessment.id, finding.id);
    expect((await get(client, path)).finding.status).toBe('open');
  });

  test('a bulk action changes all or nothing, and an assignee must be able to see the finding', async () => {
    const { finding, client, path, assessment, member } = await engagement();
    const second = await make.finding(assessment.id);
    await publish(assessment.id, second.id);
    await post(client, `/findings/${second.id}/request-retest`, {});
    const refusal = await (
      await as(client)
    ).post('/bulk/findings/accept', { ids: [finding.id, second.id], reason: 'Known' });
    expect(refusal.body.message).toMatch(/^Nothing was changed. F-002.*retest-requested/);
    expect((await get(client, path)).finding.status).toBe('open');
    for (const assigneeId of [(await member()).id, id('customer-admin'), id('engineer')])
      expect(await statusOf(client, `${path}/assign`, { assigneeId })).toBe(400);
    await post(client, '/bulk/findings/assign', { ids: [finding.id, second.id], assigneeId: client });
    expect((await get(client, `/findings?assigneeId=${client}`)).count).toBe(2);
  });

  test('the customer keeps to the published text after an edit', async () => {
    const { client, signer, path, projectId } = await engagement({ title: 'Published words', description: 'Old text' });
    await post(client, `/projects/${projectId}/alerts`, { delivery: 'immediate' });
    await post(client, `${path}/request-retest`, {});
    const secret = { title: 'Zebra title', description: 'Zebra text', category: 'Zebra', severity: 'critical' };
    await post('engineer', path, { ...secret, internalNotes: 'Zebra notes' });
    await post('engineer', `${path}/comments`, { text: 'Have a look' });

    const customer = await as(client);
    for (const route of [
      path,
      '/findings',
      '/findings?export=csv',
      '/search?q=Published',
      '/retests',
      '/retests?export=csv',
      '/alerts',
    ]) {
      const text = (await customer.get(route)).bytes.toString();
      expect(text, route).toContain('Published words');
      expect(text, route).not.toContain('Zebra');
    }
    for (const route of ['/findings?q=Zebra', '/findings?severity=critical', '/retests?q=Zebra', '/alerts?q=Zebra'])
      expect((await customer.read(route)).count, route).toBe(0);
    expect(JSON.stringify(await customer.read('/search?q=Zebra'))).not.toContain('F-001');
    expect((await customer.read('/insights')).insights.open.bySeverity).toMatchObject({ critical: 0, high: 1 });
    const mails = await alertMails(signer.email);
    expect(mails).toHaveLength(1);
    expect(JSON.stringify(mails)).not.toMatch(/Zebra|Published words|Old text|Have a look/);
  });

  test('a mention tells nothing to someone who cannot see the finding or the comment', async () => {
    const { client, signer, path, member } = await engagement();
    const outsider = await member();
    await post('engineer', `${path}/comments`, { text: `@${signer.name} between us`, internal: true });
    await post('engineer', `${path}/comments`, { text: `@${outsider.name} and @${signer.name}, look` });
    expect(await kindsFor(outsider.id)).toEqual([]);
    expect(await alertMails(outsider.email)).toEqual([]);
    expect(await kindsFor(client)).toEqual(['mentioned', 'published']);
    expect((await get(client, `${path}/comments`)).count).toBe(1);
    expect((await get('engineer', `${path}/comments`)).count).toBe(2);
  });

  test('open findings carry into the next round under their reference, and the last report stays', async () => {
    const first = await make.assessment({ stage: 'delivered', findings: [{ title: 'Stays' }, { title: 'Goes' }] });
    const { projectId, signer, findings } = first;
    await portal.runJobs();
    const pdf = (await get(signer.id, `${first.path}/reports`)).reports.find(({ format }: any) => format === 'pdf');
    const download = async () => (await (await as(signer.id)).get(pdf.url)).bytes;
    const before = await download();
    await post('engineer', `/findings/${findings[1].id}/record-retest`, { result: 'fixed' });
    const next = (await post('manager', `/projects/${projectId}/assessments`, { name: 'Round 2' })).assessment.id;
    const dates = { startsOn: day(), endsOn: day(4) };
    await post('manager', `/projects/${projectId}/schedule`, {
      assessmentId: next,
      ...dates,
      engineerIds: [id('engineer')],
    });
    await post(signer.id, `/assessments/${next}/authorize`, { name: 'Signer' });
    await post('engineer', `/assessments/${next}/start`);
    await post('engineer', `/findings/${findings[0].id}`, { title: 'Reworded' });
    expect((await get('engineer', `/findings?assessmentId=${next}`)).findings).toMatchObject([
      { reference: 'F-001', assessmentId: next },
    ]);
    await portal.runJobs();
    expect((await download()).equals(before)).toBe(true);
  });
});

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
});

describe('alerts', () => {
  test('a critical finding is mailed whatever was chosen, and others from the chosen severity', async () => {
    const { id: assessmentId, projectId, signer } = await make.assessment();
    await post(signer.id, `/projects/${projectId}/alerts`, { minSeverity: 'high', delivery: 'inbox' });
    for (const severity of ['low', 'high', 'critical'])
      await publish(assessmentId, (await make.finding(assessmentId, { severity })).id);
    expect(await kindsFor(signer.id)).toEqual(['published', 'published']);
    expect(await alertMails(signer.email)).toHaveLength(1);
    await post(signer.id, '/alerts/read', {});
    expect((await get(signer.id, '/alerts?read=false')).count).toBe(0);
  });

  test('access is checked again when an alert is sent', async () => {
    const { client, path, member, projectId } = await engagement();
    const colleague = await member({ projectIds: [projectId] });
    await post(client, `${path}/assign`, { assigneeId: colleague.id });
    expect(await kindsFor(colleague.id)).toEqual(['assigned']);
    await post(client, `/users/${colleague.id}`, { projectIds: [] });
    expect(await alertMails(colleague.email)).toEqual([]);
    expect(await kindsFor(colleague.id)).toEqual([]);
  });

  test('deadlines, expiring acceptances and digests fire exactly once', async () => {
    const { client, signer, path } = await engagement();
    async function after(days: number) {
      clock.advance(days * DAY_MS);
      await portal.runRoutines();
      await portal.runRoutines();
      return [(await kindsFor(client)).join(' '), (await alertMails(signer.email)).length];
    }
    clock.advance(DAY_MS - (Date.parse(clock.now()) % DAY_MS) + 12 * HOUR_MS);
    expect(await after(1)).toEqual(['published', 1]);
    expect(await after(26)).toEqual(['due-soon published', 1]);
    expect(await after(1)).toEqual(['due-soon published', 2]);
    expect(await after(2)).toEqual(['due-soon overdue published', 2]);
    expect((await post(client, `${path}/accept`, { reason: 'Being replaced' })).finding.acceptedUntil).toBe(day(180));
    expect(await after(169)).toEqual(['due-soon overdue published', 3]);
    expect(await after(1)).toEqual(['acceptance-ending due-soon overdue published', 3]);
    expect(await after(10)).toEqual(['acceptance-ended acceptance-ending due-soon overdue published', 4]);
    expect((await get(client, path)).finding).toMatchObject({ status: 'open', acceptedUntil: null, overdue: true });
    expect(await after(2)).toEqual(['acceptance-ended acceptance-ending due-soon overdue published', 5]);
  });
});

describe('figures', () => {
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
        await publish(assessmentId, finding.id);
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
        if (status && answer === 200) Object.assign(entry, { status, since: dayNumber() });
        if (!status && pick([true, false])) {
          await publish(assessmentId, entry.id);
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
