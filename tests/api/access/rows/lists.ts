import { row, sending, SIGNED_IN } from '../table';

const aView = { list: '/app/customers', name: 'Live', query: 'filter={}' };

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('GET /search', SIGNED_IN, () => ({ query: 'q=alder' })),
  row('GET /bulk', SIGNED_IN),
  row('POST /bulk', '200 403 200 403 403  200 200 200 403  404 404 401', ({ id }) => ({
    body: { resource: 'customers', ids: [id('alder')], changes: { industry: 'Legal' } },
  })),
  row('GET /views', SIGNED_IN),
  row('POST /views', SIGNED_IN, sending(aView)),
  row('DELETE /views/:id', '404 404 200 404 404  404 404 404 404  404 404 401', async ({ as }) => ({
    ids: [(await (await as('sales')).must('/views', aView)).view.id],
  })),
];
