import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY_MS } from '@contract/constants';
import { formatMoney } from '@contract/money';
import { priceServiceLine, totalsOf } from '@contract/quoting';
import { pdfText } from '../support/documents';
import { unique } from '../support/factories';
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

test('the catalogue refuses what could not be priced', async () => {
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
      ];
      const printed = (await pdfText((await sales.get(`/quotes/${quote.id}/pdf`)).bytes)).match(/(\$|¥|KWD )[\d,.]+/g);
      expect(printed).toEqual(amounts.map((amount) => formatMoney(amount, head.currency).replace(/\s/, ' ')));
    }),
    { seed: 4, numRuns: 15 },
  );
});

test('a sent quote outlives changes to the catalogue, and its revision follows them', async () => {
  const own = await pageService(portal, { name: 'Changing test' });
  const { plan } = await admin.must('/plans', { name: 'Trial', termMonths: 3, assessmentsPerTerm: 1 });
  const { quote } = await partner.must(
    `/quotes/${(await draft(partner, { planId: plan.id, lines: [own.line(4)] })).id}/send`,
  );
  const now = async () => (await partner.read(`/quotes/${quote.id}`)).quote;
  await admin.must(`/questions/${own.question.id}`, { text: 'Reworded?', daysPerUnit: 9 });
  await admin.must(`/plans/${plan.id}`, { name: 'Renamed', discount: 50 });
  expect(await now()).toEqual(quote);
  await admin.delete(`/questions/${own.question.id}`);
  const added = (
    await admin.must(`/services/${own.service.id}/questions`, { text: 'Hosts?', type: 'number', required: true })
  ).question;
  expect(await now()).toEqual(quote);
  expect((await partner.post(`/quotes/${quote.id}`, { notes: 'Late' })).status).toBe(409);

  const { quote: next } = await partner.must(`/quotes/${quote.id}/revise`);
  expect(next).toMatchObject({
    name: `${quote.name}.2`,
    status: 'draft',
    gaps: ['Changing test: Hosts? Answer this question.'],
  });
  expect((await partner.post(`/quotes/${quote.id}/accept`)).body.message).toContain('superseded');
  expect((await partner.post(`/quotes/${next.id}/send`)).body.message).toContain('Hosts?');
  await partner.must(`/quotes/${next.id}`, { lines: [{ serviceId: own.service.id, answers: { [added.id]: 1 } }] });
  await partner.must(`/quotes/${next.id}/send`);
});

test('nothing that reaches a customer holds a wholesale price or a margin', async () => {
  const customer = await make.customer({ contactEmail: `${unique('contact')}@example.com` });
  const buyer = await make.user(`/customers/${customer.id}/users`, ['customer-admin']);
  const lines = [line(7, { resalePrice: 777_701, override: { days: 5, reason: 'Secret reason' } })];
  const quote = await draft(sales, { discount: 3.17, lines }, customer.id);
  await partner.must(`/quotes/${quote.id}/send`);
  const [mail] = (await portal.mailsTo(buyer.email)).filter(({ subject }) => subject?.startsWith('Quote'));
  const client = await as(buyer.id);
  const accepted = await client.must(`/quotes/${quote.id}/accept`, { name: 'Robin', purchaseOrder: 'PO-9' });
  expect(accepted.quote).toMatchObject({
    answeredByName: 'Robin',
    answeredAt: portal.clock.now(),
    purchaseOrder: 'PO-9',
    recordedByName: '',
  });
  const { subscription } = await sales.must(`/quotes/${quote.id}/subscription`);

  const lists = ['quotes', 'subscriptions', 'projects', 'assessments', 'activities'].map(
    (list) => `/customers/${customer.id}/${list}`,
  );
  const paths = [
    ...[...lists, '/quotes', '/subscriptions', '/customers'].flatMap((list) => [list, `${list}?export=csv`]),
    ...[
      `/quotes/${quote.id}`,
      `/quotes/${quote.id}/services/${service.id}`,
      `/subscriptions/${subscription.id}`,
      '/search?q=Page',
    ],
  ];
  const priced = [
    mail!.text!,
    mail!.html!,
    await pdfText(new Uint8Array(mail!.attachments[0]!.content as ArrayBuffer)),
    await pdfText((await client.get(`/quotes/${quote.id}/pdf`)).bytes),
    await pdfText((await partner.get(`/quotes/${quote.id}/pdf`)).bytes),
  ];
  for (const text of priced) expect(text).toContain('$7,777.01');
  const texts = [...priced, JSON.stringify(accepted)];
  for (const path of paths) {
    const { status, bytes } = await client.get(path);
    expect(status, path).toBe(200);
    texts.push(bytes.toString());
  }
  const secrets = [quote.listTotal, quote.wholesaleTotal, quote.margin].flatMap((amount) => [
    amount,
    amount / 100,
    formatMoney(amount, 'USD'),
  ]);
  for (const text of texts.map((each) => each.replace(/[\da-f]{8}-[\da-f-]{27}/g, ''))) {
    expect(text).not.toMatch(/wholesale|margin(?![:-])|markup|discount|day ?rate|list ?(price|total)|Secret reason/i);
    for (const secret of secrets) expect(text).not.toContain(String(secret));
  }
  for (const path of ['/quotes?sort=margin', '/quotes?sort=wholesaleTotal&export=csv'])
    expect((await client.get(path)).status).toBe(400);
  expect(await portal.mailsTo(customer.contactEmail)).toEqual([]);
  expect((await portal.mailsTo(portal.account('vendor-admin').email)).map(({ subject }) => subject)).toContain(
    `${customer.name} accepted quote ${quote.name}`,
  );
});

test('a quote’s PDF and mail are in its partner’s branding', async () => {
  const vendor = await make.vendor();
  const owner = await make.user(`/vendors/${vendor.id}/users`, ['vendor-admin']);
  await (await as(owner.id)).must('/branding', { displayName: 'Redoubt Cyber' });
  const customer = await make.customer({ vendorId: vendor.id, contactEmail: `${unique('contact')}@example.com` });
  await make.quote({ customerId: customer.id, status: 'sent' });
  const [mail] = await portal.mailsTo(customer.contactEmail);
  const text = await pdfText(new Uint8Array(mail!.attachments[0]!.content as ArrayBuffer));
  expect(mail!.from!.name).toBe('Redoubt Cyber');
  expect(text).toContain('Redoubt Cyber');
  expect(text).not.toContain('Halyard Security');
});

test('a customer with no admin gets the quote at its contact address, and it expires after 30 days', async () => {
  const customer = await make.customer({ contactEmail: `${unique('contact')}@example.com` });
  const quote = await make.quote({ customerId: customer.id, status: 'sent' });
  expect(await portal.mailsTo(customer.contactEmail)).toMatchObject([
    { attachments: [{ filename: `Quote-${quote.name}.pdf` }] },
  ]);
  portal.clock.advance(31 * DAY_MS);
  const seller = await as('sales');
  expect((await seller.post(`/quotes/${quote.id}/accept`)).body.message).toContain('expired');
  await portal.runRoutines();
  expect((await seller.read(`/quotes/${quote.id}`)).quote.status).toBe('expired');
});

test('a quote’s PDF gives its seller’s legal name and address', async () => {
  const admin = await as('admin');
  await admin.must('/settings', { quoteSender: 'Testers Ltd, 1 Moat Lane' });
  await admin.must(`/vendors/${id('northgate')}`, { legalName: 'Northgate LLC', address: '2 Gate Road' });
  const textFor = async (vendor: string) => {
    const { customer } = await admin.must(`/vendors/${id(vendor)}/customers`, { name: `Buyer at ${vendor}` });
    const quote = await make.quote({ customerId: customer.id });
    return pdfText((await admin.get(`/quotes/${quote.id}/pdf`)).bytes);
  };
  expect(await textFor('house')).toContain('Testers Ltd, 1 Moat Lane');
  const resold = await textFor('northgate');
  expect(resold).toContain('Northgate LLC, 2 Gate Road');
  expect(resold).not.toContain('Moat Lane');
});
