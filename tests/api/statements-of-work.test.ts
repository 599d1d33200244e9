import { createHash } from 'node:crypto';
import { unzipSync } from 'fflate';
import { getDocumentProxy } from 'unpdf';
import { expect, test } from 'vitest';
import { MINUTE_MS } from '@contract/constants';
import { pdfText } from '../support/documents';
import { unique } from '../support/factories';
import { linkIn } from '../support/mail';
import { openPortal } from '../support/portal';
import { salesDesk } from '../support/sales';

const portal = await openPortal();
const { as, id, make } = portal;
const { sales, partner, planId, line } = await salesDesk(portal);
const sha256 = (bytes: any) => createHash('sha256').update(new Uint8Array(bytes)).digest('hex');
const draft = async (customerId: string, body: object = {}) =>
  (await sales.must(`/customers/${customerId}/quotes`, { planId, lines: [line(4)], ...body })).quote;

test('a quote starts from its seller’s text, and keeps the version of the terms that it was sent with', async () => {
  const vendor = await make.vendor();
  const owner = await as((await make.user(`/vendors/${vendor.id}/users`, ['vendor-admin'])).id);
  const customer = await make.customer({ vendorId: vendor.id });
  expect(await draft(customer.id)).toMatchObject({
    legalTerms: null,
    deliverables: expect.stringContaining('A report'),
  });
  const [firms] = (await sales.read(`/clauses?kind=terms&vendorId=${id('house')}`)).clauses;
  const borrowed = await sales.post(`/customers/${customer.id}/quotes`, {
    planId,
    lines: [line(4)],
    legalTermsId: firms.id,
  });
  expect(borrowed.body.fields).toEqual({ legalTermsId: 'Choose terms of this quote’s seller.' });

  const add = async (kind: string, text: string) =>
    (await owner.must('/clauses', { name: text, kind, text, isDefault: true })).clause;
  await add('terms', 'Old terms');
  const terms = await add('terms', 'Pay promptly');
  await add('deliverables', 'Our own report');
  const path = `/quotes/${(await draft(customer.id)).id}`;
  await owner.must(`${path}/send`);
  await owner.must(`/clauses/${terms.id}`, { text: 'Pay at once' });
  expect((await owner.read(path)).quote).toMatchObject({
    deliverables: 'Our own report',
    legalTerms: { edition: 1, text: 'Pay promptly' },
  });
  expect((await owner.must(`${path}/revise`)).quote.legalTerms).toMatchObject({ edition: 2, text: 'Pay at once' });
});

test('a schedule that does not add up is refused', async () => {
  const schedule = [
    { due: 'signing', percent: 50 },
    { due: 'delivery', percent: 49.99 },
  ];
  const { body } = await sales.post(`/customers/${id('alder')}/quotes`, { planId, lines: [line(4)], schedule });
  expect(body.fields).toEqual({ schedule: 'The payments must add up to 100%.' });
});

test('a signature names exactly the file that was shown, and both sides keep the countersigned copy', async () => {
  const customer = await make.customer({ vendorId: id('house') });
  const user = await make.user(`/customers/${customer.id}/users`, ['customer-admin']);
  const buyer = await as(user.id);
  const schedule = [
    { due: 'signing', percent: 30 },
    { due: 'delivery', percent: 70 },
  ];
  const path = `/quotes/${(await draft(customer.id, { schedule, assumptions: 'Staging is used.' })).id}`;
  await sales.must(`${path}/send`);
  const shown = (await buyer.get(`${path}/pdf`)).bytes;
  const text = await pdfText(shown);
  for (const part of ['Deliverables', 'Staging is used.', '30% on signing $2,280.00', 'Terms of service, version 1'])
    expect(text).toContain(part);

  await buyer.must(`${path}/changerequest`, { text: 'Could it be in May?' });
  expect((await portal.mailsTo(portal.account('sales').email)).map(({ text }) => text).join()).toContain('in May?');
  await sales.must(`/customers/${customer.id}`, { legalName: 'Renamed Since Ltd' });
  const { quote } = await buyer.must(`${path}/accept`, { name: 'Robin Signer' });
  expect(quote).toMatchObject({
    signedSha256: sha256(shown),
    signerEmail: user.email,
    signerAddress: '127.0.0.1',
    answeredAt: portal.clock.now(),
  });

  const signed = (await sales.get(`${path}/pdf`)).bytes;
  const signedText = await pdfText(signed);
  for (const part of ['Staging is used.', 'Robin Signer', 'Sofia Reyes', sha256(shown)])
    expect(signedText).toContain(part);
  expect(signedText).not.toContain('Renamed Since');
  const attached = Object.values<any>(await (await getDocumentProxy(new Uint8Array(signed))).getAttachments());
  expect(attached.map(({ content }) => sha256(content))).toEqual([sha256(shown)]);
  for (const address of [user.email, portal.account('sales').email])
    expect(
      (await portal.mailsTo(address)).flatMap(({ attachments }) => attachments.map(({ content }) => sha256(content))),
    ).toContain(sha256(signed));

  expect(Object.values(unzipSync((await buyer.get(`/customers/${customer.id}/export`)).bytes)).map(sha256)).toContain(
    sha256(signed),
  );
  const [admin, { password }] = [await as('admin'), portal.account('admin')];
  await admin.must('/deletions', { companyId: customer.id, password });
  await admin.must(`/deletions/${(await admin.read(`/deletions?q=${customer.name}`)).deletions[0].id}/purge`, {
    password,
  });
  const [kept] = (await admin.read(`/keptdocuments?q=${customer.name}`)).keptDocuments;
  expect(sha256((await admin.get(kept.url)).bytes)).toBe(sha256(signed));
});

async function mailedOffer() {
  const email = `${unique('contact')}@example.com`;
  const quote = await make.quote({ customerId: (await make.customer({ contactEmail: email })).id, status: 'sent' });
  const [mail] = await portal.mailsTo(email);
  const token = linkIn(mail).split('#token=')[1];
  const visitor = portal.visitor('203.0.113.9');
  async function newCode() {
    portal.clock.advance(MINUTE_MS);
    const earlier = (await portal.mailsTo(email)).map(({ messageId }) => messageId);
    await visitor.must('/offer/code', { token });
    return /\d{6}/.exec((await portal.mailsTo(email)).find(({ messageId }) => !earlier.includes(messageId))!.text!)![0];
  }
  const sign = (code: string) => visitor.post('/offer/accept', { token, code, name: 'Pat Prospect' });
  return { email, quote, mail, token, visitor, newCode, sign };
}

test('a prospect signs by link and code, and cannot guess the code', async () => {
  const { email, quote, mail, token, visitor, newCode, sign } = await mailedOffer();
  expect(JSON.stringify(await visitor.must('/offer/open', { token }))).not.toMatch(/wholesale|margin/i);
  expect((await sign('000000')).status).toBe(400);
  const first = await newCode();
  expect((await visitor.post('/offer/code', { token })).status).toBe(429);
  await Promise.all([1, 2, 3, 4, 5].map((guess) => sign(`wrong${guess}`)));
  expect((await sign(first)).body.fields).toEqual({ code: 'This code no longer works. Ask for a new one.' });

  const code = await newCode();
  expect([(await sign(code)).status, (await sign(code)).status]).toEqual([200, 200]);
  expect((await partner.read(`/quotes/${quote.id}`)).quote).toMatchObject({
    ...{ status: 'accepted', answeredByName: 'Pat Prospect', recordedByName: '' },
    ...{ signerEmail: email, signerAddress: '203.0.113.9', signedSha256: sha256(mail!.attachments[0]!.content) },
  });
  expect(await pdfText((await visitor.post('/offer/pdf', { token })).bytes)).toContain('Pat Prospect');
});

test('a link asks for a change, and dies with its revision', async () => {
  const { quote, token, visitor, newCode, sign } = await mailedOffer();
  const code = await newCode();
  await visitor.must('/offer/changerequest', { token, text: 'Fewer pages' });
  expect((await partner.read(`/quotes/${quote.id}`)).quote).toMatchObject({
    status: 'sent',
    changeRequest: 'Fewer pages',
  });
  await partner.must(`/quotes/${quote.id}/revise`);
  expect((await sign(code)).body.message).toContain('revised');
  expect((await visitor.post('/offer/pdf', { token })).status).toBe(400);
});

test('a quote is addressed to the customer’s signer, who is mailed it until there is an admin', async () => {
  const [general, email] = ['office', 'signer'].map((name) => `${unique(name)}@example.com`) as [string, string];
  const customer = await make.customer({ vendorId: id('house'), contactEmail: general });
  await sales.must(`/customers/${customer.id}/contacts`, { name: 'Sample Signer', email, purposes: ['signer'] });
  const quote = await draft(customer.id);
  await sales.must(`/quotes/${quote.id}/send`);
  expect([(await portal.mailsTo(email)).length, (await portal.mailsTo(general)).length]).toEqual([1, 0]);
  expect(await pdfText((await sales.get(`/quotes/${quote.id}/pdf`)).bytes)).toContain('Sample Signer');
});
