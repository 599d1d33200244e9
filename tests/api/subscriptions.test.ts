import { expect, test } from 'vitest';
import { DAY_MS } from '@contract/constants';
import { formatDate } from '@contract/dates';
import { openPortal } from '../support/portal';
import { salesDesk } from '../support/sales';

const portal = await openPortal();
const { as, id, make } = portal;
const { sales, partner, manager, line, convert, subscribe, renew, roundsOf, soldDays, schedule } =
  await salesDesk(portal);

test('simultaneous conversions give one subscription', async () => {
  for (let attempt = 0; attempt < 5; attempt += 1) {
    const quote = await make.quote({ status: 'accepted' });
    const replies = await Promise.all(
      [sales, partner, sales].map((client) => client.must(`/quotes/${quote.id}/subscription`)),
    );
    expect(new Set(replies.map(({ subscription }) => subscription.id)).size).toBe(1);
    const { customer } = await sales.read(`/customers/${quote.customerId}`);
    expect(customer).toMatchObject({ status: 'live', subscriptionCount: 1, projectCount: 1, assessmentCount: 1 });
  }
});

test('a subscription shows what was used and is left', async () => {
  const { subscription } = await sales.read(`/subscriptions/${id('alder-web.subscription')}`);
  expect(subscription.lines).toMatchObject([{ assessmentsPerTerm: 4, assessmentsUsed: 3, assessmentsLeft: 1 }]);
});

test('cancelling ends a subscription and its unscheduled assessments', async () => {
  const { id: subscriptionId, projects } = await subscribe((await make.customer()).id);
  const { subscription } = await sales.must(`/subscriptions/${subscriptionId}/cancel`, { reason: 'Merged' });
  expect(subscription).toMatchObject({ status: 'cancelled', quoteId: null, cancelReason: 'Merged', can: [] });
  expect(await roundsOf(projects[0].id)).toMatchObject([{ stage: 'cancelled' }, { stage: 'cancelled' }]);
  expect((await sales.post(`/subscriptions/${subscriptionId}/renew`)).body.message).toContain('cancelled');
});

test('a cancelled paid round can be scheduled again, unless the customer gives it up', async () => {
  const subscription = await subscribe((await make.customer()).id);
  const projectId = subscription.projects[0].id;
  const lineNow = async () => (await sales.read(`/subscriptions/${subscription.id}`)).subscription.lines[0];
  const waiting = async () => (await roundsOf(projectId)).filter(({ stage }: any) => stage === 'unscheduled');
  const [first, second] = await waiting();
  await schedule(first, 3);
  await manager.must(`/assessments/${first.id}/cancel`);
  expect(await waiting()).toMatchObject([{ id: second.id }, { unbilled: false }]);
  expect(await lineNow()).toMatchObject({ assessmentsLeft: 2, assessmentsCancelled: 0 });
  expect(await soldDays(projectId)).toEqual([4, 4]);

  await manager.must(`/assessments/${second.id}/cancel`, { forfeit: true });
  expect(await waiting()).toHaveLength(1);
  expect(await lineNow()).toMatchObject({ assessmentsLeft: 1, assessmentsCancelled: 1 });

  expect((await manager.post(`/assessments/${first.id}/replace`)).status).toBe(409);
  await manager.must(`/assessments/${second.id}/replace`);
  expect(await lineNow()).toMatchObject({ assessmentsLeft: 2, assessmentsCancelled: 0 });
});

test('scheduling a round before its term begins brings a warning', async () => {
  const { projects, startsOn } = await subscribe((await make.customer()).id, { startsOn: portal.day(200) });
  const [round] = await roundsOf(projects[0].id);
  const warning = `The term that pays for this test begins only on ${formatDate(startsOn)}.`;
  expect((await schedule(round, 150)).warnings).toContain(warning);
  expect((await schedule(round, 200)).warnings).not.toContain(warning);
});

test('cancelling a subscription withdraws the changes that were offered for it', async () => {
  const path = `/subscriptions/${(await subscribe((await make.customer()).id)).id}`;
  const offer = async () => (await sales.must(`${path}/change`, { lines: [line(1)] })).quote.id;
  const [sent, draft] = [await offer(), await offer()];
  await sales.must(`/quotes/${sent}/send`);
  await sales.must(`${path}/cancel`);
  expect((await sales.post(`/quotes/${sent}/accept`)).body.message).toContain('withdrawn');
  expect((await sales.post(`/quotes/${draft}/send`)).body.message).toContain('cancelled');
});

test('a term whose renewal was cancelled can be renewed again', async () => {
  const subscription = await subscribe((await make.customer()).id);
  await sales.must(`/subscriptions/${(await convert((await renew(subscription)).id)).id}/cancel`);
  expect(await convert((await renew(subscription)).id)).toMatchObject({ renewsId: subscription.id });
});

test('a checklist note is the team’s', async () => {
  const { path, signer } = await make.assessment();
  const [step] = (await manager.read(`${path}/steps`)).steps;
  await (await as('engineer')).must(`/steps/${step.id}/tick`, { state: 'done', note: 'Default password works' });
  expect((await manager.read(`${path}/steps`)).steps[0].note).toBe('Default password works');
  const theirs = await (await as(signer.id)).read(`${path}/steps`);
  expect(theirs.steps[0].state).toBe('done');
  expect(JSON.stringify(theirs)).not.toContain('Default password');
});

test('reminders go out 60 and 30 days before the end, once each, and then the term expires', async () => {
  const customer = await make.customer();
  const buyer = await make.user(`/customers/${customer.id}/users`, ['customer-admin']);
  const subscription = await subscribe(customer.id, { startsOn: portal.day(-290) });
  // Each step lists only its own mail: the portal prunes the outbox as the days pass.
  const seen = new Set<string>();
  async function newReminders(address: string) {
    const mails = (await portal.mailsTo(address)).filter(
      ({ subject, messageId }) => subject!.startsWith(`${customer.name}: `) && !seen.has(messageId!),
    );
    for (const { messageId } of mails) seen.add(messageId!);
    return mails.map(({ subject }) => /(\d+) days$/.exec(subject!)![1]);
  }
  const steps = [
    [61, []],
    [60, ['60']],
    [59, []],
    [31, []],
    [30, ['30']],
    [29, []],
    [-1, []],
  ] as const;
  for (const [daysLeft, expected] of steps) {
    portal.clock.advance(Date.parse(subscription.endsOn) - daysLeft * DAY_MS - Date.parse(portal.day()));
    await portal.runRoutines();
    for (const address of [buyer.email, portal.account('vendor-admin').email])
      expect(await newReminders(address), `${daysLeft} days left, to ${address}`).toEqual(expected);
  }
  expect((await (await as('sales')).read(`/subscriptions/${subscription.id}`)).subscription.status).toBe('expired');
});
