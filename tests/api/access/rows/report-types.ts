import { fileForm } from '../../../support/client';
import type { TestPortal } from '../../../support/portal';
import { fontFile } from '../../../support/reports';
import { on, row, sending } from '../table';

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
const ADMIN = '200 403 403 403 403  403 403 403 403  403 403 401';
const ADMINS_OWN = '200 404 404 404 404  404 404 404 404  404 404 401';
const WRITERS = '200 200 403 200 200  403 403 403 403  403 403 401';
const OF_WRITERS = '200 200 404 200 200  404 404 404 404  404 404 401';
const TEAM_OF_WRITERS = '200 200 404 200 403  404 404 404 404  404 404 401';
const ADMIN_OF_WRITERS = '200 403 404 403 403  404 404 404 404  404 404 401';
const OF_REPORT = '200 200 403 200 403  403 403 403 404  404 404 401';
const REPORT = 'alder-external.round1';

const made =
  (path: string, key: string, values: () => object, call: object = {}) =>
  async ({ as }: TestPortal) => ({ ids: [(await (await as('admin')).must(path, values()))[key].id], ...call });
const type = (body?: object) => made('/reporttypes', 'reportType', () => ({ name: 'Ours' }), { body });
const design = (call?: object) => made('/reportdesigns', 'reportDesign', () => ({ name: 'Ours' }), call);
const passage = (body?: object) => made('/passages', 'passage', () => ({ title: 'Ours', text: 'Text' }), { body });
const section =
  (body?: object) =>
  async ({ as, id }: TestPortal) => ({
    ids: [
      id(REPORT),
      (await (await as('engineer')).must(`/assessments/${id(REPORT)}/sections`, { title: 'Ours' })).section.id,
    ],
    body,
  });
const PORTABLE = {
  schema: 'sallyport-report-type/1',
  name: 'Theirs',
  look: {},
  design: { name: 'Theirs', look: {} },
  fields: [],
};
const TEXT = ['title', 'text'];

export default [
  row('GET /reporttypes', WRITERS),
  row('GET /reporttypes/:id', OF_WRITERS, type()),
  row('POST /reporttypes', ADMIN, sending({ name: 'New' })),
  row('POST /reporttypes/import', ADMIN, sending(PORTABLE)),
  row('POST /reporttypes/:id', ADMIN_OF_WRITERS, type({ name: 'New' }), { admin: ['name', 'designId', 'look'] }),
  row('POST /reporttypes/:id/duplicate', ADMIN_OF_WRITERS, type({})),
  row('GET /reporttypes/:id/export', ADMIN_OF_WRITERS, type()),
  row('DELETE /reporttypes/:id', ADMIN_OF_WRITERS, type()),

  row('GET /reportdesigns', ADMIN),
  row('GET /reportdesigns/:id', ADMINS_OWN, design()),
  row('POST /reportdesigns', ADMIN, sending({ name: 'New' })),
  row('POST /reportdesigns/:id', ADMINS_OWN, design({ body: { name: 'New' } }), {
    admin: ['name', 'vendorId', 'look'],
  }),
  row('DELETE /reportdesigns/:id', ADMINS_OWN, design()),
  row('GET /reportdesigns/:id/file', ADMINS_OWN.replace('200', '404'), design({ query: 'kind=artwork' })),
  row(
    'POST /reportdesigns/:id/file',
    ADMINS_OWN.replace('200', '400'),
    design({ query: 'kind=artwork', body: () => fileForm('a.png', 'text') }),
  ),
  row('DELETE /reportdesigns/:id/file', ADMINS_OWN, design({ query: 'kind=artwork' })),
  row('GET /reportfonts', ADMIN),
  row('POST /reportfonts', ADMIN, sending(fontFile)),
  row('DELETE /reportfonts/:id', ADMINS_OWN, made('/reportfonts', 'reportFont', fontFile)),

  row('GET /passages', WRITERS),
  row('GET /passages/:id', OF_WRITERS, passage()),
  row('POST /passages', '200 200 403 200 403  403 403 403 403  403 403 401', sending({ title: 'New', text: 'Text' })),
  row('POST /passages/:id', TEAM_OF_WRITERS, passage({ title: 'New' }), { admin: TEXT, manager: TEXT, engineer: TEXT }),
  row('DELETE /passages/:id', TEAM_OF_WRITERS, passage()),

  row('GET /assessments/:id/figures', OF_REPORT, on(REPORT)),
  row('GET /assessments/:id/sections', OF_REPORT, on(REPORT)),
  row('POST /assessments/:id/sections', OF_REPORT, on(REPORT, { title: 'New' })),
  row('POST /assessments/:id/sections/order', OF_REPORT, on(REPORT, { items: [] })),
  row('POST /assessments/:id/sections/:sectionId', OF_REPORT, section({ text: 'New' })),
  row('DELETE /assessments/:id/sections/:sectionId', OF_REPORT, section()),
];
