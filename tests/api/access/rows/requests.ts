import type { TestPortal } from '../../../support/portal';
import { always, on, row, sending } from '../table';

const SELLERS_OF_ALDER = '200 403 200 404 404  200 200 403 404  404 404 401';
const SELLERS = '200 403 200 403 403  200 200 403 403  200 403 401';
const asked = async ({ id, make }: TestPortal) => ({
  ids: [id('alder')],
  body: { lines: (await make.quoteBody()).lines },
});
const token = 'unknown';
const termsOf =
  (vendor: string, body?: object) =>
  async ({ as, id }: TestPortal) => ({
    ids: [(await (await as('sales')).read(`/clauses?kind=terms&vendorId=${id(vendor)}`)).clauses[0].id],
    body,
  });
const TEXT = ['name', 'kind', 'text', 'isDefault', 'active'];

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('GET /requests', '200 200 200 403 403  200 200 200 403  200 200 401'),
  row('GET /requests/:id', '200 200 200 404 404  200 200 200 404  404 404 401', on('alder.request')),
  row('GET /requests/services', '403 403 403 403 403  403 403 200 403  403 200 401'),
  row('POST /customers/:id/requests', '403 403 403 403 404  403 403 200 403  404 404 401', asked),
  row(
    'POST /customers/:id/requests/invite',
    '200 403 200 403 404  200 200 403 403  404 404 401',
    on('alder', { email: 'a@example.com' }),
  ),
  row('POST /requests/:id/quote', SELLERS_OF_ALDER, on('alder.request')),
  row('POST /requests/:id/pass', '200 200 403 404 404  404 404 404 404  404 404 401', on('fernhill.request')),
  row(
    'POST /requests/:id/decline',
    '200 200 200 404 404  200 200 403 404  404 404 401',
    on('alder.request', { reason: 'No' }),
  ),
  row('POST /requests/:id/withdraw', '409 403 409 404 404  409 409 200 404  404 404 401', on('alder.request')),
  row('POST /questionnaire/open', always(400), () => ({ body: { token } })),
  row('POST /questionnaire', always(400), async (portal) => ({
    body: { ...(await asked(portal)).body, token, name: 'A' },
  })),

  row(
    'POST /quotes/:id/changerequest',
    '403 403 403 404 404  403 403 200 404  404 404 401',
    on('alder-mobile.quote', { text: 'Less' }),
  ),
  row('POST /quotes/:id/link', SELLERS_OF_ALDER, on('alder-mobile.quote', { email: 'a@example.com' })),
  row('POST /offer/open', always(400), sending({ token })),
  row('POST /offer/pdf', always(400), sending({ token })),
  row('POST /offer/code', always(400), sending({ token })),
  row('POST /offer/accept', always(400), sending({ token, code: '1', name: 'A' })),
  row('POST /offer/changerequest', always(400), sending({ token, text: 'Less' })),

  row('GET /clauses', SELLERS),
  row('GET /vendors/:id/clauses', '200 403 200 404 404  200 200 404 404  404 404 401', on('northgate')),
  row('GET /clauses/:id', '200 404 200 404 404  200 200 404 404  404 404 401', termsOf('northgate')),
  row('GET /clauses/:id', '200 404 200 404 404  404 404 404 404  404 404 401', termsOf('house')),
  row(
    'POST /clauses',
    '200 403 200 403 403  200 403 403 403  200 403 401',
    sending({ name: 'A', kind: 'terms', text: 'B' }),
  ),
  row('POST /clauses/:id', '403 404 403 404 404  200 403 404 404  404 404 401', termsOf('northgate', { text: 'New' }), {
    'vendor-admin': TEXT,
  }),
  row('GET /instalments/accounting', '200 403 200 403 403  403 403 403 403  403 403 401', () => ({
    query: 'program=xero',
  })),
];
