import { expect, test } from 'vitest';
import { openPortal } from '../support/portal';

const portal = await openPortal();
const { as, make, id, account } = portal;
const must = async (who: string, path: string, body?: object) => (await as(who)).must(path, body);

/** Switches someone's project mail off, and gives a way to read the subjects of what they get from then on. */
async function muted(who: string, email: string) {
  await must(who, '/users/me', { mutedMail: ['work'] });
  const { length } = await portal.mailsTo(email);
  return async () => (await portal.mailsTo(email)).slice(length).map(({ subject }) => subject?.split(':')[0]);
}

test('a tester without project mail still hears whether they may test', async () => {
  const { path, projectId, signer } = await make.assessment();
  const subjects = await muted('engineer', account('engineer').email);
  for (const [who, call, body] of [
    [signer.id, `${path}/hold`, { reason: 'Checkout is down' }],
    ['manager', `${path}/resume`, {}],
    ['manager', `/projects/${projectId}/scope`, { targets: ['more.example.com'] }],
    [signer.id, `${path}/authorize`, { name: 'Signer', exclusions: 'Not the checkout' }],
    ['manager', `${path}/actionitems`, { title: 'Only a reminder', ownerId: id('engineer') }],
    ['manager', `${path}/cancel`, { reason: 'Called off' }],
  ] as const) {
    await must(who, call, body);
    await portal.runJobs();
  }
  expect((await subjects()).sort()).toEqual([
    'Stop testing now',
    'Testing may resume',
    'The test is authorized',
    'You are no longer booked',
  ]);
});

test('a customer without project mail is still asked to sign, and told of a critical finding', async () => {
  const { id: assessmentId, projectId, signer } = await make.assessment();
  await must(signer.id, `/projects/${projectId}/alerts`, { minSeverity: 'low', delivery: 'immediate' });
  const subjects = await muted(signer.id, signer.email);
  const publish = async (severity: string) =>
    make.published(assessmentId, (await make.finding(assessmentId, { severity })).id);
  await publish('high');
  expect(await subjects()).toEqual([]);
  await publish('critical');
  await must('manager', `/projects/${projectId}/scope`, { targets: ['more.example.com'] });
  expect((await subjects()).sort()).toEqual(['A finding was published', 'Please authorize the test']);
});
