import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { DAY_MS } from '@contract/constants';
import { addDays } from '@contract/dates';
import { fileForm } from '../support/client';
import { unique } from '../support/factories';
import { openPortal } from '../support/portal';
import { pageService } from '../support/sales';

const portal = await openPortal();
const { as, id, make } = portal;
const [sales, partner, manager] = [await as('sales'), await as('vendor-admin'), await as('manager')];
const {
  planId,
  lines: [web],
} = await make.quoteBody('Twice a year');
const { line } = await pageService(portal);

async function convert(quoteId: string, body?: object) {
  await sales.must(`/quotes/${quoteId}/send`);
  await sales.must(`/quotes/${quoteId}/accept`, { purchaseOrder: 'PO-7' });
  return (await sales.must(`/quotes/${quoteId}/subscription`, body)).subscription;
}
const subscribe = async (customerId: string, body: object = {}) =>
  (await sales.must(`/customers/${customerId}/subscriptions`, { planId, lines: [line(4)], ...body })).subscription;
const roundsOf = async (projectId: string) => (await manager.read(`/assessments?projectId=${projectId}`)).assessments;
const answersOf = async (projectId: string) =>
  (await manager.read(`/projects/${projectId}`)).project.services.map(({ answers }: any) =>
    answers.map(({ value }: any) => value),
  );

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
  expect(renewal).toMatchObject({ kind: 'renewal', total: changed.total, gaps: [] });
  const next = await convert(renewal.id);
  expect(next).toMatchObject({
    renewsId: subscription.id,
    startsOn: addDays(subscription.endsOn, 1),
    projects: changed.projects,
  });
  expect(await roundsOf(projectId)).toHaveLength(6);
  expect(await answersOf(projectId)).toEqual([[2, 25], [4]]);
  expect((await partner.post(`${path}/renew`)).body.message).toContain('renewed already');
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

test('the firm invoices a partner for the wholesale price, and a direct customer for its price and tax', async () => {
  const purchaseOrder = unique('PO');
  const direct = await make.customer({ vendorId: id('house'), legalName: 'Direct, Inc.', taxId: 'T-1' });
  const subscription = await subscribe(direct.id, { purchaseOrder, taxRate: 20 });
  await subscribe((await make.customer()).id, { purchaseOrder, taxRate: 20 });
  const ready = `/orders?invoiced=false&q=${purchaseOrder}&sort=billTo`;
  expect(parse((await sales.get(`${ready}&export=csv`)).bytes, { bom: true, columns: true })).toMatchObject([
    { 'Bill to': 'Direct, Inc.', 'Tax ID': 'T-1', 'Purchase order': purchaseOrder, Tax: '1520', 'Amount due': '9120' },
    { 'Bill to': 'Northgate IT Partners LLC', Tax: '0', 'Amount due': '6080' },
  ]);
  const ids = (await sales.read(ready)).orders.map((order: any) => order.id);
  await sales.must('/bulk', { resource: 'orders', ids, changes: { invoicedOn: portal.day() } });
  expect((await sales.read(ready)).count).toBe(0);
  expect((await sales.read(`/subscriptions/${subscription.id}`)).subscription.invoicedOn).toBe(portal.day());
});

test('after a move the old partner finds nothing of the customer but its own statement', () =>
  portal.database.rolledBack(async () => {
    const alder = id('alder');
    await (await as('customer-admin')).must(`/customers/${alder}`, { shareResults: true });
    const invitee = await make.user(`/customers/${alder}/users`, ['customer-admin'], { inviter: 'vendor-admin' });
    const gets = portal.routes.filter(({ method }) => method === 'GET').map(({ path }) => path);
    const mentions = async (path: string) => {
      const { body } = await partner.get(`${path}?limit=1000`);
      const records = (Object.values(body ?? {}).find(Array.isArray) ?? []) as any[];
      return records.filter((record) => JSON.stringify(record).includes(alder));
    };
    const lists = portal.routes.filter((route) => route.lists).map(({ path }) => path);
    const opened: string[] = [];
    for (const list of lists) {
      for (const record of await mentions(list)) {
        const paths = gets.filter((path) => path.startsWith(`${list}/:id`));
        opened.push(...paths.map((path) => path.replace(/:\w+/g, record.id)));
      }
    }
    for (const noun of ['customers', 'quotes', 'subscriptions', 'projects', 'assessments', 'findings', 'users'])
      expect(opened.join()).toContain(`/${noun}/`);
    const statement = async () => [
      await partner.read('/orders?q=Alder'),
      await partner.read(`/vendors/${id('northgate')}/statement`),
    ];
    const before = await statement();

    const { customer } = await sales.must(`/customers/${alder}/vendor`, { vendorId: id('bluepine') });
    expect(customer).toMatchObject({ vendorId: id('bluepine'), shareResults: false });
    for (const path of opened) expect((await partner.get(path)).status, path).toBe(404);
    for (const list of lists) expect(await mentions(list), list).toEqual([]);
    expect((await partner.read('/search?q=Alder')).results.map(({ resource }: any) => resource)).toEqual(['orders']);
    expect(await statement()).toEqual(before);
    expect(before[0].count).toBe(2);
    expect((await manager.read(`/users/${invitee.id}`)).user.status).toBe('removed');
    expect((await sales.read(`/quotes/${id('alder-mobile.quote')}`)).quote.status).toBe('expired');

    const successor = await as('other-vendor-admin');
    const path = `/subscriptions/${id('alder-web.subscription')}`;
    expect((await successor.read(path)).subscription).toMatchObject({
      total: null,
      wholesaleTotal: null,
      can: ['renew'],
      lines: [{ price: null }],
    });
    expect((await successor.read(`/customers/${alder}/quotes`)).count).toBe(0);
    expect(JSON.stringify(await successor.read(`/customers/${alder}/activities?limit=1000`))).not.toMatch(
      /Quote|Victor/,
    );
    expect((await successor.must(`${path}/renew`)).quote).toMatchObject({
      sellerId: id('bluepine'),
      terms: { wholesaleDiscount: 15 },
    });
  }));

test('a statement’s months add up its lines', async () => {
  const { months } = await partner.read(`/vendors/${id('northgate')}/statement`);
  expect(months.length).toBeGreaterThan(2);
  for (const { month, ...sums } of months) {
    const { orders } = await partner.read(`/vendors/${id('northgate')}/orders?month=${month}&limit=1000`);
    for (const amount of ['bought', 'resold', 'margin'])
      expect(orders.reduce((sum: number, order: any) => sum + order[amount], 0)).toBe(sums[amount]);
  }
});

test('a customer is made live, archived and restored, and its activity tells of it', async () => {
  const customer = await make.customer();
  const path = `/customers/${customer.id}`;
  await sales.must(path, { status: 'live' });
  expect((await sales.post(path, { status: 'prospect' })).status).toBe(409);
  await sales.must(path, { status: 'archived' });
  expect((await partner.post(`${path}/quotes`, { planId, lines: [web] })).body.message).toContain('archived');
  await sales.must(path, { status: 'live' });
  const quote = await make.quote({ customerId: customer.id, status: 'sent' });
  expect((await sales.read(`${path}/activities`)).activities).toContainEqual(
    expect.objectContaining({ event: 'Quote sent', subject: quote.name, by: 'Sofia Reyes' }),
  );
});

test('a likely duplicate is pointed out, but only within the caller’s scope', async () => {
  const warnings = async (body: object) => (await partner.must(`/vendors/${id('northgate')}/customers`, body)).warnings;
  expect(await warnings({ name: 'The alder and FINCH bank, Inc.' })).toEqual([
    '“Alder & Finch Bank” is already a customer, with much the same name.',
  ]);
  expect(await warnings({ name: 'Other', website: 'https://cartwheel.example/shop' })).toEqual([
    expect.stringContaining('the same website'),
  ]);
  expect(await warnings({ name: 'Eclair Hotels' })).toEqual([]);
});

test('an import previews, reports on each row, and makes no duplicates when repeated', async () => {
  const file =
    'Leads\n\nCOMPANY;E-Mail;sector\nZéphyr Ltd;a@example.com;retail\nzephyr ltd;;\nBad;nope;\n;b@example.com;\nWide;;;more\nGridline Energy;;\nZulu;;';
  const send = async (fields = {}, content = file) =>
    partner.post(`/vendors/${id('northgate')}/customers/import`, fileForm('leads.csv', content, fields));
  const outcomes = ({ body }: any) => body.import.rows.map(({ outcome }: any) => outcome).join(' ');
  const preview = await send();
  expect(outcomes(preview)).toBe('created skipped failed failed failed skipped created');
  expect(preview.body.import.rows[2]).toMatchObject({
    row: 6,
    message: expect.stringContaining('Contact email: Enter an email'),
  });
  expect((await partner.read('/customers?q=zephyr')).count).toBe(0);
  const both = await Promise.all([send({ commit: 'true' }), send({ commit: 'true' })]);
  expect(both.map(outcomes).toSorted()).toEqual([
    outcomes(preview),
    'skipped skipped failed failed failed skipped skipped',
  ]);
  expect((await partner.read('/customers?q=zephyr')).customers).toMatchObject([
    { name: 'Zéphyr Ltd', industry: 'Retail', contactEmail: 'a@example.com' },
  ]);

  expect((await send({ commit: 'true' }, 'Client,Company\nA,B')).body.message).toContain(
    'could each be “Company name”',
  );
  expect((await send({ mapping: '{"name":1}' }, 'Client,Company\nA,B')).body.import.rows).toMatchObject([
    { label: 'B' },
  ]);
  const exported = (await partner.get('/customers?export=csv')).bytes.toString();
  expect(outcomes(await send({}, exported))).toMatch(/^(skipped ?)+$/);
});

test('an import corrects existing customers when asked, and an unedited export changes nothing', async () => {
  const sales = await as('sales');
  const send = async (content: string) =>
    (
      await sales.must(
        `/vendors/${id('house')}/customers/import`,
        fileForm('fix.csv', content, { existing: 'update', commit: 'true' }),
      )
    ).import.rows;
  await send('Name,Reference,Phone,Website\nYew One,Y1,111,one.example\nYew Twö,,222,\nYew Twin,T1,,\nYew Twin,T2,,');
  expect(
    await send('Name,Reference,Phone,Website\nYew First,Y1,999,\nYEW TWO,,333,\nYew Twin,,444,\nYew Twö,,555,'),
  ).toMatchObject([
    { outcome: 'updated', message: 'Company name: Yew One → Yew First · Phone: 111 → 999' },
    { outcome: 'updated', message: 'Phone: 222 → 333' },
    { outcome: 'failed', message: expect.stringContaining('More than one') },
    { outcome: 'skipped', message: 'It repeats row 3.' },
  ]);
  expect((await sales.read('/customers?q=yew')).customers).toMatchObject([
    { name: 'Yew First', contactPhone: '999', website: 'one.example' },
    { contactPhone: '' },
    { contactPhone: '' },
    { name: 'Yew Twö', contactPhone: '333' },
  ]);
  // A partner's customer with a reference is in the same export.
  await make.customer({ externalReference: 'P-1' });
  const rows = await send((await sales.get('/customers?export=csv')).bytes.toString());
  expect(rows.filter(({ outcome }: any) => outcome !== 'skipped')).toEqual([]);
});

test('a manager is told the days that were sold for work that waits', async () => {
  const { lines } = await subscribe((await make.customer()).id);
  const manager = await as('manager');
  const [waiting] = (await manager.read(`/assessments?projectId=${lines[0].projectId}`)).assessments;
  expect((await manager.read('/workflows/solddays')).days[waiting.id]).toBe(lines[0].days);
});

test('reminders go out 60 and 30 days before the end, once each, and then the term expires', async () => {
  const customer = await make.customer();
  const buyer = await make.user(`/customers/${customer.id}/users`, ['customer-admin']);
  const subscription = await subscribe(customer.id, { startsOn: portal.day(-290) });
  async function remindersAt(daysLeft: number, address = buyer.email) {
    portal.clock.advance(Date.parse(subscription.endsOn) - daysLeft * DAY_MS - Date.parse(portal.day()));
    await portal.runRoutines();
    const subjects = (await portal.mailsTo(address)).map(({ subject }) => subject!);
    return subjects
      .filter((subject) => subject.startsWith(`${customer.name}: `))
      .map((subject) => /(\d+) days$/.exec(subject)![1]);
  }
  expect(await remindersAt(61)).toEqual([]);
  expect(await remindersAt(60)).toEqual(['60']);
  expect(await remindersAt(31)).toEqual(['60']);
  expect(await remindersAt(30)).toEqual(['60', '30']);
  expect(await remindersAt(-1, portal.account('vendor-admin').email)).toEqual(['60', '30']);
  expect((await (await as('sales')).read(`/subscriptions/${subscription.id}`)).subscription.status).toBe('expired');
});
