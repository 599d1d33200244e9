import { expect, test } from 'vitest';
import { DAY_MS } from '@contract/constants';
import { unique } from '../support/factories';
import { linkIn } from '../support/mail';
import { openPortal } from '../support/portal';
import { salesDesk } from '../support/sales';

const portal = await openPortal();
const { as, id, make, day } = portal;
const { sales, partner, manager, line, web, convert, subscribe, roundsOf, schedule } = await salesDesk(portal);

async function customerWithAdmin() {
  const customer = await make.customer();
  const user = await make.user(`/customers/${customer.id}/users`, ['customer-admin']);
  const client = await as(user.id);
  const path = `/customers/${customer.id}/requests`;
  return { customer, user, client, path, ask: async (body: object) => (await client.must(path, body)).request };
}
const isToldOf = async (who: string, { name }: any) =>
  (await portal.mailsTo(portal.account(who).email)).some(({ subject }) => subject === `${name} asks for a test`);

test('a request reaches the seller, who quotes it in one call, and the manager gets its targets', async () => {
  const { customer, client, ask } = await customerWithAdmin();
  const request = await ask({ lines: [line(6)], targets: 'shop.example.com', earliestOn: day(20), note: 'Soon' });
  const offered = await client.read('/requests/services');
  expect(
    JSON.stringify([request, offered.services.map(({ questions }: any) => questions.map(Object.keys))]),
  ).not.toMatch(/days|rate"|price/i);
  expect(Object.keys(offered.services[0])).toEqual(['id', 'name', 'description', 'questions']);
  expect([await isToldOf('vendor-admin', customer), await isToldOf('manager', customer)]).toEqual([true, false]);

  const path = `/requests/${request.id}`;
  const [one, two] = await Promise.all([partner.must(`${path}/quote`), sales.must(`${path}/quote`)]);
  expect(two.quote.id).toBe(one.quote.id);
  expect(one.quote).toMatchObject({
    gaps: [],
    lines: [{ days: 5, assessmentsPerTerm: 1 }],
    notes: expect.stringContaining('shop.example.com'),
  });
  expect((await client.read(path)).request).toMatchObject({ status: 'quoted', quote: null, can: [] });

  await partner.delete(`/quotes/${one.quote.id}`);
  expect((await partner.read(path)).request.status).toBe('open');
  const { projects } = await convert((await partner.must(`${path}/quote`)).quote.id);
  const [round] = await roundsOf(projects[0].id);
  expect((await manager.read(`/requests?forAssessmentId=${round.id}`)).requests).toMatchObject([{ id: request.id }]);
});

test('while a paid round is left a request goes to the managers, each round once', async () => {
  const { customer, client, ask } = await customerWithAdmin();
  const rounds = await roundsOf((await subscribe(customer.id)).projects[0].id);
  expect(await ask({ lines: [line(4), web] })).toMatchObject({ round: null, isWithSeller: true });
  const [first, second, third] = [
    await ask({ lines: [line(4)] }),
    await ask({ lines: [line(40)] }),
    await ask({ lines: [line(1)] }),
  ];
  expect([first, second, third].map(({ round }) => round?.id)).toEqual([rounds[0].id, rounds[1].id, undefined]);
  expect(await isToldOf('manager', customer)).toBe(true);
  expect((await partner.get(`/requests/${first.id}`)).status).toBe(404);
  expect((await sales.post(`/requests/${first.id}/quote`)).body.message).toContain('paid round');

  await schedule(rounds[0], 30);
  expect((await client.read(`/requests/${first.id}`)).request.status).toBe('scheduled');
  await manager.must(`/assessments/${rounds[0].id}/cancel`);
  expect((await client.read(`/requests/${first.id}`)).request).toMatchObject({
    status: 'open',
    round: { name: rounds[0].name },
  });
  await manager.must(`/requests/${second.id}/pass`);
  expect((await partner.must(`/requests/${second.id}/quote`)).quote.lines[0].days).toBe(22);
});

test('what could not be quoted is refused at its field', async () => {
  const { client, path } = await customerWithAdmin();
  const { body } = await client.post(path, { lines: [line('many'), { serviceId: id('alder') }], earliestOn: day(-1) });
  expect(Object.keys(body.fields)).toEqual([
    `lines.0.answers.${Object.keys(line(1).answers)[0]}`,
    'lines.1.serviceId',
    'earliestOn',
  ]);
});

test('a refusal is mailed, and a move hands open requests to the new seller', async () => {
  const { customer, user, ask } = await customerWithAdmin();
  const [declined, open] = [await ask({ lines: [line(1)] }), await ask({ lines: [line(2)] })];
  await partner.must(`/requests/${declined.id}/decline`, { reason: 'We do not test that.' });
  expect((await portal.mailsTo(user.email)).map(({ text }) => text).join()).toContain('We do not test that.');
  await sales.must(`/customers/${customer.id}/vendor`, { vendorId: id('bluepine') });
  const listed = async (who: string) => (await (await as(who)).read(`/requests?customerId=${customer.id}`)).requests;
  expect([await listed('vendor-admin'), await listed('other-vendor-admin')]).toMatchObject([[], [{ id: open.id }]]);
});

test('a prospect answers by a link that works once, for 14 days, until it is revoked', async () => {
  const customer = await make.customer();
  async function invite() {
    const email = `${unique('prospect')}@example.com`;
    const { request } = await partner.must(`/customers/${customer.id}/requests/invite`, {
      email,
      serviceIds: [web.serviceId],
    });
    return { request, token: linkIn((await portal.mailsTo(email))[0]).split('#token=')[1] };
  }
  const [used, revoked, old] = [await invite(), await invite(), await invite()];
  const visitor = portal.visitor();
  const form = await visitor.must('/questionnaire/open', { token: used.token });
  expect(form).toMatchObject({ customerName: customer.name, serviceIds: [web.serviceId] });
  expect(JSON.stringify(form)).not.toMatch(/dayRate|daysPerUnit|"days"|baseDays/);

  const answer = ({ token }: any) => visitor.post('/questionnaire', { token, name: 'Pat Prospect', lines: [web] });
  expect([(await answer(used)).status, (await answer(used)).body.code]).toEqual([200, 'link-used']);
  expect((await partner.read(`/requests/${used.request.id}`)).request).toMatchObject({
    status: 'open',
    askedBy: 'Pat Prospect',
  });
  expect(await isToldOf('vendor-admin', customer)).toBe(true);
  await partner.must(`/requests/${revoked.request.id}/withdraw`);
  expect((await answer(revoked)).body.code).toBe('link-expired');
  portal.clock.advance(14 * DAY_MS);
  expect((await answer(old)).body.code).toBe('link-expired');
});
