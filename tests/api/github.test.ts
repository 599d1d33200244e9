import { expect, test } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '@contract/constants';
import { forThisTest, ON_LOOPBACK } from '../support/integrations';
import { openPortal } from '../support/portal';
import { githubStandIn } from '../support/services/github';
import { tracking } from '../support/trackers';

const portal = await openPortal(ON_LOOPBACK);
const {
  customer,
  engineer,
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

async function withGithub(settings = {}) {
  const github = await forThisTest(githubStandIn(now));
  return { github, link: await connect('github', { ...github.settings, ...settings }) };
}

test('an issue is made, keeps others’ labels, is found closed on a later page, and is reopened', async () => {
  const { github, link } = await withGithub({ repository: 'acme/old-name' });
  const finding = await publish({ title: 'Ask @root', description: 'See #12 and @acme/admins.' });
  expect(github.issues).toMatchObject([
    { title: `${finding.reference} Ask @\u200broot`, body: expect.stringContaining('See `#12` and `@acme/admins.`') },
  ]);
  github.change(1, { labels: ['security', 'severity: high', 'sprint 4'] });
  await engineer.must(`/findings/${finding.id}`, { severity: 'low' });
  await republish(finding.id);
  expect(github.issues[0].labels.map(({ name }: any) => name)).toEqual(['security', 'sprint 4', 'severity: low']);

  github.change(1, { state: 'closed' });
  for (const title of ['a', 'b', 'c']) github.add({ title, pull_request: {} });
  await settle(MINUTE_MS);
  expect(await statusOf(finding)).toBe('retest-requested');
  await failRetest(finding);
  await settle();
  expect(github.issues[0]).toMatchObject({
    state: 'open',
    comments: [{ body: expect.stringContaining('Still **works** on /v2.') }],
  });
  for (let poll = 0; poll < 3; poll += 1) await settle(MINUTE_MS);
  expect([await statusOf(finding), github.unchangedPolls]).toEqual(['open', 1]);
  expect((await customer.post(link.path, { settings: { repository: 'acme/other' } })).body.message).toMatch(
    /tickets there already/,
  );
});

test('a public repository gets nothing until an admin confirms it', async () => {
  const { github, link } = await withGithub();
  github.isPrivate = false;
  expect((await link.test()).message).toMatch(/acme\/shop is public/);
  await publish();
  expect(github.issues).toHaveLength(0);
  await link.change({ settings: { allowPublic: true } });
  await settle();
  expect(github.issues).toHaveLength(1);
});

test('a rate limit is waited out, and an outage of days loses nothing', async () => {
  const { github, link } = await withGithub();
  github.failNext(/POST/, [
    403,
    { message: 'API rate limit exceeded' },
    { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.round(now() / 1000) + 1800) },
  ]);
  await publish();
  expect((await link.show()).problem).toMatch(/slow down/);
  const before = github.calls.length;
  await publish();
  await settle(20 * MINUTE_MS);
  expect(github.calls).toHaveLength(before);
  for (const fault of [[502], [200, ''], 'drop'] as any[]) {
    github.failNext(/./, fault);
    await settle(30 * HOUR_MS);
    expect((await link.show()).problem).toMatch(/kept and tried again/);
  }
  await settle(HOUR_MS);
  expect([github.issues.length, (await link.show()).waiting]).toEqual([2, 0]);
});

test('a call that never arrived is made again, and a lost comment is not', async () => {
  const { github } = await withGithub();
  github.failNext(/POST/, 'drop');
  const finding = await publish();
  await settle(3 * MINUTE_MS);
  github.failNext(/POST/, 'lose');
  await customer.must(`/findings/${finding.id}/accept`, { reason: 'Known' });
  await settle();
  github.change(1, { state: 'closed' });
  await settle(MINUTE_MS);
  expect(github.issues).toMatchObject([{ comments: { length: 1 } }]);
  expect([(await ticketOf(finding)).state, await statusOf(finding)]).toEqual(['closed', 'accepted']);
});

test('wrong credentials and a repository out of reach say what to do', async () => {
  const { github, link } = await withGithub({ token: 'wrong' });
  expect((await link.test()).message).toMatch(/wrong, expired or revoked/);
  await link.change({ settings: { token: github.token, repository: 'acme/hidden' } });
  expect((await link.test()).message).toMatch(/does not show acme\/hidden/);
  const moved = await customer.post(link.path, { settings: { apiUrl: `${github.url}/elsewhere` } });
  expect(moved.body.fields).toEqual({ 'settings.token': 'This is required.' });
});

test('a retired API version deletes no ticket', async () => {
  const { github, link } = await withGithub();
  const finding = await publish();
  github.isVersionRetired = true;
  await failRetest(finding);
  await settle(MINUTE_MS);
  expect([(await ticketOf(finding)).state, (await link.show()).problem]).toEqual([
    'open',
    expect.stringContaining('retired'),
  ]);
});

test('a transferred issue is followed, and is told nothing in a public repository', async () => {
  const { github, link } = await withGithub();
  const finding = await publish();
  github.change(1, { isTransferred: true, state: 'closed' });
  await settle(MINUTE_MS);
  expect(await statusOf(finding)).toBe('retest-requested');
  await failRetest(finding);
  await settle();
  expect([github.issues[0].comments, (await link.show()).problem]).toEqual([
    [],
    expect.stringContaining('acme/other is public'),
  ]);
});

test('an expiring token is renewed', async () => {
  const github = await forThisTest(githubStandIn(now));
  github.grant.expires = true;
  await customer.must(await giveConsent('github', github), { settings: { repository: 'acme/shop' } });
  await settle(9 * HOUR_MS);
  await publish();
  expect([github.issues.length, github.grant.serial]).toEqual([1, 2]);
});

test('it connects by consent', async () => {
  const github = await forThisTest(githubStandIn(now));
  const path = await giveConsent('github', github);
  await customer.must(path, { settings: { repository: 'acme/shop' } });
  expect((await customer.must(`${path}/test`)).result).toMatch(/can read the issues/);
});

test('too long a text is cut with a link to the rest, and the remedy stays', async () => {
  const { github } = await withGithub();
  await expectCut(() => github.issues[0].body);
});
