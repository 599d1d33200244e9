import { describe, expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '@contract/constants';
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

/** A test under way with one published finding in three places. */
async function engagement(values = {}) {
  const assessment = await make.assessment();
  const locations = ['/a', '/b', '/c'].map((place) => ({ assetId: assessment.assets[0].id, place }));
  const finding = await make.finding(assessment.id, { locations, ...values });
  await make.published(assessment.id, finding.id);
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
    await make.published(assessment.id, finding.id);
    expect((await get(client, path)).finding.status).toBe('open');
  });

  test('a bulk action changes all or nothing, and an assignee must be able to see the finding', async () => {
    const { finding, client, path, assessment, member } = await engagement();
    const second = await make.finding(assessment.id);
    await make.published(assessment.id, second.id);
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

describe('what stays and what goes', () => {
  test('an accepted risk outlasts a retest that fails, a request for one and a wrong verdict, but not a fix', async () => {
    const { client, path, member, projectId } = await engagement();
    const { acceptedUntil } = (await post(client, `${path}/accept`, { reason: 'Known' })).finding;
    const accepted = { finding: { status: 'accepted', acceptedUntil } };
    expect(await post('engineer', `${path}/record-retest`, { result: 'open' })).toMatchObject(accepted);
    const colleague = await member({ projectIds: [projectId] });
    expect((await post(colleague.id, `${path}/request-retest`, {})).finding.acceptedUntil).toBe(acceptedUntil);
    expect(await post('engineer', `${path}/record-retest`, { result: 'open' })).toMatchObject(accepted);
    expect((await post('engineer', `${path}/false-positive`, { reason: 'Slip' })).finding.acceptedUntil).toBeNull();
    expect(await post('engineer', `${path}/restore`)).toMatchObject(accepted);
    await post('engineer', `${path}/record-retest`, { result: 'fixed' });
    expect((await post('engineer', `${path}/record-retest`, { result: 'open' })).finding).toMatchObject({
      status: 'open',
      acceptedUntil: null,
    });
  });

  test('nothing stays with someone who has lost the project', async () => {
    const { client, path, member, projectId, assessment, finding } = await engagement();
    const colleague = await member({ projectIds: [projectId] });
    await post(client, `${path}/assign`, { assigneeId: colleague.id });
    await post(client, `${assessment.path}/actionitems`, { title: 'Patch', ownerId: colleague.id });
    await post(client, `${path}/request-retest`, {});
    const retest = async () => (await get('manager', `/retests?findingId=${finding.id}`)).retests[0];
    await post('manager', `/retests/${(await retest()).id}/assign`, { assigneeId: id('engineer') });
    await post(client, `/users/${colleague.id}`, { projectIds: [] });
    await post('manager', `/projects/${projectId}/team`, { userId: id('engineer'), endsOn: day() });
    expect((await get(client, path)).finding).toMatchObject({ assigneeId: null, assignee: null });
    expect(await statusOf(client, `${path}/assign`, { assigneeId: colleague.id })).toBe(400);
    expect(await retest()).toMatchObject({ engineerId: null, engineer: null });
    expect((await get(client, '/actionitems?mine=true')).actionItems).toMatchObject([{ title: 'Patch', owner: null }]);
  });

  test('a retest is offered to exactly those who can take it', async () => {
    const { client, path, finding } = await engagement();
    await post(client, `${path}/request-retest`, {});
    const [retest] = (await get('manager', `/retests?findingId=${finding.id}`)).retests;
    expect((await get('manager', `/retests/${retest.id}/engineers`)).engineers).toEqual([
      { id: id('engineer'), name: 'Elena Varga' },
    ]);
  });

  test('a completed action item can be reopened, and is back on its owner’s home', async () => {
    const { path, signer } = await make.assessment();
    const { actionItem } = await post('engineer', `${path}/actionitems`, { title: 'Send the diagram' });
    const item = `${path}/actionitems/${actionItem.id}`;
    expect(await statusOf(signer.id, `${item}/reopen`)).toBe(409);
    await post(signer.id, `${item}/complete`);
    expect((await get(signer.id, '/actionitems?mine=true')).count).toBe(0);
    expect((await post(signer.id, `${item}/reopen`)).actionItem).toMatchObject({ completed: false, completedBy: null });
    expect((await get(signer.id, '/actionitems?mine=true')).count).toBe(1);
    expect((await get('engineer', `/actionitems?mine=true&assessmentId=${actionItem.assessmentId}`)).count).toBe(0);
  });
});

describe('alerts', () => {
  test('a critical finding is mailed whatever was chosen, and others from the chosen severity', async () => {
    const { id: assessmentId, projectId, signer } = await make.assessment();
    await post(signer.id, `/projects/${projectId}/alerts`, { minSeverity: 'high', delivery: 'inbox' });
    for (const severity of ['low', 'high', 'critical'])
      await make.published(assessmentId, (await make.finding(assessmentId, { severity })).id);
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
    // As the days pass, a deleted customer's purge empties the outbox.
    const mailed = new Set<string>();
    async function after(days: number) {
      clock.advance(days * DAY_MS);
      await portal.runRoutines();
      await portal.runRoutines();
      for (const { messageId } of await alertMails(signer.email)) mailed.add(messageId!);
      return [(await kindsFor(client)).join(' '), mailed.size];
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
