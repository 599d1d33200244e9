import type { TestPortal } from '../../../support/portal';
import { on, row, sending } from '../table';
import { unpublished } from './findings';

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
const WRITERS = '200 200 403 200 200  403 403 403 403  403 403 401';
const TEAM = '200 200 403 200 403  403 403 403 403  403 403 401';
const OF_LIBRARY = '200 200 404 200 200  404 404 404 404  404 404 401';
const TEAM_OF_LIBRARY = '200 200 404 200 403  404 404 404 404  404 404 401';
const OF_REPORT = '200 200 403 200 403  403 403 403 404  404 404 401';
const OF_DRAFT = '200 200 404 200 404  404 404 404 404  404 404 401';
const REPORT = 'alder-external.round1';
const WORDING = [
  'title',
  'severity',
  'cvssVector',
  'category',
  'cwe',
  'otherCwes',
  'custom',
  'description',
  'impact',
  'evidence',
  'remediation',
  'references',
  'tags',
  'scannerRules',
  'stepCodes',
];
const PIN = { field: 'scope', text: 'Why?', passage: { basis: 'Words', start: 0, end: 5 } };

const templateId = async ({ as }: TestPortal) =>
  (await (await as('engineer')).read('/findingtemplates')).findingTemplates[0].id;
const template = (body?: object) => async (portal: TestPortal) => ({ ids: [await templateId(portal)], body });
const pin =
  (body?: object) =>
  async ({ as, id }: TestPortal) => ({
    ids: [(await (await as('engineer')).must(`/assessments/${id(REPORT)}/pins`, PIN)).pin.id],
    body,
  });

export default [
  row('GET /findingtemplates', WRITERS),
  row('GET /findingtemplates/tags', WRITERS),
  row('GET /findingtemplates/export', WRITERS),
  row('POST /findingtemplates', TEAM, sending({ title: 'New', severity: 'low' })),
  row('POST /findingtemplates/import', TEAM, sending({ templates: [] })),
  row('GET /findingtemplates/:id', OF_LIBRARY, template()),
  row('GET /findingtemplates/:id/flagged', OF_LIBRARY, template()),
  row('POST /findingtemplates/:id', TEAM_OF_LIBRARY, template({ title: 'New' }), {
    admin: WORDING,
    manager: WORDING,
    engineer: WORDING,
  }),
  row('DELETE /findingtemplates/:id', TEAM_OF_LIBRARY, template()),
  row('GET /words', WRITERS),
  row('POST /words', WRITERS, sending({ word: 'sallyport' })),
  row('DELETE /words/:id', OF_LIBRARY, async ({ as }) => ({
    ids: [(await (await as('engineer')).must('/words', { word: 'x' })).word.id],
  })),
  row('GET /findings/:id/template', OF_DRAFT, unpublished()),
  row('GET /findings/:id/revisions', OF_DRAFT, unpublished()),
  row('GET /assessments/:id/suggestededits', OF_REPORT, on(REPORT)),
  row('POST /assessments/:id/suggestededits', OF_REPORT, on(REPORT, { accept: true, ids: ['none'] })),
  row(
    'POST /assessments/:id/fixes',
    '409 409 403 409 403  403 403 403 404  404 404 401',
    on(REPORT, { field: 'scope', quote: 'none' }),
  ),
  row('GET /assessments/:id/outline', OF_REPORT, on(REPORT)),
  row('POST /assessments/:id/outline', OF_REPORT, on(REPORT, {})),
  row('GET /assessments/:id/changes', OF_REPORT, on(REPORT)),
  row('POST /assessments/:id/findings/insert', OF_REPORT, async (portal) => ({
    ids: [portal.id(REPORT)],
    body: { templateId: await templateId(portal) },
  })),
  row('GET /assessments/:id/pins', '200 200 403 200 200  403 403 403 404  404 404 401', on(REPORT)),
  row('POST /assessments/:id/pins', OF_REPORT, on(REPORT, PIN)),
  row('POST /pins/:id/replies', OF_DRAFT, pin({ text: 'Because' })),
  row('POST /pins/:id/resolve', OF_DRAFT, pin()),
  row('POST /pins/:id/reopen', OF_DRAFT, pin()),
  row('DELETE /pins/:id', '403 403 404 200 404  404 404 404 404  404 404 401', pin()),
  // An empty edit, since a real one removes a file, which no rollback brings back.
  row('POST /uploads/:id/edit', '400 400 404 400 404  404 404 404 404  404 404 401', async ({ make, id }) => ({
    ids: [(await make.screenshot(id(REPORT))).id],
    body: {},
  })),
];
