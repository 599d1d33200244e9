import { keptDocuments } from '@server/schema/deletions';
import { fileForm } from '../../../support/client';
import type { TestPortal } from '../../../support/portal';
import { on, row, sending } from '../table';

const ADMIN_ONLY = '200 403 403 403 403  403 403 403 403  403 403 401';
const ADMIN_IN_CATALOG = '200 403 403 404 404  403 403 404 404  403 404 401';
const SELLERS_OF_ALDER = '200 403 200 404 404  200 200 403 404  404 404 401';
const SELLERS_OF_NORTHGATE = '200 403 200 404 404  200 200 404 404  404 404 401';

async function catalog({ make }: TestPortal) {
  const { planId, lines } = await make.quoteBody();
  return { plan: planId, service: lines[0]!.serviceId, question: Object.keys(lines[0]!.answers)[0]! };
}
type Noun = 'plan' | 'service' | 'question';
const onA = (noun: Noun, body?: object) => async (portal: TestPortal) => ({
  ids: [(await catalog(portal))[noun]],
  body,
});
const ordering = (noun: Noun) => async (portal: TestPortal) => ({ body: { items: [(await catalog(portal))[noun]] } });
const withLines =
  (key: string) =>
  async ({ id, make }: TestPortal) => ({ ids: [id(key)], body: await make.quoteBody() });
const anOrder =
  (body?: object) =>
  async ({ as, id }: TestPortal) => ({
    ids: [(await (await as('sales')).read(`/orders?sellerId=${id('northgate')}`)).orders[0].id],
    body,
  });

const anInstalment =
  (body?: object) =>
  async ({ as, id }: TestPortal) => ({
    ids: [(await (await as('sales')).read(`/instalments?sellerId=${id('northgate')}`)).instalments[0].id],
    body,
  });
const SALES_ON_BOOKS = '200 404 200 404 404  403 403 404 404  404 404 401';
const MARKS = ['invoicedOn', 'invoiceNumber', 'paidOn'];

async function aKeptDocument({ database, runtime, clock }: TestPortal) {
  const [file, now] = [await runtime.files.keepBytes('Signed'), clock.now()];
  const paper = { paperStorageKey: file.storageKey, paper: { ...file, name: 'a.txt', contentType: 'text/plain' } };
  const names = { name: 'Test', customerName: 'Gone', signerName: 'Pat', kind: 'authorization' as const };
  const values = { ...file, ...paper, ...names, createdAt: now, signedAt: now };
  return { ids: (await database.db.insert(keptDocuments).values(values).returning()).map(({ id }) => id) };
}

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('POST /services', ADMIN_ONLY, sending({ name: 'New' })),
  row('POST /services/order', ADMIN_ONLY, ordering('service')),
  row('POST /services/:id', ADMIN_IN_CATALOG, onA('service', { name: 'New' }), {
    admin: ['name', 'category', 'description', 'methodology', 'reportTypeId', 'baseDays', 'dayRates', 'active'],
  }),
  row('POST /services/:id/questions', ADMIN_IN_CATALOG, onA('service', { text: 'Why?', type: 'text' })),
  row('GET /questions', '200 200 200 403 403  200 200 403 403  200 403 401'),
  row('GET /questions/:id', '200 200 200 404 404  200 200 404 404  200 404 401', onA('question')),
  row('POST /questions/order', ADMIN_ONLY, ordering('question')),
  row('POST /questions/:id', ADMIN_IN_CATALOG, onA('question', { text: 'New' }), {
    admin: ['text', 'help', 'type', 'required', 'daysPerUnit', 'choices'],
  }),
  row('DELETE /questions/:id', ADMIN_IN_CATALOG, onA('question')),
  row('POST /plans', ADMIN_ONLY, sending({ name: 'New', termMonths: 6, assessmentsPerTerm: 1 })),
  row('POST /plans/order', ADMIN_ONLY, ordering('plan')),
  row('POST /plans/:id', '200 404 403 404 404  403 403 404 404  403 404 401', onA('plan', { name: 'New' }), {
    admin: ['name', 'termMonths', 'assessmentsPerTerm', 'discount', 'active'],
  }),

  row('GET /quotes/:id/pdf', '200 403 200 404 404  200 200 200 404  404 404 401', on('alder-mobile.quote')),
  row('GET /quotes/:id/services/:serviceId', '200 200 200 404 404  200 200 200 404  404 404 401', async (portal) => ({
    ids: [portal.id('alder-web.quote'), (await catalog(portal)).service],
  })),
  row('POST /quotes/:id/revise', SELLERS_OF_ALDER, on('alder-mobile.quote')),
  row('POST /quotes/:id/duplicate', SELLERS_OF_ALDER, on('alder-mobile.quote')),
  row('POST /quotes/:id/duplicate', '200 403 200 404 404  404 404 403 404  404 404 401', ({ id }) => ({
    ids: [id('alder-mobile.quote')],
    body: { customerId: id('brightwell') },
  })),
  row('DELETE /quotes/:id', SELLERS_OF_NORTHGATE, on('larkspur-web.quote')),

  row('POST /customers/:id/subscriptions', '200 403 200 403 404  200 403 403 403  404 404 401', withLines('alder')),
  row('POST /subscriptions/:id/renew', SELLERS_OF_ALDER, on('alder-web.subscription')),
  row('POST /subscriptions/:id/change', SELLERS_OF_ALDER, async ({ id, make }) => ({
    ids: [id('alder-web.subscription')],
    body: { lines: (await make.quoteBody()).lines },
  })),
  row(
    'POST /subscriptions/:id/cancel',
    '200 403 200 404 404  403 403 403 404  404 404 401',
    on('alder-web.subscription'),
  ),
  row('GET /orders', '200 403 200 403 403  200 200 403 403  200 403 401'),
  row('GET /orders/:id', '200 404 200 404 404  200 200 404 404  404 404 401', anOrder()),
  row('POST /orders/:id', SALES_ON_BOOKS, anOrder({ invoicedOn: null }), { admin: [], sales: [] }),
  row('POST /orders/:id/credit', SALES_ON_BOOKS, anOrder({ amount: 1, reason: 'Late' })),
  row('GET /instalments', '200 403 200 403 403  200 200 403 403  200 403 401'),
  row('GET /instalments/:id', '200 404 200 404 404  200 200 404 404  404 404 401', anInstalment()),
  row('POST /instalments/:id', SALES_ON_BOOKS, anInstalment({ invoiceNumber: 'I-1' }), { admin: MARKS, sales: MARKS }),
  row('POST /quotes/:id/withdraw', SELLERS_OF_ALDER, on('alder-mobile.quote', { reason: 'Lost' })),
  row('POST /assessments/:id/replace', '200 200 403 403 404  403 403 403 403  404 404 401', async ({ as, id }) => {
    const round = id('alder-web.round4');
    await (await as('manager')).must(`/assessments/${round}/cancel`, { forfeit: true });
    return { ids: [round] };
  }),

  row('GET /keptdocuments', ADMIN_ONLY),
  row('GET /keptdocuments/:id/file', '200 404 404 404 404  404 404 404 404  404 404 401', aKeptDocument),
  row('GET /keptdocuments/:id/paper', '200 404 404 404 404  404 404 404 404  404 404 401', aKeptDocument),

  row('GET /vendors/:id/orders', SELLERS_OF_NORTHGATE, on('northgate')),
  row('GET /vendors/:id/statement', SELLERS_OF_NORTHGATE, on('northgate')),
  row('GET /vendors/:id/pipeline', SELLERS_OF_NORTHGATE, on('northgate')),
  row(
    'POST /vendors/:id/customers/import',
    SELLERS_OF_NORTHGATE,
    on('northgate', () => fileForm('new.csv', 'Name\nNew')),
  ),
  row('GET /customers/duplicates', '200 403 200 403 403  200 200 403 403  200 403 401', () => ({
    query: 'name=Alder',
  })),
  // The whole story, so that what two callers see can be compared.
  row('GET /customers/:id/activities', '200 200 200 200 404  200 200 200 200  404 404 401', ({ id }) => ({
    ids: [id('alder')],
    query: 'limit=100',
  })),
  row('POST /customers/:id/vendor', '200 403 200 403 404  403 403 403 403  404 404 401', ({ id }) => ({
    ids: [id('alder')],
    body: { vendorId: id('bluepine') },
  })),
];
