import { expect, test } from 'vitest';
import { DAY_MS } from '@contract/constants';
import { formatMoney } from '@contract/money';
import { pdfText } from '../support/documents';
import { unique } from '../support/factories';
import { openPortal } from '../support/portal';
import { pageService } from '../support/sales';

const portal = await openPortal();
const { as, id, make } = portal;
const [admin, sales, partner] = [await as('admin'), await as('sales'), await as('vendor-admin')];
const { planId } = await make.quoteBody();
const { service, line } = await pageService(portal);
const draft = async (seller: typeof sales, body: object, customerId = id('alder')) =>
  (await seller.must(`/customers/${customerId}/quotes`, { planId, ...body })).quote;

test('a sent quote outlives changes to the catalog, and its revision follows them', async () => {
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

test('a copy for another customer holds nothing that was written for the first', async () => {
  const own = await pageService(portal, { name: 'Noted test' });
  const asked = (await admin.must(`/services/${own.service.id}/questions`, { text: 'Where?', type: 'text' })).question;
  const lines = [{ serviceId: own.service.id, answers: { [own.question.id]: 3, [asked.id]: 'vault.alder.example' } }];
  const quote = await draft(sales, { lines, notes: 'After the breach at Alder' });
  const copyFor = async (customerId: string) =>
    (await sales.must(`/quotes/${quote.id}/duplicate`, { customerId })).quote;
  expect(await copyFor((await make.customer()).id)).toMatchObject({ notes: '', lines: [{ answers: [{ value: 3 }] }] });
  expect(await copyFor(id('alder'))).toMatchObject({ notes: quote.notes, lines: [{ answers: [{}, {}] }] });
});

test('a seller withdraws an accepted quote, and the customer is told why', async () => {
  const customer = await make.customer({ contactEmail: `${unique('contact')}@example.com` });
  const path = `/quotes/${(await make.quote({ customerId: customer.id, status: 'accepted' })).id}`;
  expect((await partner.post(`${path}/withdraw`, { reason: ' ' })).status).toBe(400);
  const { quote } = await partner.must(`${path}/withdraw`, { reason: 'The budget was cut.' });
  expect(quote).toMatchObject({ status: 'withdrawn', withdrawReason: 'The budget was cut.', can: ['duplicate'] });
  expect((await sales.post(`${path}/subscription`)).body.message).toContain('withdrawn');
  expect((await portal.mailsTo(customer.contactEmail)).map(({ text }) => text).join()).toContain('budget was cut');
  expect(await pdfText((await sales.get(`${path}/pdf`)).bytes)).toContain('Withdrawn');
});

test('an archived customer’s quote cannot be accepted until it is restored', async () => {
  const quote = await make.quote({ status: 'sent' });
  await sales.must(`/customers/${quote.customerId}`, { status: 'archived' });
  expect((await sales.post(`/quotes/${quote.id}/accept`)).body.message).toContain('archived');
  expect((await sales.read(`/quotes/${quote.id}`)).quote.can).not.toContain('accept');
  await sales.must(`/customers/${quote.customerId}`, { status: 'prospect' });
  await sales.must(`/quotes/${quote.id}/accept`);
});

test.each(['sent', 'declined'])('deleting a revision’s draft leaves the %s quote as it was', async (status) => {
  const path = `/quotes/${(await make.quote({ status: 'sent' })).id}`;
  if (status === 'declined') await sales.must(`${path}/decline`);
  await sales.delete(`/quotes/${(await sales.must(`${path}/revise`)).quote.id}`);
  expect((await sales.read(path)).quote.status).toBe(status);
  expect((await sales.must(`${path}/revise`)).quote.revision).toBe(2);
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
