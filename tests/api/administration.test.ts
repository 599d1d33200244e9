import { expect, test } from 'vitest';
import { fileForm } from '../support/client';
import { openPortal } from '../support/portal';

const portal = await openPortal();
const { as, id, make } = portal;
const [sales, partner] = [await as('sales'), await as('vendor-admin')];

test('an order bills the billing contact, and an authorization names the emergency ones', async () => {
  const customer = await make.customer({ vendorId: id('house'), billingEmail: 'old@example.com' });
  const add = (body: object) => sales.must(`/customers/${customer.id}/contacts`, body);
  await add({ name: 'Accounts', email: 'pay@example.com', purposes: ['billing'] });
  await add({ name: 'Night desk', phone: '555 0100', purposes: ['technical', 'emergency'] });
  const { authorization } = await make.assessment({ customerId: customer.id, stage: 'authorized' });
  expect(authorization.emergencyContact).toBe('Night desk, 555 0100');
  expect((await sales.read(`/orders?q=${customer.name}`)).orders).toMatchObject([{ billingEmail: 'pay@example.com' }]);
});

test('a shared view reaches colleagues only, and is not theirs to delete', async () => {
  const view = { list: '/app/customers', query: 'filter={}', columns: ['industry'] };
  await partner.must('/views', { ...view, name: 'Mine' });
  const shared = (await partner.must('/views', { ...view, name: 'Ours', shared: true })).view;
  const seenBy = async (key: string) => (await (await as(key)).read(`/views?list=${view.list}`)).views;
  expect(await seenBy('vendor-member')).toMatchObject([{ name: 'Ours', columns: ['industry'], can: [] }]);
  for (const key of ['other-vendor-admin', 'customer-admin', 'admin']) expect(await seenBy(key)).toEqual([]);
  expect((await (await as('vendor-member')).delete(`/views/${shared.id}`)).status).toBe(403);
});

test('a list offers the columns of the reader’s view, and inputs for those that they may write', async () => {
  const columns = async (key: string, resource: string) =>
    Object.fromEntries(
      (await (await as(key)).read(`/columns?resource=${resource}`)).columns.map((each: any) => [each.name, each.input]),
    );
  expect(await columns('sales', 'customers')).toMatchObject({
    name: 'text',
    status: 'choice',
    projectCount: undefined,
  });
  expect(await columns('sales', 'quotes')).toHaveProperty('margin');
  expect(await columns('manager', 'quotes')).not.toHaveProperty('margin');
  expect((await columns('customer-admin', 'customers')).shareResults).toBeUndefined();
});

test('users are imported as invitations, as previewed, and can be reminded and taken back together', async () => {
  const file = [
    'First name;Last name;E-mail;Role;Company',
    'Ada;Quill;ada@example.com;Admin;alder & finch bank',
    ';;"Bo Reed <BO@example.com>";;',
    'Ada;Quill;ada@example.com;;Alder & Finch Bank',
    `Old;Hand;${portal.account('vendor-member').email};;`,
    'Cy;Moss;cy@example.com;Engineer;',
    'Di;Fern;di@example.com;;Brightwell Health',
  ].join('\r\n');
  const send = (commit: string) => partner.post('/users/import', fileForm('users.csv', file, { commit }));
  const { rows } = (await send('false')).body.import;
  expect(rows.map(({ outcome }: any) => outcome)).toEqual([
    'created',
    'created',
    'skipped',
    'skipped',
    'failed',
    'failed',
  ]);
  expect(await portal.mailsTo('bo@example.com')).toEqual([]);

  const imported = await send('true');
  expect(imported.body.import.rows).toEqual(rows);
  const invited = async () => (await partner.read('/users?status=invited&q=@example.com')).users;
  expect(await invited()).toMatchObject([
    { name: 'Ada Quill', roles: ['customer-admin'], customerId: id('alder'), confirmed: false },
    { name: 'Bo Reed', roles: ['vendor-member'], vendorId: id('northgate') },
  ]);
  expect(await portal.mailsTo('bo@example.com')).toHaveLength(1);
  const ids = [id('vendor-member'), ...(await invited()).map((user: any) => user.id)];
  expect((await partner.must('/users/resend', { ids })).count).toBe(2);
  expect(await portal.mailsTo('bo@example.com')).toHaveLength(2);

  await partner.must(`/batches/${imported.headers['sallyport-batch']}/undo`);
  expect(await invited()).toEqual([]);
});
