import { fileForm } from '../../../support/client';
import { unique } from '../../../support/factories';
import type { TestPortal } from '../../../support/portal';
import { on, row, SIGNED_IN } from '../table';

const ADMIN_ONLY = '200 403 403 403 403  403 403 403 403  403 403 401';
const ADMIN_ON_ALDER = '200 403 403 403 404  403 403 403 403  404 404 401';
const READERS = '200 200 200 200 403  200 200 200 200  200 200 401';
const READERS_OF_ALDER = '200 200 200 200 404  200 200 200 200  404 404 401';
const KEEPERS_OF_ALDER = '200 200 200 403 404  200 200 200 403  404 404 401';
const OF_NORTHGATE = '200 200 200 404 404  200 200 404 404  404 404 401';
const DETAILS = ['name', 'jobTitle', 'email', 'phone', 'purposes'];

async function aChange({ as, id }: TestPortal) {
  const sales = await as('sales');
  await sales.must(`/customers/${id('alder')}`, { contactPhone: unique('555') });
  return (await sales.read(`/changes?recordId=${id('alder')}`)).changes[0];
}
const aContact =
  (body?: object) =>
  async ({ as, id }: TestPortal) => ({
    ids: [(await (await as('sales')).read(`/customers/${id('alder')}/contacts`)).contacts[0].id],
    body,
  });
const changesOf =
  (key: string) =>
  ({ id }: TestPortal) => ({ query: `recordId=${id(key)}` });

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('GET /changes', '200 403 200 403 404  403 403 403 403  403 403 401', changesOf('alder')),
  row('GET /changes', '200 403 200 404 404  403 403 403 403  403 403 401', changesOf('alder-web.quote')),
  row('GET /changes', '200 200 404 404 404  403 403 403 403  403 403 401', changesOf('manager')),
  row('GET /changes', '200 400 400 400 400  403 403 403 403  403 403 401'),
  row('GET /changes/resources', '200 200 200 200 200  403 403 403 403  403 403 401'),
  row('POST /changes/:id/undo', '200 403 200 403 404  403 403 403 403  403 403 401', async (portal) => ({
    ids: [(await aChange(portal)).id],
  })),
  row('POST /batches/:id/undo', '200 404 200 404 404  404 404 404 404  404 404 401', async (portal) => ({
    ids: [(await aChange(portal)).batchId],
  })),
  row('GET /columns', SIGNED_IN, () => ({ query: 'resource=customers' })),

  row('GET /customers/alike', ADMIN_ONLY),
  row('GET /customers/:id/merge', ADMIN_ON_ALDER, ({ id }) => ({
    ids: [id('alder')],
    query: `intoId=${id('cartwheel')}`,
  })),
  row('POST /customers/:id/merge', ADMIN_ON_ALDER, ({ id }) => ({
    ids: [id('alder')],
    body: { intoId: id('cartwheel') },
  })),

  row('GET /contacts', READERS),
  row('GET /contacts/:id', READERS_OF_ALDER, aContact()),
  row('POST /contacts/:id', KEEPERS_OF_ALDER, aContact({ phone: '555' }), {
    ...{ admin: DETAILS, manager: DETAILS, sales: DETAILS },
    ...{ 'vendor-admin': DETAILS, 'vendor-member': DETAILS, 'customer-admin': DETAILS },
  }),
  row('DELETE /contacts/:id', KEEPERS_OF_ALDER, aContact()),
  row('GET /customers/:id/contacts', READERS_OF_ALDER, on('alder')),
  row('POST /customers/:id/contacts', KEEPERS_OF_ALDER, on('alder', { name: 'Accounts' })),
  row('GET /vendors/:id/contacts', OF_NORTHGATE, on('northgate')),
  row('POST /vendors/:id/contacts', OF_NORTHGATE, on('northgate', { name: 'Accounts' })),

  row('POST /users/import', '200 200 200 403 403  200 403 200 403  404 404 401', ({ id }) => ({
    body: () => fileForm('users.csv', 'Email,Name\nkim@example.com,Kim', { companyId: id('alder') }),
  })),
  row('POST /users/resend', '200 200 403 403 403  403 403 200 403  404 404 401', async ({ as, id }) => {
    const invitation = { name: 'Kim', email: 'kim@example.com', roles: ['customer-member'] };
    const { user } = await (await as('manager')).must(`/customers/${id('alder')}/users`, invitation);
    return { body: { ids: [user.id] } };
  }),
];
