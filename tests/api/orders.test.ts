import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { unique } from '../support/factories';
import { openPortal } from '../support/portal';
import { salesDesk } from '../support/sales';

const portal = await openPortal();
const { as, id, make } = portal;
const { sales, partner, manager, line, subscribe, roundsOf, schedule } = await salesDesk(portal);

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
  const ids = (await sales.read(`/instalments?state=due&q=${purchaseOrder}`)).instalments.map((row: any) => row.id);
  await sales.must('/bulk', { resource: 'instalments', ids, changes: { invoicedOn: portal.day() } });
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
    expect((await partner.read('/search?q=Alder')).results.map(({ resource }: any) => resource).toSorted()).toEqual([
      'instalments',
      'orders',
    ]);
    expect(await statement()).toEqual(before);
    expect(before[0].count).toBe(2);
    expect((await manager.read(`/users/${invitee.id}`)).user.status).toBe('removed');
    expect((await sales.read(`/quotes/${id('alder-mobile.quote')}`)).quote.status).toBe('expired');

    const successor = await as('other-vendor-admin');
    const path = `/subscriptions/${id('alder-web.subscription')}`;
    expect((await successor.read(path)).subscription).toMatchObject({
      seller: null,
      sellerId: null,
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
    for (const [amount, net] of Object.entries({ bought: 'netBought', resold: 'netResold', margin: 'netMargin' }))
      expect(orders.reduce((sum: number, order: any) => sum + order[net], 0)).toBe(sums[amount]);
  }
});

test('a move withdraws what the old partner had yet to convert', async () => {
  const quote = await make.quote({ status: 'accepted' });
  await sales.must(`/customers/${quote.customerId}/vendor`, { vendorId: id('bluepine') });
  expect((await sales.post(`/quotes/${quote.id}/subscription`)).body.message).toContain('withdrawn');
});

test('a cancellation takes the rounds that will not be tested off the statement and the invoice', async () => {
  const vendor = await make.vendor({ wholesaleDiscount: 20, defaultMarkup: 25 });
  const customer = await make.customer({ vendorId: vendor.id });
  const lines = [line(4), { name: 'Travel', price: 900 }];
  const [unused, halfBooked] = [await subscribe(customer.id, { lines }), await subscribe(customer.id, { lines })];
  const orderOf = async ({ id }: any) =>
    (await sales.read(`/vendors/${vendor.id}/orders`)).orders.find((order: any) => order.subscriptionId === id);
  const [round] = await roundsOf(halfBooked.projects[0].id);
  await schedule(round, 3);
  await sales.must(`/orders/${(await orderOf(halfBooked)).id}`, { invoicedOn: portal.day() });
  for (const { id } of [unused, halfBooked]) await sales.must(`/subscriptions/${id}/cancel`);

  expect((await sales.read(`/vendors/${vendor.id}/statement`)).months).toMatchObject([
    { bought: 304_900, resold: 380_900 },
  ]);
  const dueFor = async (term: any) =>
    (await sales.read(`/instalments?state=due&sort=position&orderId=${(await orderOf(term)).id}`)).instalments.map(
      ({ amountDue }: any) => amountDue,
    );
  const cancelled = { subscriptionStatus: 'cancelled', bought: 608_900, credited: 608_900, netBought: 0, netResold: 0 };
  expect(await orderOf(unused)).toMatchObject(cancelled);
  expect([await dueFor(unused), await dueFor(halfBooked)]).toEqual([[], [-304_000]]);
  await manager.must(`/assessments/${round.id}/cancel`);
  expect(await orderOf(halfBooked)).toMatchObject(cancelled);
  expect(await dueFor(halfBooked)).toEqual([-304_000, -304_900]);
});

test('an order follows the buyer’s details until it is invoiced', async () => {
  const customer = await make.customer({ vendorId: id('house'), legalName: 'Mistyped Ltd' });
  await subscribe(customer.id);
  const order = async () => (await sales.read(`/orders?q=${customer.name}`)).orders[0];
  await sales.must(`/customers/${customer.id}`, { legalName: 'Right Ltd' });
  await sales.must(`/orders/${(await order()).id}`, { invoicedOn: portal.day() });
  await sales.must(`/customers/${customer.id}`, { legalName: 'Later Ltd' });
  expect((await order()).billTo).toBe('Right Ltd');
});
