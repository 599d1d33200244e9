import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { rowsOf } from '@server/platform/database/sql';
import { unique } from '../support/factories';
import { openPortal } from '../support/portal';

const portal = await openPortal();
const { as, id, make } = portal;
const { db } = portal.database;
const admin = await as('admin');

const merge = (goingId: string, intoId: string, take?: string[]) =>
  admin.post(`/customers/${goingId}/merge`, { intoId, take });
const preview = async (goingId: string, intoId: string) =>
  (await admin.read(`/customers/${goingId}/merge?intoId=${intoId}`)).preview;

async function rowsPointingAt(customerId: string) {
  const keys = await rowsOf<{ table: string; column: string }>(
    db,
    sql`select source.table_name::text as table, source.column_name::text as column
      from information_schema.referential_constraints key
      join information_schema.key_column_usage source using (constraint_schema, constraint_name)
      where key.unique_constraint_name = 'customers_pkey'`,
  );
  const counts: Record<string, number> = {};
  for (const { table, column } of keys) {
    const rows = await rowsOf(
      db,
      sql`select from ${sql.identifier(table)} where ${sql.identifier(column)} = ${customerId}`,
    );
    if (rows.length > 0) counts[table] = rows.length;
  }
  return counts;
}

test('every table that allows one row for each customer is one that the merge deals with', async () => {
  const tables = await rowsOf<{ name: string }>(
    db,
    sql`select distinct tablename::text as name from pg_indexes
      where schemaname = current_schema() and indexdef ~ 'UNIQUE.*\\(.*\\mcustomer_id' order by 1`,
  );
  expect(tables.map(({ name }) => name)).toEqual([
    ...['ai_consents', 'assets', 'deletions', 'directories', 'findings'],
    ...['language_results', 'sso_providers', 'users'],
  ]);
});

test('merging two of the demo’s customers leaves no row behind, and what was signed or billed as it was', async () => {
  const [going, staying] = [id('cartwheel'), id('alder')];
  const lasting = async () => ({
    references: (await admin.read('/findings?limit=1000&sort=id')).findings.map((each: any) => each.reference),
    signed: (await admin.read('/assessments?limit=1000&sort=id')).assessments.map(
      ({ authorization, authorized }: any) => ({ authorization, authorized }),
    ),
    reports: (await admin.read(`/assessments/${id('cartwheel-api.round1')}/reports`)).reports,
    statement: (await admin.read(`/vendors/${id('northgate')}/orders?limit=1000&sort=id`)).orders.map(
      ({ customerId: _, ...order }: any) => order,
    ),
  });
  const before = {
    lasting: await lasting(),
    going: await rowsPointingAt(going),
    staying: await rowsPointingAt(staying),
  };
  expect(Object.keys(before.going).length).toBeGreaterThan(20);
  const { moves, gainAccess } = await preview(going, staying);
  expect(moves).toContainEqual({ label: 'Findings', count: before.going.findings });
  expect(gainAccess.map(({ name }: any) => name)).toEqual(['Ingrid Solberg', 'Camille Okafor']);

  expect((await merge(going, staying, ['website'])).body.customer).toMatchObject({
    id: staying,
    name: 'Alder & Finch Bank',
    website: 'www.cartwheel.example',
  });
  expect(await rowsPointingAt(going)).toEqual({});
  const after = await rowsPointingAt(staying);
  for (const [table, count] of Object.entries(before.going))
    if (table !== 'language_results') expect(after[table], table).toBe(count + (before.staying[table] ?? 0));
  expect(await lasting()).toEqual(before.lasting);

  expect((await (await as('vendor-admin')).read(`/customers/${going}`)).customer.id).toBe(staying);
  expect((await admin.read(`/customers/${going}/projects`)).count).toBe(after.projects);
  expect((await (await as('other-vendor-admin')).get(`/customers/${going}`)).status).toBe(404);
  expect((await admin.post(`/customers/${going}`, { name: 'Renamed' })).status).toBe(404);
  expect((await merge(going, staying)).status).toBe(404);
  expect((await (await as('cartwheel-admin')).read('/app/session')).company.id).toBe(staying);
});

test('a shared address and a shared person become one, and a signed test can still start', async () => {
  const staying = await make.assessment({ findings: [{}] });
  const going = await make.assessment({ stage: 'authorized' });
  const twin = await make.user(`/customers/${staying.customerId}/users`, ['customer-member'], {
    email: going.signer.email,
  });
  await (await as(going.signer.id)).must(`/customers/${going.customerId}`, { shareResults: true });
  expect((await preview(going.customerId, staying.customerId)).notes).toHaveLength(3);

  const { customer } = (await merge(going.customerId, staying.customerId)).body;
  expect(customer).toMatchObject({ shareResults: false, userCount: 2 });
  expect((await admin.read(`/assets?customerId=${customer.id}`)).assets).toMatchObject([{ projects: [{}, {}] }]);
  expect((await admin.read(`/users/${twin.id}`)).user).toMatchObject({ status: 'active', roles: ['customer-admin'] });
  await (await as('engineer')).must(`${going.path}/start`);
  expect((await make.finding(going.id)).reference).toBe('F-002');
});

test('customers of different partners must be moved first, and a link follows two merges', async () => {
  const [first, second, third] = [
    await make.customer({ vendorId: id('bluepine') }),
    await make.customer(),
    await make.customer(),
  ];
  const refused = await merge(first.id, second.id);
  expect([refused.status, refused.body.message]).toEqual([409, (await preview(first.id, second.id)).obstacles[0]]);
  expect((await merge(first.id, first.id)).status).toBe(400);
  await admin.must(`/customers/${first.id}/vendor`, { vendorId: id('northgate') });
  await merge(first.id, second.id);
  await merge(second.id, third.id);
  expect((await admin.read(`/customers/${first.id}`)).customer.id).toBe(third.id);
});

test('two admins who merge a pair in opposite directions leave one customer', async () => {
  const [one, other] = [await make.customer(), await make.customer()];
  const replies = await Promise.all([merge(one.id, other.id), merge(other.id, one.id)]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 404]);
});

test('likely duplicates are suggested, with the one that has work to stay', async () => {
  const name = unique('Quillon');
  const going = await make.customer({ name: `The ${name}, Inc.` });
  const staying = await make.customer({ name: name.toUpperCase() });
  await make.quote({ customerId: staying.id, status: 'converted' });
  expect((await admin.read('/customers/alike')).pairs).toMatchObject([
    { going: { id: going.id }, staying: { id: staying.id }, reason: 'Much the same name' },
  ]);
});
