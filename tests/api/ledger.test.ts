import { parse } from 'csv-parse/sync';
import { eq } from 'drizzle-orm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY_MS } from '@contract/constants';
import { addMonths } from '@contract/dates';
import { sumOf } from '@contract/money';
import { instalments } from '@server/schema/orders';
import { unique } from '../support/factories';
import { openPortal } from '../support/portal';
import { salesDesk } from '../support/sales';

const portal = await openPortal();
const { as, id, make, day } = portal;
const { sales, manager, planId, line, convert, subscribe, roundsOf, schedule } = await salesDesk(portal);
const steps = (percents: Record<string, number>) =>
  Object.entries(percents).flatMap(([due, percent]) => (percent ? { due, percent } : []));
const rowsOf = async (orderId: string, client = sales) =>
  (await client.read(`/instalments?orderId=${orderId}&sort=position&limit=1000`)).instalments;

/** Two rounds of $3,800 for a direct customer. */
async function sold(percents: Record<string, number>, body: object = {}) {
  const customer = await make.customer({ vendorId: id('house') });
  const term = await subscribe(customer.id, { schedule: steps(percents), ...body });
  const [order] = (await sales.read(`/orders?subscriptionId=${term.id}`)).orders;
  return { customer, term, order, rounds: await roundsOf(term.projects[0].id) };
}

test('what is due on delivery waits for its round, also when that is replaced', async () => {
  const { order, rounds } = await sold({ signing: 50, delivery: 50 });
  const states = async () => (await rowsOf(order.id)).map(({ state, amountDue }: any) => [state, amountDue]);
  await manager.must(`/assessments/${rounds[0].id}/cancel`);
  expect(await states()).toEqual([
    ['due', 380_000],
    ['upcoming', 190_000],
    ['upcoming', 190_000],
  ]);
  await manager.must(`/assessments/${(await roundsOf(rounds[0].projectId)).at(-1).id}/cancel`, { forfeit: true });
  expect(await states()).toEqual([
    ['due', 380_000],
    ['due', 190_000],
    ['upcoming', 190_000],
  ]);
});

test('a credit comes off what is not invoiced, then needs a credit note, and no amount ever changes', async () => {
  const { order } = await sold({ signing: 50, delivery: 50 }, { taxRate: 20 });
  const [signing, , last] = await rowsOf(order.id);
  expect((await sales.post(`/instalments/${signing.id}`, { paidOn: day() })).status).toBe(400);
  await sales.must(`/instalments/${signing.id}`, { invoicedOn: day(), invoiceNumber: 'I-1' });
  const credit = (amount: number) => sales.post(`/orders/${order.id}/credit`, { amount, reason: 'Late' });
  expect((await credit(400_000)).body.order).toMatchObject({ bought: 760_000, credited: 400_000, amountDue: 432_000 });
  expect((await rowsOf(order.id)).map(({ state, amountDue }: any) => [state, amountDue])).toEqual([
    ['invoiced', 456_000],
    ['void', 0],
    ['void', 0],
    ['deducted', 0],
    ['deducted', 0],
    ['due', -24_000],
  ]);
  expect((await credit(360_001)).body.fields.amount).toContain('$3,600.00');
  expect((await sales.post(`/instalments/${last.id}`, { invoicedOn: day() })).status).toBe(409);
  await expect(
    portal.database.db.update(instalments).set({ amount: 1 }).where(eq(instalments.id, last.id)),
  ).rejects.toThrow();
});

test('what is due is exported for Xero and QuickBooks, with quote number, term and purchase order', async () => {
  const accounting = {
    paymentDays: 14,
    dateOrder: 'day-first',
    accountCode: '200',
    taxedType: 'VAT',
    untaxedType: 'None',
  };
  await (await as('admin')).must('/settings', { accounting });
  const customer = await make.customer({ vendorId: id('house'), legalName: unique('=Legal') });
  const body = { planId, lines: [line(4)], taxRate: 20, schedule: steps({ signing: 25, delivery: 75 }) };
  const { quote } = await sales.must(`/customers/${customer.id}/quotes`, body);
  const term = await convert(quote.id);
  const exported = async (query: string, column: string) =>
    parse<any>((await sales.get(`/instalments${query}`)).bytes, { bom: true, columns: true }).filter(
      (row) => row[column] === `'${customer.legalName}`,
    );
  const written = (offset: number) => day(offset).split('-').toReversed().join('/');
  const dates = { '*InvoiceDate': written(0), '*DueDate': written(14) };
  const memo = `${quote.name}, PO-7`;

  expect(await exported('/accounting?program=xero', '*ContactName')).toMatchObject([
    {
      ...dates,
      '*InvoiceNumber': `${quote.name}-1`,
      Reference: memo,
      '*UnitAmount': '1900',
      TaxAmount: '380',
      '*TaxType': 'VAT',
      '*AccountCode': '200',
    },
  ]);
  expect(await exported('/accounting?program=quickbooks', '*Customer')).toMatchObject([
    {
      ...dates,
      Memo: memo,
      '*ItemAmount': '1900',
      ItemTaxAmount: '380',
      ItemDescription: expect.stringContaining(term.endsOn.slice(0, 4)),
    },
  ]);
  expect(await exported('?state=due&export=csv', 'Bill to')).toMatchObject([
    { 'Quote name': quote.name, 'Term ends on': term.endsOn, 'Purchase order': 'PO-7', 'Amount due': '2280' },
  ]);
});

test('instalments and credits add up to their order, through cancellations, moves, merges and purges', async () => {
  const [admin, { password }] = [await as('admin'), portal.account('admin')];
  const sale = fc.record({
    pages: fc.array(fc.nat(9), { minLength: 1, maxLength: 2 }),
    rounds: fc.integer({ min: 1, max: 3 }),
    travel: fc.integer({ min: 1, max: 99_999 }),
    discount: fc.constantFrom(0, 3.33),
    taxRate: fc.constantFrom(0, 8.875),
    percents: fc.constantFrom(
      { signing: 100 },
      { signing: 33.33, delivery: 66.67 },
      { signing: 10, delivery: 45, monthly: 45 },
    ),
  });
  const moves = [
    'sell',
    'invoice',
    'credit',
    'book',
    'cancel round',
    'forfeit',
    'cancel term',
    'move',
    'merge',
  ] as const;
  const step = fc.record({ move: fc.constantFrom(...moves), pick: fc.nat(), sale });

  const tried = new Set<string>();

  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom('house', 'northgate'),
      sale,
      fc.array(step, { minLength: 7, maxLength: 9 }),
      async (vendor, first, later) => {
        let customer = await make.customer({ vendorId: id(vendor) });
        const purchaseOrder = unique('PO');
        const booked = new Map<string, string>();
        const list = async (name: string, query: string) => (await admin.read(`/${name}?limit=1000&${query}`))[name];
        const sell = ({ pages, rounds, travel, percents, ...terms }: typeof first) =>
          subscribe(customer.id, {
            ...{ ...terms, purchaseOrder, schedule: steps(percents) },
            lines: [
              ...pages.map((count) => line(count, { assessmentsPerTerm: rounds })),
              { name: 'Travel', price: travel },
            ],
          });

        async function check() {
          const [orders, ledger] = [
            await list('orders', `q=${purchaseOrder}`),
            await list('instalments', `q=${purchaseOrder}`),
          ];
          for (const order of orders) {
            const rows = ledger.filter(({ orderId }: any) => orderId === order.id);
            const total = (field: string, isCredit?: boolean) =>
              sumOf(
                rows.flatMap((row: any) =>
                  isCredit === undefined || isCredit === (row.kind === 'credit') ? row[field] : [],
                ),
              );
            expect([total('amount', false), 0 - total('amount', true)]).toEqual([order.bought, order.credited]);
            expect([total('netAmount'), total('amountDue')]).toEqual([order.netBought, order.amountDue]);
            expect(Math.min(order.netBought, order.netResold, order.tax)).toBeGreaterThanOrEqual(0);
            if (order.netBought === 0) expect(order.tax).toBe(0);
          }
          for (const row of [...orders, ...ledger]) {
            const amounts = JSON.stringify(row.orderId ? [row.amount, row.tax] : [row.bought, row.resold]);
            expect(booked.get(row.id) ?? amounts).toBe(amounts);
            booked.set(row.id, amounts);
          }
          expect(orders.length + ledger.length).toBe(booked.size);
          return orders;
        }

        await sell(first);
        let wasCorrected = false;
        for (const { move, pick, sale } of later) {
          tried.add(move);
          const one = (all: any[]) => all[pick % all.length];
          const order = one(await check());
          const round = one(await list('assessments', `customerId=${customer.id}&maxStage=scheduled`));
          if (move === 'sell') await sell(sale);
          if (move === 'invoice') {
            const row = one(await list('instalments', `orderId=${order.id}&state=due&state=upcoming`));
            if (row) await sales.must(`/instalments/${row.id}`, { invoicedOn: day() });
          }
          if (move === 'credit' && order.netBought > 0) {
            await sales.must(`/orders/${order.id}/credit`, {
              amount: 1 + (pick % order.netBought),
              reason: 'Goodwill',
            });
            wasCorrected = true;
          }
          if (move === 'book' && round) await schedule(round, 40);
          if ((move === 'cancel round' || move === 'forfeit') && round)
            await manager.must(`/assessments/${round.id}/cancel`, { forfeit: move === 'forfeit' });
          if (move === 'cancel term' && order.subscriptionStatus === 'active')
            await sales.must(`/subscriptions/${order.subscriptionId}/cancel`);
          if (move === 'move')
            await sales.must(`/customers/${customer.id}/vendor`, { vendorId: id(one(['house', 'bluepine'])) });
          if (move === 'merge') {
            const staying = await make.customer({
              vendorId: (await sales.read(`/customers/${customer.id}`)).customer.vendorId,
            });
            await admin.must(`/customers/${customer.id}/merge`, { intoId: staying.id });
            customer = staying;
          }
        }

        // Nothing but a cancelled subscription credits by itself.
        for (const order of wasCorrected ? [] : await check()) {
          if (order.subscriptionStatus === 'active') expect(order.credited).toBe(0);
        }
        const before = (await check()).map(({ amountDue }: any) => amountDue);
        await admin.must('/deletions', { companyId: customer.id, password });
        await admin.must(`/deletions/${(await list('deletions', `q=${customer.name}`))[0].id}/purge`, { password });
        expect((await check()).map(({ amountDue }: any) => amountDue)).toEqual(before);
      },
    ),
    { seed: 24, numRuns: 8, endOnFailure: true },
  );
  expect([...tried].toSorted()).toEqual(moves.toSorted());
});

test('monthly instalments fall due by themselves, and a late start owes no past months', async () => {
  const { order, term } = await sold({ monthly: 100 }, { startsOn: addMonths(day(-1), -2) });
  const rows = await rowsOf(order.id);
  expect(rows.map(({ dueOn }: any) => dueOn)).toEqual([
    day(),
    ...[3, 4, 5, 6, 7, 8, 9, 10, 11].map((month) => addMonths(term.startsOn, month)),
  ]);
  expect(rows.map(({ state }: any) => state).slice(0, 2)).toEqual(['due', 'upcoming']);
  portal.clock.advance(32 * DAY_MS);
  expect((await rowsOf(order.id, await as('sales'))).map(({ state }: any) => state).slice(0, 3)).toEqual([
    'due',
    'due',
    'upcoming',
  ]);
});
