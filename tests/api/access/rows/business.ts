import type { TestPortal } from '../../../support/portal';
import { on, row, sending } from '../table';

const ADMIN = '200 403 403 403 403  403 403 403 403  403 403 401';
const MANAGERS = '200 200 403 403 403  403 403 403 403  403 403 401';
const TEAM = '200 200 403 200 403  403 403 403 403  403 403 401';
const TEAM_OF_ROUND = '200 200 403 200 403  403 403 403 404  404 404 401';
const ADMINS_RECORD = '200 404 404 404 404  404 404 404 404  404 404 401';
const ROUND = 'alder-external.round1';
const aRate =
  (body?: object) =>
  async ({ as }: TestPortal) => ({ ids: [(await (await as('admin')).read('/costrates')).costRates[0].id], body });

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('GET /capacity', '200 200 200 403 403  403 403 403 403  403 403 401'),
  row('GET /workdays', TEAM, ({ day }) => ({ query: `from=${day()}` })),
  row('GET /holidayregions', MANAGERS),
  row('GET /assessments/:id/suggestions', '200 200 403 403 403  403 403 403 404  404 404 401', on(ROUND)),
  row(
    'POST /users/:id/workpattern',
    '200 200 404 403 404  404 404 404 404  404 404 401',
    on('engineer', { region: 'DE' }),
  ),

  row('GET /assessments/:id/effort', TEAM_OF_ROUND, on(ROUND)),
  row('GET /assessments/:id/effort', '200 200 403 404 403  404 404 404 404  403 403 401', on('brightwell-api.round1')),
  row('POST /assessments/:id/time', TEAM_OF_ROUND, ({ id, day }) => ({
    ids: [id(ROUND)],
    body: { on: day(), hours: 1 },
  })),
  row('GET /timeentries', TEAM),
  row('GET /timesheet', TEAM),
  row('GET /timesheet', '200 200 403 404 403  403 403 403 403  403 403 401', ({ id }) => ({
    query: `userId=${id('second-engineer')}`,
  })),
  row('POST /timesheet', TEAM, ({ day }) => ({ body: { weekOf: day(), rows: [] } })),
  row('GET /timesheets', MANAGERS, ({ day }) => ({ query: `weekOf=${day()}` })),

  row('GET /month', ADMIN),
  row('GET /month/rows', ADMIN, () => ({ query: 'figure=cost' })),
  row('GET /costrates', ADMIN),
  row('POST /costrates', ADMIN, sending({ startsOn: '2001-01-01', currency: 'USD', dayCost: 1 })),
  row('GET /costrates/:id', ADMINS_RECORD, aRate()),
  row('POST /costrates/:id', ADMINS_RECORD, aRate({ dayCost: 2 }), {
    admin: ['userId', 'startsOn', 'currency', 'dayCost'],
  }),
  row('DELETE /costrates/:id', ADMINS_RECORD, aRate()),
];
