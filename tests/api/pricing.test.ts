import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatMoney } from '@contract/money';
import { priceServiceLine, totalsOf } from '@contract/quoting';
import { pdfText } from '../support/documents';
import { openPortal } from '../support/portal';
import { pageService, percentages } from '../support/sales';

const portal = await openPortal();
const { as, id, make } = portal;
const [admin, sales, partner] = [await as('admin'), await as('sales'), await as('vendor-admin')];
const { planId } = await make.quoteBody();
const { service, question, line } = await pageService(portal);
const draft = async (seller: typeof sales, body: object, customerId = id('alder')) =>
  (await seller.must(`/customers/${customerId}/quotes`, { planId, ...body })).quote;

test('services and questions keep the order that they are given', async () => {
  const ids = async (path: string) =>
    (Object.values(await admin.read(path)).find(Array.isArray) as any[]).map((each) => each.id);
  const before = await ids('/services');
  expect(before.at(-1)).toBe(service.id);
  await admin.must('/services/order', { items: [before[2], before[0]] });
  expect(await ids('/services')).toEqual([before[2], before[1], before[0], ...before.slice(3)]);
  const asked = await ids(`/services/${before[1]}/questions`);
  await admin.must('/questions/order', { items: asked.map((each, place) => ({ id: each, order: -place })) });
  expect(await ids(`/services/${before[1]}/questions`)).toEqual(asked.toReversed());
  expect((await admin.post('/questions/order', { items: [asked[0], question.id] })).status).toBe(400);
  expect((await admin.post('/services/order', { items: [service.id, service.id] })).status).toBe(400);
});

test('the catalog refuses what could not be priced', async () => {
  const fields = async (path: string, body: object) => Object.keys((await admin.post(path, body)).body.fields);
  expect(await fields(`/questions/${question.id}`, { daysPerUnit: -1 })).toEqual(['daysPerUnit']);
  expect(await fields(`/questions/${question.id}`, { type: 'choice' })).toEqual(['choices']);
  expect(await fields(`/services/${service.id}`, { dayRates: { dollars: 1 } })).toEqual(['dayRates']);
});

test.each([[-1], [1.5], [null], ['3']])('the answer %j is refused at its question', async (pages) => {
  const { status, body } = await partner.post(`/customers/${id('alder')}/quotes`, {
    planId,
    lines: [line(1), line(pages)],
  });
  expect([status, Object.keys(body.fields)]).toEqual([400, [`lines.1.answers.${question.id}`]]);
});

test('discounts, overrides, free text and tax give these amounts', async () => {
  const lines = [
    line(3),
    line(3, { override: { listPrice: 200_000, reason: 'Matched' } }),
    { name: 'Travel', price: 33_333 },
  ];
  const quote = await draft(sales, { discount: 10, taxRate: 8.875, lines });
  expect(quote.lines).toMatchObject([
    { days: 3.5, listPrice: 315_000, wholesalePrice: 252_000, price: 327_600 },
    { listPrice: 200_000, wholesalePrice: 160_000, price: 208_000 },
    { listPrice: 33_333, wholesalePrice: 33_333, price: 33_333 },
  ]);
  expect(quote).toMatchObject({ subtotal: 568_933, tax: 50_493, total: 619_426, margin: 123_600 });
  const unexplained = await sales.post(`/quotes/${quote.id}`, {
    lines: [line(3, { override: { days: 1, reason: ' ' } })],
  });
  expect(Object.keys(unexplained.body.fields)).toEqual(['lines.0.override.reason']);
});

test('a partner changes only its resale price, and keeps what staff set', async () => {
  const override = { days: 2, reason: 'Tested before' };
  const quote = await draft(sales, { discount: 10, lines: [line(8, { override }), { name: 'Travel', price: 5000 }] });
  const [tested, travel] = quote.lines;
  const edit = (body: object) => partner.post(`/quotes/${quote.id}`, body);
  for (const body of [
    { discount: 50 },
    { lines: [line(8, { override })] },
    { lines: [line(8, { id: tested.id, override: { ...override, days: 1 } })] },
    { lines: [line(80, { id: tested.id })] },
    { lines: [line(8, { id: tested.id, assessmentsPerTerm: 4 })] },
  ])
    expect((await edit(body)).status, JSON.stringify(body)).toBe(403);

  const own = [
    line(8, { id: tested.id }),
    { id: travel.id, name: 'Travel', price: 1 },
    { name: 'Our time', price: 700 },
  ];
  expect(
    (await edit({ lines: [line(8, { id: tested.id, resalePrice: 250_000 }), ...own] })).body.quote.lines,
  ).toMatchObject([
    { days: 2, listPrice: 180_000, wholesalePrice: 144_000, price: 250_000 },
    { days: 6, override: null },
    { wholesalePrice: 5000, price: 1 },
    { wholesalePrice: 0, price: 700 },
  ]);
  const { quote: copy } = await partner.must(`/quotes/${quote.id}/duplicate`);
  expect(copy).toMatchObject({ discount: 0, lines: [{ days: 6, override: null }, {}, {}, {}] });
});

test('the builder’s arithmetic, the API and the PDF agree in any currency', async () => {
  const sale = fc.record({
    currency: fc.constantFrom('USD', 'JPY', 'KWD'),
    discount: percentages(60),
    taxRate: percentages(25),
    pages: fc.array(fc.nat(300), { minLength: 1, maxLength: 4 }),
  });
  await fc.assert(
    fc.asyncProperty(sale, async ({ pages, ...head }) => {
      const lines = pages.map((count) => line(count));
      const quote = await draft(sales, { ...head, lines });
      const offer = { ...service, dayRate: service.dayRates[head.currency], questions: [question] };
      const terms = { planDiscount: 0, discount: head.discount, wholesaleDiscount: 20, markup: 30 };
      const priced = lines.map((each) => priceServiceLine(each as any, offer, terms, 1));
      expect(quote).toMatchObject({ ...totalsOf(priced, head.taxRate), lines: priced });
      const amounts = [
        ...priced.map((each) => each.resalePrice),
        ...(head.taxRate ? [quote.subtotal, quote.tax] : []),
        quote.total,
        // The payment schedule: all of it at once, before tax.
        quote.subtotal,
      ];
      const printed = (await pdfText((await sales.get(`/quotes/${quote.id}/pdf`)).bytes)).match(/(\$|¥|KWD )[\d,.]+/g);
      expect(printed).toEqual(amounts.map((amount) => formatMoney(amount, head.currency).replace(/\s/, ' ')));
    }),
    { seed: 4, numRuns: 15 },
  );
});

test('two plans, or two services, cannot share a name', async () => {
  const terms = { termMonths: 6, assessmentsPerTerm: 1 };
  const { plan } = await admin.must('/plans', { name: 'Half a year', ...terms });
  const taken = { name: 'Another plan has this name.' };
  expect((await admin.post('/plans', { name: 'half a YEAR', ...terms })).body.fields).toEqual(taken);
  expect((await admin.post(`/plans/${plan.id}`, { name: 'Single test' })).body.fields).toEqual(taken);
  await admin.must(`/plans/${plan.id}`, { name: 'Half a Year' });
  expect((await admin.post('/services', { name: service.name })).status).toBe(400);
});
