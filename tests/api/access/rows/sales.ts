import type { TestPortal } from '../../../support/portal';
import { on, row, sending, SIGNED_IN } from '../table';

const DETAILS = [
  'name',
  'contactName',
  'contactEmail',
  'contactPhone',
  'address',
  'website',
  'legalName',
  'taxId',
  'billingEmail',
];
const SOLD = [...DETAILS, 'industry', 'language', 'externalReference'];
const TERMS = [...DETAILS, 'defaultMarkup', 'wholesaleDiscount'];
const QUOTED = ['planId', 'currency', 'notes', 'deliverables', 'assumptions', 'schedule', 'legalTermsId', 'taxRate'];

const aService = async ({ make }: TestPortal) => ({ ids: [(await make.quoteBody()).lines[0]!.serviceId] });
const aQuote =
  (status: 'draft' | 'accepted', body?: object) =>
  async ({ make, id }: TestPortal) => ({ ids: [(await make.quote({ customerId: id('alder'), status })).id], body });

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('GET /industries', SIGNED_IN),
  row('GET /vendors', '200 200 200 403 403  200 200 403 403  200 403 401'),
  row('POST /vendors', '200 403 200 403 403  403 403 403 403  403 403 401', sending({ name: 'New' })),
  row('GET /vendors/:id', '200 200 200 404 404  200 200 404 404  404 404 401', on('northgate')),
  row('POST /vendors/:id', '200 403 200 404 404  200 403 404 404  404 404 401', on('northgate', { name: 'New' }), {
    admin: TERMS,
    sales: TERMS,
    'vendor-admin': [...DETAILS, 'defaultMarkup'],
  }),
  row('GET /vendors/:id/customers', '200 200 200 404 404  200 200 404 404  404 404 401', on('northgate')),
  row(
    'POST /vendors/:id/customers',
    '200 403 200 404 404  200 200 404 404  404 404 401',
    on('northgate', { name: 'New' }),
  ),

  row('GET /customers', '200 200 200 200 403  200 200 200 200  200 200 401'),
  row('GET /customers/:id', '200 200 200 200 404  200 200 200 200  404 404 401', on('alder')),
  row('POST /customers/:id', '200 403 200 403 404  200 200 200 403  404 404 401', on('alder', { name: 'New' }), {
    admin: [...SOLD, 'status'],
    sales: [...SOLD, 'status'],
    'vendor-admin': SOLD,
    'vendor-member': SOLD,
    'customer-admin': [...DETAILS, 'industry', 'language', 'shareResults', 'aiAllowed'],
  }),

  row('GET /services', '200 200 200 403 403  200 200 403 403  200 403 401'),
  row('GET /services/categories', '200 200 200 403 403  200 200 403 403  200 403 401'),
  row('GET /services/:id', '200 200 200 404 404  200 200 404 404  200 404 401', aService),
  row('GET /services/:id/questions', '200 200 200 404 404  200 200 404 404  200 404 401', aService),
  row('GET /plans', '200 403 200 403 403  200 200 403 403  200 403 401'),
  row('GET /plans/:id', '200 404 200 404 404  200 200 404 404  200 404 401', async ({ make }) => ({
    ids: [(await make.quoteBody()).planId],
  })),

  row('GET /quotes', '200 200 200 403 403  200 200 200 403  200 200 401'),
  row('GET /quotes/:id', '200 200 200 404 404  200 200 200 404  404 404 401', on('alder-mobile.quote')),
  row('GET /quotes/:id', '200 200 200 404 404  200 200 404 404  404 404 401', aQuote('draft')),
  row('GET /customers/:id/quotes', '200 200 200 403 404  200 200 200 403  404 404 401', on('alder')),
  row('POST /customers/:id/quotes', '200 403 200 403 404  200 200 403 403  404 404 401', async ({ id, make }) => ({
    ids: [id('alder')],
    body: await make.quoteBody(),
  })),
  row('POST /quotes/:id', '200 403 200 404 404  200 200 404 404  404 404 401', aQuote('draft', { notes: 'New' }), {
    admin: [...QUOTED, 'discount'],
    sales: [...QUOTED, 'discount'],
    'vendor-admin': QUOTED,
    'vendor-member': QUOTED,
  }),
  row('POST /quotes/:id/send', '200 403 200 404 404  200 200 404 404  404 404 401', aQuote('draft')),
  row('POST /quotes/:id/accept', '200 403 200 404 404  200 200 200 404  404 404 401', on('alder-mobile.quote')),
  row('POST /quotes/:id/decline', '200 403 200 404 404  200 200 200 404  404 404 401', on('alder-mobile.quote')),
  row('POST /quotes/:id/subscription', '200 403 200 404 404  200 403 403 404  404 404 401', aQuote('accepted')),

  row('GET /subscriptions', '200 200 200 403 403  200 200 200 403  200 200 401'),
  row('GET /subscriptions/:id', '200 200 200 404 404  200 200 200 404  404 404 401', on('alder-web.subscription')),
  row('GET /customers/:id/subscriptions', '200 200 200 403 404  200 200 200 403  404 404 401', on('alder')),
];
