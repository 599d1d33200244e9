import { parse } from 'csv-parse/sync';
import { eq } from 'drizzle-orm';
import { strFromU8, unzipSync } from 'fflate';
import { readSheet } from 'read-excel-file/node';
import { expect, test, vi } from 'vitest';
import { actsAs, ROLES } from '@contract/roles';
import { auditEntries } from '@server/platform/audit';
import { resourcesWith } from '@server/platform/resource/everywhere';
import { customers } from '@server/schema/companies';
import { unique } from '../support/factories';
import { openPortal } from '../support/portal';

const portal = await openPortal();
const { as, id, make } = portal;
const lists = resourcesWith(portal.routes, 'lists');
const csvOf = (bytes: Buffer) => parse<Record<string, string>>(bytes, { bom: true, columns: true });

test.each([...lists])('%s export and are found as each role may list them', async (name, { declaration }) => {
  for (const role of ROLES) {
    const client = await as(role);
    const [listed, exported] = [await client.get(`/${name}?limit=1000`), await client.get(`/${name}?export=csv`)];
    expect(exported.status, role).toBe(actsAs({ roles: [role] }, ...declaration.readers) ? 200 : 403);
    if (exported.status !== 200) {
      expect((await client.read(`/search?q=e&in=${name}`)).results).toEqual([]);
      continue;
    }
    const records = listed.body[declaration.plural];
    // The audit log grows with each export.
    if (declaration.scope.table !== auditEntries) expect(csvOf(exported.bytes), role).toHaveLength(listed.body.count);
    expect(exported.bytes.toString()).not.toContain('[object Object]');
    const raw = /^([\da-f]{8}-[\da-f-]{27}|\d{4}-\d\d-\d\dT.*Z)$/;
    expect(
      csvOf(exported.bytes)
        .flatMap(Object.entries)
        .filter(([heading, cell]) => raw.test(cell) && !(declaration.isReimported && heading === 'Portal ID')),
      role,
    ).toEqual([]);
    const text = records[0]?.[declaration.search?.[0] ?? ''];
    if (typeof text !== 'string' || text === '') continue;
    const q = encodeURIComponent(text.slice(1).toUpperCase());
    const [found] = (await client.read(`/search?q=${q}&in=${name}`)).results;
    expect(found.count, role).toBe((await client.read(`/${name}?q=${q}`)).count);
  }
});

test('a list takes no more queries for a thousand rows than for one', async () => {
  const admin = await as('admin');
  async function queriesFor(path: string) {
    const rendered = vi.spyOn(Reflect.get(portal.database.db, 'dialect'), 'sqlToQuery');
    await admin.read(path);
    const { length } = rendered.mock.calls;
    rendered.mockRestore();
    return length;
  }
  await portal.database.rolledBack(async () => {
    const { vendorId, createdAt } = (await portal.database.db.select().from(customers))[0]!;
    const many = Array.from({ length: 1000 }, (_, index) => ({ vendorId, createdAt, name: `Many ${index}` }));
    await portal.database.db.insert(customers).values(many);
    expect([await queriesFor('/customers?limit=1'), await queriesFor('/customers?limit=1000')]).toEqual([3, 3]);
  });
  for (const [name] of lists)
    expect(await queriesFor(`/${name}?limit=1000`), name).toBeLessThanOrEqual(await queriesFor(`/${name}?limit=1`));
});

test.each([...lists])('%s export as a workbook, and a view of them can be saved', async (name) => {
  const admin = await as('admin');
  const [header] = await readSheet((await admin.get(`/${name}?export=xlsx`)).bytes);
  expect(header).toEqual(parse((await admin.get(`/${name}?export=csv`)).bytes, { bom: true })[0]);
  const view = { list: `/app/own/${name}`, name: 'Mine' };
  await admin.must('/views', { ...view, query: 'sort=id' });
  await admin.must('/views', { ...view, query: 'sort=createdAt' });
  expect((await admin.read(`/views?list=${view.list}`)).views).toMatchObject([{ query: 'sort=createdAt' }]);
  expect((await (await as('sales')).read(`/views?list=${view.list}`)).views).toEqual([]);
});

test.each([...resourcesWith(portal.routes, 'updates')].filter(([name]) => lists.has(name)))(
  '%s take a bulk edit of each field that is offered',
  (name, { declaration }) =>
    portal.database.rolledBack(async () => {
      const admin = await as('admin');
      const records = (await admin.read(`/${name}`))[declaration.plural];
      const record = records.find(({ can }: any) => can.includes('edit'));
      for (const { name: field } of record ? (await admin.read('/bulk')).fields[name] : []) {
        const changes = { [field]: record[field] };
        const single = await admin.post(`/${name}/${record.id}`, changes);
        expect((await admin.post('/bulk', { resource: name, ids: [record.id], changes })).status, field).toBe(
          single.status,
        );
      }
      const unknown = await admin.post('/bulk', { resource: name, ids: [id('alder')], changes: { id: id('alder') } });
      expect([400, 403]).toContain(unknown.status);
    }),
);

test('an export holds all filtered rows in order, past the most that a page holds, and is audited', () =>
  portal.database.rolledBack(async () => {
    const names = Array.from({ length: 1203 }, (_none, index) => `Many ${String(index).padStart(4, '0')}`);
    const { db } = portal.database;
    await db
      .insert(customers)
      .values(names.map((name) => ({ name, vendorId: id('house'), createdAt: portal.clock.now() })));
    const audited = () => db.$count(auditEntries, eq(auditEntries.action, 'customer.exported'));
    const before = await audited();
    const { bytes } = await (await as('sales')).get('/customers?export=csv&q=many&sort=name&direction=DESC&limit=25');
    expect(csvOf(bytes).map((row) => row.Name)).toEqual(names.toReversed());
    expect(await audited()).toBe(before + 1);
  }));

test('no cell of an export is a formula, and amounts are in major units', async () => {
  const name = '=HYPERLINK("x";1), \u001b<b>';
  const { id: customerId } = await make.customer({ name });
  const sales = await as('sales');
  expect(csvOf((await sales.get(`/customers?export=csv&id=${customerId}`)).bytes)[0]!.Name).toBe(`'${name}`);
  const { bytes } = await sales.get(`/customers?export=xlsx&id=${customerId}`);
  expect((await readSheet(bytes))[1]![0]).toBe(name.replace('\u001b', '␛'));
  expect(strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml']!)).not.toContain('<f>');
  const quote = await make.quote({ customerId });
  expect(csvOf((await sales.get(`/quotes?export=csv&id=${quote.id}`)).bytes)[0]!.Total).toBe('7280');
  expect((await sales.get('/customers?export=pdf')).body.fields).toEqual({ export: 'Choose csv or xlsx.' });
});

test('search ignores accents and stays within the caller’s scope', async () => {
  const found = async (role: string, q: string) =>
    (await (await as(role)).read(`/search?q=${encodeURIComponent(q)}`)).results.flatMap(({ matches }: any) =>
      matches.map(({ name }: any) => name),
    );
  expect(await found('sales', 'eclai')).toContain('Éclair Hotels');
  expect(await found('sales', 'Àldér')).toContain('Alder & Finch Bank');
  expect(await found('vendor-admin', 'eclai')).toEqual([]);
});

test('a bulk edit changes every record or none', async () => {
  const [first, second] = [await make.customer(), await make.customer()];
  const industry = unique('Industry');
  const partner = await as('vendor-admin');
  const change = (ids: string[], changes: object) => partner.post('/bulk', { resource: 'customers', ids, changes });
  expect((await change([first.id, id('eclair')], { industry })).status).toBe(404);
  expect((await change([first.id], { shareResults: true })).status).toBe(403);
  expect((await change([first.id], { name: 'Same' })).status).toBe(400);
  expect((await partner.read(`/customers?industry=${industry}`)).count).toBe(0);
  expect((await change([first.id, second.id], { industry })).body.count).toBe(2);
  expect((await partner.read(`/customers?industry=${industry}`)).count).toBe(2);
});

test('an export has the tax ID, and times that a spreadsheet reads as such', async () => {
  const { id: customerId, createdAt } = await make.customer({ taxId: 'DE 123' });
  const exported = async (format: string) =>
    (await (await as('sales')).get(`/customers?export=${format}&id=${customerId}`)).bytes;
  expect(csvOf(await exported('csv'))).toMatchObject([
    { 'Tax ID': 'DE 123', 'Created at (UTC)': createdAt.slice(0, 19).replace('T', ' ') },
  ]);
  const [headings, cells] = await readSheet(await exported('xlsx'));
  const cell = cells![headings!.indexOf('Created at (UTC)')] as unknown as Date;
  expect(Math.abs(cell.getTime() - Date.parse(createdAt))).toBeLessThan(1100);
});

test('the audit log names its records, and a customer’s activity names what was changed', async () => {
  const [admin, customer] = [await as('admin'), await make.customer()];
  const industry = unique('Whaling');
  await admin.must(`/customers/${customer.id}`, { industry });
  const aboutOf = async (recordId: string) =>
    (await admin.read(`/auditentries?recordId=${recordId}`)).auditEntries[0].about;
  expect(await aboutOf(customer.id)).toBe(customer.name);
  const quote = await make.quote({ customerId: customer.id });
  expect(await aboutOf(quote.id)).toBe(quote.name);
  const changeSeenBy = async (role: string) =>
    (await (await as(role)).read(`/customers/${customer.id}/activities`)).activities.find(
      ({ event }: any) => event === 'Details changed',
    );
  expect(await changeSeenBy('sales')).toMatchObject({ fields: ['industry'] });
  expect(await changeSeenBy('vendor-admin')).toMatchObject({ fields: [], by: '' });
  expect((await admin.read('/industries')).unlisted).toContain(industry);
  expect((await (await as('other-vendor-admin')).read('/industries')).unlisted).not.toContain(industry);
});
