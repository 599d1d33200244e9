import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { fileForm } from '../support/client';
import { listenAs } from '../support/events';
import { openPortal } from '../support/portal';
import { splitParagraph, wordTemplate } from '../support/word-template';

const portal = await openPortal();
const { as, id, make, clock } = portal;
const keyed = () => ({ 'idempotency-key': randomUUID() });

describe('a POST that is sent again with its key', () => {
  test('sells once, whether the repeat comes later or at the same time', async () => {
    const [sales, customer, body, headers] = [
      await as('sales'),
      await make.customer(),
      await make.quoteBody(),
      keyed(),
    ];
    const path = `/customers/${customer.id}/subscriptions`;
    const [first, twin] = await Promise.all([0, 1].map(() => sales.call('POST', path, body, headers)));
    clock.advance(60_000);
    const later = await sales.call('POST', path, body, headers);
    expect(first!.status).toBe(200);
    expect([twin!.body, later.body]).toEqual([first!.body, first!.body]);
    expect((await sales.read(path)).count).toBe(1);
  });

  test('stores a file once', async () => {
    const [{ path }, engineer, headers] = [await make.assessment(), await as('engineer'), keyed()];
    const send = () => engineer.call('POST', `${path}/uploads`, fileForm('notes.txt', 'Some notes'), headers);
    const replies = await Promise.all([send(), send()]);
    expect(replies[1].body).toEqual(replies[0].body);
    expect((await engineer.read(`${path}/uploads`)).uploads).toMatchObject([{ id: replies[0].body.upload.id }]);
  });

  test('is tried afresh after a refusal, refused with another body, and is nobody else’s', async () => {
    const [sales, headers] = [await as('sales'), keyed()];
    expect((await sales.call('POST', '/vendors', { name: '' }, headers)).status).toBe(400);
    const { vendor } = (await sales.call('POST', '/vendors', { name: 'Once' }, headers)).body;
    expect((await sales.call('POST', '/vendors', { name: 'Twice' }, headers)).body).toMatchObject({
      code: 'key-reused',
    });
    const others = await (await as('admin')).call('POST', '/vendors', { name: 'Once' }, headers);
    expect(others.body.vendor.id).not.toBe(vendor.id);
  });

  test('has its reply kept sealed, and for a day', async () => {
    await (await as('sales')).call('POST', '/vendors', { name: 'Sealed' }, keyed());
    const kept = async () => (await portal.database.executeSql('select * from kept_replies')).rows;
    expect((await kept()).length).toBeGreaterThan(0);
    expect(JSON.stringify(await kept())).not.toContain('Sealed');
    clock.advance(25 * 3_600_000);
    await portal.runRoutines();
    expect(await kept()).toEqual([]);
  });

  test('signs in again, since a cookie cannot be given twice', async () => {
    const [{ email, password }, headers] = [portal.account('sales'), keyed()];
    for (const visitor of [portal.visitor(), portal.visitor()]) {
      await visitor.call('POST', '/auth/login', { email, password }, headers);
      expect(Object.keys(visitor.cookies)).toContain('sallyport_session');
    }
  });
});

test('a field that a call does not know is refused by name, however deep it lies', async () => {
  const [{ path }, engineer, sales] = [await make.assessment(), await as('engineer'), await as('sales')];
  const finding = await engineer.post(`${path}/findings`, { title: 'A', severity: 'low', descripton: 'Lost' });
  expect([finding.status, Object.keys(finding.body.fields ?? {})]).toEqual([400, ['descripton']]);
  expect((await engineer.post(`${path}/submit`, { force: true })).body.fields).toHaveProperty('force');
  const body = await make.quoteBody();
  const lines = [{ ...body.lines[0], roundz: 2 }];
  const quote = await sales.post(`/customers/${id('alder')}/quotes`, { ...body, lines });
  expect(quote.body.fields).toHaveProperty(['lines.0.roundz']);
});

test('a deleted comment is announced to those who could read it, and to nobody else', async () => {
  const engineer = await as('engineer');
  const [finding] = (await (await as('customer-admin')).read('/findings?limit=1')).findings;
  const add = async (internal: boolean) =>
    (await engineer.must(`/findings/${finding.id}/comments`, { text: `Internal: ${internal}`, internal })).comment.id;
  const [internal, shared] = [await add(true), await add(false)];
  const [customer, stranger] = [
    await listenAs(portal, 'customer-admin'),
    await listenAs(portal, 'other-customer-admin'),
  ];
  for (const each of [internal, shared]) await engineer.delete(`/comments/${each}`);
  await expect.poll(customer.heard).toEqual([{ resource: 'comments', id: shared }]);
  expect(stranger.heard()).toEqual([]);
});

test.each([
  ['comments', '<w:p><w:r><w:commentReference w:id="1"/></w:r></w:p>'],
  ['tracked changes', '<w:p><w:del w:id="1"><w:r><w:delText>They are hopeless</w:delText></w:r></w:del></w:p>'],
  ['tracked changes', '<w:p><w:r><w:rPr><w:rPrChange w:id="1"/></w:rPr><w:t>Bold</w:t></w:r></w:p>'],
])('a Word report with %s is refused, and a clean one of any length is not', async (what, paragraph) => {
  const [{ path }, engineer] = [await make.assessment(), await as('engineer')];
  const upload = (body: string) => engineer.post(`${path}/reports/upload`, fileForm('mine.docx', wordTemplate(body)));
  expect((await upload(paragraph)).body.fields?.file).toContain(`It has ${what}`);
  expect((await upload(splitParagraph('A {{literal}} text').repeat(40_000))).status).toBe(200);
});
