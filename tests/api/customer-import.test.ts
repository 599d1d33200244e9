import { expect, test } from 'vitest';
import { fileForm } from '../support/client';
import { openPortal } from '../support/portal';

const { as, make } = await openPortal();
const sales = await as('sales');

/** Previews a file and then imports it. The two must agree. */
async function importInto(vendorId: string, content: string | Buffer, client = sales) {
  const send = async (commit: string) =>
    (
      await client.must(
        `/vendors/${vendorId}/customers/import`,
        fileForm('list', content, { existing: 'update', commit }),
      )
    ).import.rows;
  const preview = await send('false');
  expect(await send('true')).toEqual(preview);
  return preview;
}
const outcomes = (rows: any[]) => rows.map(({ outcome }) => outcome);
const customersOf = async (vendorId: string) =>
  (await sales.read(`/vendors/${vendorId}/customers`)).customers.map(({ name, contactPhone }: any) =>
    `${name} ${contactPhone}`.trim(),
  );

test('an export with corrected names corrects exactly its own rows', async () => {
  const [one, two] = [await make.vendor(), await make.vendor()];
  await make.customer({ vendorId: one.id, name: 'Rowan Aa', externalReference: '100' });
  await make.customer({ vendorId: two.id, name: 'Rowan Bb', externalReference: '100' });
  await make.customer({ vendorId: two.id, name: 'Rowan Cc' });
  const exported = (await sales.get('/customers?q=rowan&export=csv')).bytes.toString();
  const rows = await importInto(one.id, exported.replace('Rowan Bb', 'Rowan B').replace('Rowan Cc', 'Rowan C'));
  expect(outcomes(rows)).toEqual(['skipped', 'updated', 'updated']);
  expect([await customersOf(one.id), await customersOf(two.id)]).toEqual([['Rowan Aa'], ['Rowan B', 'Rowan C']]);
});

test('a row reaches only the customers of its own partner', async () => {
  const [one, two] = [await make.vendor(), await make.vendor()];
  await make.customer({ vendorId: two.id, name: 'Same Name' });
  expect(await importInto(one.id, 'Name,Phone\nSame Name,1')).toMatchObject([
    { outcome: 'created', message: expect.stringContaining(two.name) },
  ]);
  const rows = await importInto(one.id, `Name,Partner,Phone\nSame Name,${two.name},2\nLost,Nobody,3`);
  expect(rows).toMatchObject([
    { outcome: 'updated' },
    { outcome: 'failed', message: expect.stringContaining('Nobody') },
  ]);
  expect([await customersOf(one.id), await customersOf(two.id)]).toEqual([['Same Name 1'], ['Same Name 2']]);
});

test('no row acts on what an earlier row of the same file did', async () => {
  const { id } = await make.vendor();
  await make.customer({ vendorId: id, name: 'Old', externalReference: 'R' });
  const rows = await importInto(id, 'Name,Reference,Phone\nTwin,,1\nTwin,T,2\nNew,R,3\nNew,,4\nTwin,U,5');
  expect(outcomes(rows)).toEqual(['created', 'skipped', 'updated', 'skipped', 'skipped']);
  expect(await customersOf(id)).toEqual(['New 3', 'Twin 1']);
});

test('an id moves no customer, and reaches none that the caller cannot see', async () => {
  const [one, two] = [await make.vendor(), await make.vendor()];
  const { id } = await make.customer({ vendorId: one.id, name: 'Stays' });
  const [moved] = await importInto(one.id, `Name,Partner,Portal ID\nStays,${two.name},${id}`);
  expect(moved).toMatchObject({ outcome: 'failed', message: expect.stringContaining('Move to another partner') });
  const partner = await as('vendor-admin');
  const { company } = await partner.read('/app/session');
  expect(outcomes(await importInto(company.id, `Name,Portal ID\nTaken,${id}`, partner))).toEqual(['failed']);
  expect(await customersOf(one.id)).toEqual(['Stays']);
});
