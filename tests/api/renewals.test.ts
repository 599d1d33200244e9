import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDays } from '@contract/dates';
import { openPortal } from '../support/portal';
import { salesDesk } from '../support/sales';

const portal = await openPortal();
const { as, id, make } = portal;
const { sales, partner, manager, planId, web, line, convert, subscribe, change, renew, roundsOf, answersOf, soldDays } =
  await salesDesk(portal);

test('grouped lines share a project; a change adds to the term; a renewal carries all of it on', async () => {
  const customer = await make.customer();
  const { quote } = await sales.must(`/customers/${customer.id}/quotes`, {
    planId,
    lines: [web, line(4), { name: 'Travel', price: 900 }],
  });
  const [first, second, travel] = quote.lines.map((each: any) => each.id);
  await sales.must(`/quotes/${quote.id}/send`);
  await sales.must(`/quotes/${quote.id}/accept`);
  expect(
    (await sales.post(`/quotes/${quote.id}/subscription`, { groups: [{ lineIds: [first, travel] }] })).status,
  ).toBe(400);
  const { subscription } = await sales.must(`/quotes/${quote.id}/subscription`, {
    groups: [{ name: 'Shop', lineIds: [first, second] }],
  });
  expect(subscription).toMatchObject({ total: quote.total, projects: [{ name: 'Shop' }] });
  const projectId = subscription.projects[0].id;
  expect(await answersOf(projectId)).toEqual([[2, 25], [4]]);
  const rounds = await roundsOf(projectId);
  expect(rounds).toHaveLength(2);
  const dates = { startsOn: portal.day(3), endsOn: portal.day(4), engineerIds: [id('engineer')] };
  await manager.must(`/projects/${projectId}/schedule`, { assessmentId: rounds[0].id, ...dates });

  const path = `/subscriptions/${subscription.id}`;
  const foreign = await partner.post(`${path}/change`, { lines: [line(1, { projectId: id('alder-web.project') })] });
  expect(foreign.body.fields).toEqual({ 'lines.0.projectId': 'Choose a project of this customer.' });
  const { quote: change } = await partner.must(`${path}/change`, {
    lines: [{ ...web, projectId, assessmentsPerTerm: 1 }, line(9)],
  });
  const changed = await convert(change.id);
  expect(changed).toMatchObject({
    id: subscription.id,
    endsOn: subscription.endsOn,
    total: quote.total + change.total,
  });
  expect(changed.lines.map((each: any) => [each.assessmentsBooked, each.assessmentsLeft])).toEqual([
    [1, 2],
    [1, 2],
    [0, 0],
    [0, 1],
    [0, 2],
  ]);
  expect((await sales.must(`/quotes/${change.id}/subscription`)).subscription.lines).toHaveLength(5);

  const { quote: renewal } = await partner.must(`${path}/renew`);
  expect((await partner.must(`${path}/renew`)).quote.id).toBe(renewal.id);
  expect(renewal).toMatchObject({ kind: 'renewal', total: changed.total - 900, gaps: [] });
  const next = await convert(renewal.id);
  expect(next).toMatchObject({
    renewsId: subscription.id,
    startsOn: addDays(subscription.endsOn, 1),
    projects: changed.projects,
  });
  expect(await roundsOf(projectId)).toHaveLength(6);
  expect(await answersOf(projectId)).toEqual([[2, 25], [4], [2, 25]]);
  expect((await partner.post(`${path}/renew`)).body.message).toContain('renewed already');
});

test('a manager is told the days that were sold for work that waits', async () => {
  const { lines } = await subscribe((await make.customer()).id);
  const manager = await as('manager');
  const [waiting] = (await manager.read(`/assessments?projectId=${lines[0].projectId}`)).assessments;
  expect((await manager.read('/workflows/solddays')).days[waiting.id]).toBe(lines[0].days);
});

test('a small change leaves the first line’s answers and price in the project and the renewal', async () => {
  const subscription = await subscribe((await make.customer()).id, { lines: [line(20, { assessmentsPerTerm: 4 })] });
  const projectId = subscription.projects[0].id;
  const changed = await change(subscription, [line(1, { projectId, assessmentsPerTerm: 1 })]);
  expect((await renew(subscription)).total).toBe(changed.total);
  expect(await answersOf(projectId)).toEqual([[20], [1]]);
});

test('a renewal has the rounds of its term, each with its own days, name and checklist', async () => {
  const subscription = await subscribe((await make.customer()).id, { lines: [web] });
  const projectId = subscription.projects[0].id;
  const once = { projectId, assessmentsPerTerm: 1 };
  await change(subscription, [line(1, once), { ...web, ...once }]);
  await change(subscription, [line(2, once)]);
  const draft = await renew(subscription);
  await sales.must(`/quotes/${draft.id}`, { notes: 'Edited' });
  await sales.must(`/quotes/${draft.id}/send`);
  await convert((await sales.must(`/quotes/${draft.id}/revise`)).quote.id);
  expect(await soldDays(projectId)).toEqual([5, 5, 7.5, 3, 5, 5, 7.5, 3]);
  const rounds = await roundsOf(projectId);
  expect([1, 2, 3, 7].map((index) => rounds[index].name)).toEqual([
    'Web application test, round 2',
    'Page test and Web application test',
    'Page test',
    'Page test, round 2',
  ]);
  expect(rounds[3]).toMatchObject({ checklist: { total: 0 }, services: [{ name: 'Page test', days: 3 }] });
});

test('a change reaches the next term, however far its renewal has come', async () => {
  for (const moves of [[], ['send', 'revise'], ['send', 'accept'], ['send', 'accept', 'subscription']]) {
    const subscription = await subscribe((await make.customer()).id);
    let renewal = await renew(subscription);
    for (const move of moves.filter((each) => each !== 'revise')) await sales.must(`/quotes/${renewal.id}/${move}`);
    const changed = await change(subscription, [line(9)]);
    if (moves.includes('revise')) await sales.must(`/quotes/${renewal.id}/revise`);
    if (!moves.includes('accept')) {
      renewal = await renew(subscription);
      expect(renewal.total).toBe(changed.total);
      continue;
    }
    const next = (await sales.must(`/quotes/${renewal.id}/subscription`)).subscription;
    expect((await sales.read(`/quotes?forSubscriptionId=${next.id}`)).quotes).toMatchObject([
      { kind: 'change', status: 'draft', total: changed.total - next.total },
    ]);
  }
});

test('a renewal keeps what was agreed for each line, and only the free text that recurs', async () => {
  const customer = await make.customer();
  const subscription = await subscribe(customer.id, {
    discount: 10,
    lines: [
      line(4, { override: { days: 9, reason: 'Northgate says it is large' }, resalePrice: 3_000_000 }),
      { name: 'Travel', price: 900 },
      { name: 'Northgate retainer', price: 5000, recurs: true },
    ],
  });
  const changed = await change(subscription, [line(2)]);
  expect(await renew(subscription)).toMatchObject({
    total: changed.total - 900,
    wholesaleTotal: changed.wholesaleTotal - 900,
  });

  await sales.must(`/customers/${customer.id}/vendor`, { vendorId: id('bluepine') });
  const successor = await as('other-vendor-admin');
  const { quote } = await successor.must(`/subscriptions/${subscription.id}/renew`);
  expect(quote).toMatchObject({ discount: 0, lines: [{ days: 9, hasOwnResale: false }, { override: null }] });
  expect(JSON.stringify([quote, await successor.read(`/subscriptions/${subscription.id}`)])).not.toContain('Northgate');
});

test('billed days, sold days and assessments agree, and a renewal costs what its term did', async () => {
  const sold = fc.record({ pages: fc.nat(30), rounds: fc.integer({ min: 1, max: 3 }), project: fc.nat(2) });
  const sale = fc.record({ lines: fc.array(sold, { minLength: 1, maxLength: 3 }), discount: fc.constantFrom(0, 7.5) });
  const step = fc.oneof({ arbitrary: sale, weight: 2 }, fc.constantFrom('cancel a round', 'renew'));
  const sum = (values: number[]) => values.reduce((all, value) => all + value, 0);
  await fc.assert(
    fc.asyncProperty(sale, fc.array(step, { minLength: 2, maxLength: 4 }), fc.boolean(), async (first, steps, ends) => {
      const customer = await make.customer();
      const linesOf = ({ lines }: typeof first, projects: any[] = []) =>
        lines.map(({ pages, rounds, project }) =>
          line(pages, { assessmentsPerTerm: rounds, projectId: projects[project]?.id }),
        );
      const waiting = async () =>
        (await manager.read(`/assessments?customerId=${customer.id}&stage=unscheduled&limit=1000`)).assessments;
      const daysOf = ({ lines }: any) => sum(lines.map((each: any) => each.days * each.assessmentsPerTerm));
      let term = await subscribe(customer.id, { discount: first.discount, lines: linesOf(first) });
      let [earlierDays, earlierRounds] = [0, 0];
      for (const next of [...steps, 'renew']) {
        const rounds = await waiting();
        if (typeof next !== 'string') term = await change(term, linesOf(next, term.projects), next.discount);
        else if (next === 'cancel a round') await manager.must(`/assessments/${rounds.at(-1).id}/cancel`);
        else {
          const renewed = await convert((await renew(term)).id);
          expect([renewed.total, renewed.wholesaleTotal]).toEqual([term.total, term.wholesaleTotal]);
          expect((await waiting()).length - rounds.length).toBe(rounds.length - earlierRounds);
          [earlierDays, earlierRounds, term] = [earlierDays + daysOf(term), rounds.length, renewed];
        }
      }
      if (ends) await sales.must(`/subscriptions/${term.id}/cancel`);
      const { days } = await manager.read('/workflows/solddays');
      const expected = earlierDays + (ends ? 0 : daysOf(term));
      expect(sum((await waiting()).map(({ id }: any) => days[id]))).toBe(expected);
      const { orders } = await sales.read(`/orders?q=${customer.name}`);
      const terms = (await sales.read(`/customers/${customer.id}/subscriptions?status=active`)).subscriptions;
      expect(sum(orders.map(({ netResold }: any) => netResold))).toBe(sum(terms.map(({ total }: any) => total)));
      expect(sum(terms.map(daysOf))).toBe(expected);
    }),
    { seed: 17, numRuns: 6, endOnFailure: true },
  );
});
