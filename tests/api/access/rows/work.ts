import type { TestPortal } from '../../../support/portal';
import { on, row } from '../table';

const TEXTS = ['executiveSummary', 'scope', 'methodology', 'limitations'];
const TEAM_FIELDS = [...TEXTS, 'name', 'sourceAddresses', 'reportTypeId', 'language'];

/** A new assessment of the demo's bank. The customer's member has not been granted its project. */
export const atStage =
  (stage: string, body?: object) =>
  async ({ make, id }: TestPortal) => ({
    ids: [(await make.assessment({ customerId: id('alder'), stage: stage as never })).id],
    body,
  });

const aSchedule = ({ id, day }: TestPortal) => ({
  ids: [id('alder-web.project')],
  body: { assessmentId: id('alder-web.round4'), startsOn: day(40), endsOn: day(44), engineerIds: [id('engineer')] },
});

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('GET /projects', '200 200 200 200 403  200 200 200 200  200 200 401'),
  row('GET /projects/:id', '200 200 200 200 404  200 200 200 200  404 404 401', on('alder-web.project')),
  row('GET /projects/:id', '200 200 200 404 404  404 404 404 404  200 200 401', on('brightwell-api.project')),
  row('GET /customers/:id/projects', '200 200 200 200 404  200 200 200 200  404 404 401', on('alder')),
  row(
    'POST /projects/:id',
    '200 200 403 403 404  403 403 403 403  404 404 401',
    on('alder-web.project', { name: 'New' }),
    { admin: ['name', 'type'], manager: ['name', 'type'] },
  ),
  row(
    'POST /projects/:id/scope',
    '200 200 403 403 404  403 403 403 403  404 404 401',
    on('alder-web.project', { targets: ['192.0.2.1'] }),
  ),
  row('DELETE /projects/:id/scope/:assetId', '200 200 403 403 404  403 403 403 403  404 404 401', ({ id }) => ({
    ids: [id('alder-web.project'), id(`${id('alder-web.project')}.asset`)],
  })),
  row('POST /projects/:id/schedule', '200 200 403 403 404  403 403 403 403  404 404 401', aSchedule),
  row('POST /projects/:id/schedule/preview', '200 200 403 403 404  403 403 403 403  404 404 401', aSchedule),

  row('GET /assessments', '200 200 200 200 200  200 200 200 200  200 200 401'),
  row('GET /assessments/:id', '200 200 200 200 200  200 200 200 200  404 404 401', on('alder-web.round3')),
  row('GET /customers/:id/assessments', '200 200 200 200 404  200 200 200 200  404 404 401', on('alder')),
  row(
    'POST /assessments/:id',
    '200 200 403 200 200  403 403 403 404  404 404 401',
    atStage('draft', { executiveSummary: 'New' }),
    {
      admin: TEAM_FIELDS,
      manager: TEAM_FIELDS,
      engineer: TEAM_FIELDS,
      proofreader: TEXTS,
    },
  ),
  row(
    'POST /assessments/:id/authorize',
    '403 403 403 403 403  403 403 200 403  404 404 401',
    on('alder-web.round4', { name: 'Signer' }),
  ),
  row('POST /assessments/:id/start', '200 200 403 200 403  403 403 403 404  404 404 401', atStage('authorized')),
  row('POST /assessments/:id/submit', '200 200 403 200 403  403 403 403 404  404 404 401', on('alder-external.round1')),
  row(
    'POST /assessments/:id/review',
    '200 200 403 403 200  403 403 403 404  404 404 401',
    atStage('draft', { approve: true }),
  ),
  row('POST /assessments/:id/close', '200 200 403 403 403  403 403 403 403  404 404 401', on('alder-web.round3')),
];
