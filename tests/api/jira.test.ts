import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@contract/constants';
import { keepConsentsAlive } from '@server/modules/integrations/keep-alive';
import { systemContext } from '@server/platform/context';
import { fileForm } from '../support/client';
import { forThisTest, ON_LOOPBACK } from '../support/integrations';
import { openPortal } from '../support/portal';
import { jiraStandIn } from '../support/services/jira';
import { tracking } from '../support/trackers';

const portal = await openPortal(ON_LOOPBACK);
const {
  assessment,
  customer,
  engineer,
  admin,
  callerAs,
  connect,
  publish,
  republish,
  settle,
  statusOf,
  now,
  ticketOf,
  failRetest,
  giveConsent,
  expectCut,
} = await tracking(portal);

async function withJira(more = {}) {
  const jira = await forThisTest(jiraStandIn(now));
  return { jira, link: await connect('jira', jira.settings, more) };
}

test('a published finding becomes a ticket, follows updates, and goes through a failed and a passed retest', async () => {
  const { jira, link } = await withJira();
  expect((await link.test()).result).toBe('Jira lets Dev Bot create tickets in SEC.');
  const finding = await publish({ title: 'SQL injection', description: 'In *`id`*.', internalNotes: 'Staff only' });
  const [issue] = jira.issues;
  expect(issue!.fields).toMatchObject({ summary: `${finding.reference} SQL injection`, priority: { id: '2' } });
  expect(JSON.stringify(issue!.fields.description)).toContain(`/app/findings/${finding.id}`);
  expect(await ticketOf(finding)).toMatchObject({ state: 'open', key: 'SEC-1', link: `${jira.url}/browse/SEC-1` });

  await engineer.must(`/findings/${finding.id}`, { severity: 'critical' });
  await settle();
  expect(issue!.fields.priority.id).toBe('2');
  await republish(finding.id);
  expect(issue!.fields.priority.id).toBe('1');

  issue!.category = 'done';
  await settle(5 * MINUTE_MS);
  expect((await customer.read(`/retests?findingId=${finding.id}`)).retests).toMatchObject([
    { status: 'waiting', note: 'SEC-1 was closed in Jira Cloud.' },
  ]);
  await failRetest(finding);
  await settle();
  await settle(5 * MINUTE_MS);
  expect([issue!.category, await statusOf(finding)]).toEqual(['new', 'open']);
  expect(JSON.stringify(issue!.comments)).toContain(' on /v2.');

  await engineer.must(`/findings/${finding.id}/record-retest`, { result: 'fixed' });
  await settle();
  expect([issue!.category, issue!.comments.length, jira.issues.length]).toEqual(['done', 2, 1]);
  expect(jira.calls.map(({ raw }) => raw).join()).not.toContain('Staff only');
  expect(JSON.stringify(await link.show())).not.toContain(jira.token);
});

test('a ticket holds the firm’s own fields, but no internal one', async () => {
  await admin.must('/findingfields', { key: 'cause', label: 'Root cause', type: 'markdown' });
  await admin.must('/findingfields', { key: 'tool', label: 'Tool', type: 'text', internal: true });
  const { jira } = await withJira();
  await publish({ custom: { cause: 'As in [](#F-001).[^1]\n\n[^1]: Old code', effort: 'low', tool: 'Staff only' } });
  expect(JSON.stringify(jira.issues[0]!.fields.description)).toMatch(/Effort to fix.*Low.*Root cause.*F-001.*Old code/);
  expect(jira.calls.map(({ raw }) => raw).join()).not.toMatch(/Staff only|Tool/);
});

test('the rule leaves out other severities and past findings; the button and the backfill make one ticket each', async () => {
  const { jira, link } = await withJira({ severities: ['low'] });
  const finding = await publish();
  await callerAs('manager').must(
    `/projects/${assessment.projectId}/findings/import`,
    fileForm('past.csv', 'Title,Severity,Date\nOld,Low,2020-01-01', { commit: 'true' }),
  );
  await settle();
  expect(jira.issues).toHaveLength(0);
  for (let press = 0; press < 2; press += 1)
    await customer.must(`/findings/${finding.id}/tickets`, { integrationId: link.id });
  await settle();
  expect(jira.issues).toHaveLength(1);
  expect(await customer.must(`${link.path}/backfill`)).toMatchObject({ queued: 1 });
  expect(await customer.must(`${link.path}/backfill`)).toMatchObject({ queued: 0 });
});

test('a missing field is named, and the ticket is made once it has a value', async () => {
  const { jira, link } = await withJira();
  jira.fields.push({ fieldId: 'customfield_7', name: 'Squad', required: true });
  await publish();
  expect(await link.show()).toMatchObject({
    health: 'failing',
    waiting: 1,
    problem: expect.stringContaining('“Squad” (customfield_7)'),
  });
  await link.change({ settings: { furtherFields: '{"customfield_7": "Payments"}' } });
  await settle();
  expect(jira.issues).toMatchObject([{ fields: { customfield_7: 'Payments' } }]);
  expect((await link.show()).health).toBe('working');
});

test('an expired token is noticed although Jira answers 200, and no ticket counts as deleted', async () => {
  const { jira, link } = await withJira();
  const finding = await publish();
  jira.token = 'another';
  await settle(5 * MINUTE_MS);
  expect((await link.show()).problem).toMatch(/wrong, expired or revoked/);
  expect((await ticketOf(finding)).state).toBe('open');
  await link.change({ settings: { token: 'another' } });
  jira.issues.length = 0;
  await settle(5 * MINUTE_MS);
  expect((await ticketOf(finding)).state).toBe('gone');
  await customer.must(`/findings/${finding.id}/tickets`, { integrationId: link.id });
  await settle();
  expect((await ticketOf(finding)).key).toBe('SEC-2');
});

test.each([true, false])('after a lost reply the lagging search finds the ticket (labels: %s)', async (hasLabels) => {
  const { jira } = await withJira();
  if (!hasLabels) jira.fields = jira.fields.slice(0, 2);
  jira.failNext(/POST .*issue$/, 'lose');
  const finding = await publish({ title: 'x'.repeat(200) });
  await settle(10_000);
  expect((await ticketOf(finding)).state).toBe('pending');
  await settle(MINUTE_MS);
  expect([jira.issues.length, (await ticketOf(finding)).key]).toEqual([1, 'SEC-1']);
});

test('a twin that the search hid for too long is closed, and requests no retest', async () => {
  const { jira } = await withJira();
  jira.searchLagMs = HOUR_MS;
  jira.failNext(/POST .*issue$/, 'lose');
  const finding = await publish();
  await settle(16 * MINUTE_MS);
  await settle(2 * HOUR_MS);
  expect(jira.issues.map(({ category }) => category)).toEqual(['done', 'new']);
  expect([(await ticketOf(finding)).key, await statusOf(finding)]).toEqual(['SEC-2', 'open']);
});

test('a ticket that cannot be reopened says so, and a retry repeats no comment', async () => {
  const { jira, link } = await withJira();
  const finding = await publish();
  jira.issues[0]!.category = 'done';
  const transitions = jira.transitions.splice(0);
  await failRetest(finding);
  await settle();
  const failed = (await link.log()).at(-1);
  expect(failed).toMatchObject({ status: 'failed', problem: expect.stringContaining('no way to reopen SEC-1') });
  jira.transitions = transitions;
  await customer.must(`/deliveries/${failed.id}/retry`);
  await settle();
  expect(jira.issues).toMatchObject([{ category: 'new', comments: { length: 1 } }]);
});

test('fields are given by name and choice, whatever form an app’s choices take', async () => {
  const { jira, link } = await withJira();
  const field = (id: number, name: string, allowedValues: unknown[], type = 'option') =>
    jira.fields.push({ fieldId: `customfield_${id}`, name, required: false, allowedValues, schema: { type } });
  field(1, 'Region', ['North', 'South']);
  field(2, 'Squad', [{ id: 7, value: 'Payments' }], 'array');
  await link.change({ settings: { furtherFields: 'Squad = Billing' } });
  expect((await link.test()).message).toMatch(/no “Billing” for “Squad”.*give Payments/);
  await link.change({
    settings: { furtherFields: 'squad = payments\r\n\r\nRegion=South', priorities: 'Low,Low,Low,Low,Low' },
  });
  await publish();
  expect(jira.issues[0]!.fields).toMatchObject({
    customfield_1: 'South',
    customfield_2: [{ id: '7' }],
    priority: { id: '4' },
  });
});

test('a conflict is tried again, and a 422 fails its one delivery in Jira’s words', async () => {
  const { jira, link } = await withJira();
  jira.failNext(/POST .*issue$/, [409, { errorMessages: ['Conflict'] }]);
  await publish();
  await settle(10_000);
  jira.failNext(/POST .*issue$/, [422, { errorMessages: ['A configuration problem prevents it.'] }]);
  await publish();
  expect(await link.log()).toMatchObject([
    { status: 'delivered' },
    { status: 'failed', problem: expect.stringContaining('configuration problem') },
  ]);
});

test('a fix is closed as a fix, with a resolution, and where no name tells, the admin is asked', async () => {
  const { jira, link } = await withJira();
  const closing = (name: string, ...resolutions: string[]) => {
    const allowedValues = resolutions.map((each) => ({ id: each, name: each }));
    const fields = resolutions.length > 0 ? { resolution: { name: 'Resolution', required: true, allowedValues } } : {};
    return { name, to: { name, statusCategory: { key: 'done' } }, fields };
  };
  async function fix() {
    await engineer.must(`/findings/${(await publish()).id}/record-retest`, { result: 'fixed' });
    await settle();
  }
  jira.transitions = [closing("Won't Do"), closing('Resolve', 'Duplicate', 'Fixed')];
  await fix();
  jira.transitions = [closing('Schließen', 'Verworfen', 'Behoben')];
  await fix();
  expect((await link.log()).at(-1).problem).toMatch(/“Verworfen” or “Behoben”/);
  await link.change({ settings: { fixedAs: 'Behoben' } });
  await customer.must(`${link.path}/retry`);
  await settle();
  expect(jira.issues.map(({ resolution }) => resolution)).toEqual(['Fixed', 'Behoben']);
});

test('an idle consent outlasts a year, and the admin is mailed once when it is revoked', async () => {
  const jira = await forThisTest(jiraStandIn(now));
  const path = await giveConsent('jira', jira);
  await customer.must(path, { name: 'Idle', settings: { project: 'SEC' }, enabled: false });
  async function pass(days: number) {
    portal.clock.advance(days * DAY_MS);
    await keepConsentsAlive.run(await systemContext(portal.runtime));
  }
  for (let times = 0; times < 6; times += 1) await pass(61);
  expect((await customer.must(`${path}/test`)).result).toMatch(/Jira lets/);
  jira.grant.serial = 99;
  for (const days of [8, 2]) await pass(days);
  const mails = (await portal.mailsTo(assessment.signer.email)).filter(({ subject }) => subject?.includes('Idle'));
  expect(mails.map(({ text }) => text)).toEqual([expect.stringContaining('Connect with Jira Cloud again')]);
});

test('a consent is refreshed with rotating tokens, and its revocation is explained', async () => {
  const jira = await forThisTest(jiraStandIn(now));
  const path = await giveConsent('jira', jira);
  await customer.must(path, { settings: { project: 'SEC' } });
  await publish();
  for (let hour = 0; hour < 2; hour += 1) await settle(HOUR_MS);
  expect([jira.issues.length, jira.grant.serial]).toEqual([1, 3]);
  jira.grant.serial = 99;
  await settle(HOUR_MS);
  expect((await customer.read(path)).integration.problem).toMatch(/revoked\. Connect with Jira Cloud again/);
});

test('too long a text is cut with a link to the rest, and the remedy stays', async () => {
  const { jira } = await withJira();
  await expectCut(() => JSON.stringify(jira.issues[0]!.fields.description));
});
