import { fileForm } from '../../../support/client';
import type { TestPortal } from '../../../support/portal';
import { ANYONE, on, row } from '../table';
import { atStage } from './work';

// The member has been granted the project of PLANNED, and not that of RUNNING.
const [PLANNED, RUNNING] = ['alder-web.round4', 'alder-external.round1'];
const MANAGERS = '200 200 403 403 403  403 403 403 403  404 404 401';
const MANAGERS_OF_PROJECT = '200 200 403 403 404  403 403 403 403  404 404 401';
const TEAM = '200 200 403 200 403  403 403 403 403  404 404 401';
const TEAM_ONLY_SEES = '200 200 404 200 404  404 404 404 404  404 404 401';
const TEAM_ROLES = '200 200 403 200 403  403 403 403 403  403 403 401';
const INSIDERS = '200 200 403 200 403  403 403 200 200  404 404 401';
const MANAGERS_BOOKING = '200 200 404 403 404  404 404 404 404  404 404 401';

const first = async ({ as, id }: TestPortal, key: string, list: string, query = '') =>
  (await (await as('engineer')).read(`/assessments/${id(key)}/${list.toLowerCase()}?${query}`))[list][0];

const anUpdate =
  (body?: (findingId: string) => object, withFinding = false) =>
  async (portal: TestPortal) => {
    const { id, findings } = await first(portal, RUNNING, 'statusUpdates', 'status=open');
    await (await portal.as('engineer')).must(`/findings/${findings[0].id}/ready`);
    return { ids: withFinding ? [id, findings[0].id] : [id], body: body?.(findings[0].id) };
  };

const aCredential = async ({ as, id }: TestPortal) => {
  const body = { label: 'Login', secret: 'sample' };
  return {
    ids: [(await (await as('customer-admin')).must(`/assessments/${id(PLANNED)}/credentials`, body)).credential.id],
  };
};

const aBooking = (body?: (portal: TestPortal) => object) => async (portal: TestPortal) => {
  const { as, id, day } = portal;
  const values = {
    kind: 'reporting',
    userId: id('engineer'),
    assessmentId: id(PLANNED),
    startsOn: day(50),
    endsOn: day(52),
  };
  return { ids: [(await (await as('manager')).must('/bookings', values)).booking.id], body: body?.(portal) };
};

const anUpload =
  (body?: object) =>
  async ({ as, id }: TestPortal) => {
    const form = fileForm('notes.txt', 'Notes', { shared: 'true' });
    const { upload } = await (await as('engineer')).must(`/assessments/${id(PLANNED)}/uploads`, form);
    return { ids: [id(PLANNED), upload.id], body };
  };

const TEXT = ['title', 'summary'];

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('GET /workflows/projectmanagement', '200 200 200 403 403  403 403 403 403  403 403 401'),
  row('GET /workflows/solddays', '200 200 200 403 403  403 403 403 403  403 403 401'),
  row('POST /customers/:id/projects', MANAGERS_OF_PROJECT, on('alder', { name: 'Branch Wi-Fi' })),
  row('POST /projects/:id/assessments', MANAGERS_OF_PROJECT, on('alder-web.project')),
  row('POST /projects/:id/team', MANAGERS_OF_PROJECT, ({ id }) => ({
    ids: [id('alder-web.project')],
    body: { userId: id('third-engineer') },
  })),
  row('DELETE /projects/:id/team/:userId', MANAGERS_OF_PROJECT, ({ id }) => ({
    ids: [id('alder-web.project'), id('second-engineer')],
  })),

  row(
    'POST /assessments/:id/hold',
    '200 200 403 403 403  403 403 200 403  404 404 401',
    on(PLANNED, { reason: 'Outage' }),
  ),
  row('POST /assessments/:id/resume', MANAGERS, async ({ as, id }) => {
    await (await as('customer-admin')).must(`/assessments/${id(PLANNED)}/hold`, { reason: 'Outage' });
    return { ids: [id(PLANNED)] };
  }),
  row('POST /assessments/:id/cancel', MANAGERS, on(PLANNED)),
  row('POST /assessments/:id/correct', MANAGERS, on('alder-web.round3')),
  row('POST /assessments/:id/authorize/paper', MANAGERS, async (portal) => {
    const { ids } = await anUpload()(portal);
    return { ids, body: { name: 'Signer', uploadId: ids[1] } };
  }),
  row('GET /authorizations/:id/file', '200 200 404 200 404  404 404 200 200  404 404 401', async ({ as, id }) => ({
    ids: [(await (await as('manager')).read(`/assessments/${id('alder-web.round3')}`)).assessment.authorization.id],
  })),
  row('POST /assessments/:id/uploads/:uploadId', TEAM, anUpload({ shared: false })),
  row('DELETE /assessments/:id/uploads/:uploadId', '200 200 403 200 404  403 403 403 403  404 404 401', anUpload()),
  row(
    'POST /assessments/:id/reports/:uploadId/reject',
    '200 200 403 403 200  403 403 403 404  404 404 401',
    async (portal) => {
      const { ids } = await atStage('draft')(portal);
      const { reports } = await (await portal.as('manager')).read(`/assessments/${ids[0]}/reports`);
      return { ids: [ids[0], reports[0].id], body: { reason: 'Too long' } };
    },
  ),

  row('GET /assessments/:id/steps', INSIDERS, on(PLANNED)),
  row(
    'POST /assessments/:id/steps',
    '200 200 403 200 403  403 403 403 404  404 404 401',
    on(RUNNING, { text: 'More' }),
  ),
  row('POST /steps/:id/tick', '200 200 404 200 404  404 404 403 404  404 404 401', async (portal) => ({
    ids: [(await first(portal, RUNNING, 'steps', 'state=open')).id],
    body: { state: 'done' },
  })),

  row('GET /assessments/:id/credentials', INSIDERS, on(PLANNED)),
  row('POST /assessments/:id/credentials', INSIDERS, on(PLANNED, { label: 'Login', secret: 'sample' })),
  row('POST /credentials/:id/reveal', '404 404 404 200 404  404 404 403 404  404 404 401', aCredential),
  row('DELETE /credentials/:id', '404 404 404 200 404  404 404 200 404  404 404 401', aCredential),

  row('GET /statusupdates', '200 200 403 200 403  200 200 200 200  200 200 401'),
  row('GET /statusupdates/:id', TEAM_ONLY_SEES, anUpdate()),
  row('GET /statusupdates/:id', '200 200 404 200 404  404 404 200 404  404 404 401', async (portal) => ({
    ids: [(await first(portal, RUNNING, 'statusUpdates', 'status=ended')).id],
  })),
  row('GET /assessments/:id/statusupdates', '200 200 403 200 403  200 200 200 200  404 404 401', on(PLANNED)),
  row('POST /assessments/:id/statusupdates', TEAM, on(PLANNED)),
  row(
    'POST /statusupdates/:id',
    TEAM_ONLY_SEES,
    anUpdate(() => ({ title: 'New' })),
    { admin: TEXT, manager: TEXT, engineer: TEXT },
  ),
  row('DELETE /statusupdates/:id', TEAM_ONLY_SEES, anUpdate()),
  row('POST /statusupdates/:id/end', TEAM_ONLY_SEES, anUpdate()),
  row(
    'POST /statusupdates/:id/findings',
    TEAM_ONLY_SEES,
    anUpdate((findingId) => ({ findingId })),
  ),
  row(
    'POST /statusupdates/:id/findings/:findingId',
    TEAM_ONLY_SEES,
    anUpdate(() => ({ details: 'New' }), true),
  ),
  row('DELETE /statusupdates/:id/findings/:findingId', TEAM_ONLY_SEES, anUpdate(undefined, true)),
  row('POST /findings/:id/ready', TEAM_ONLY_SEES, ({ id }) => ({ ids: [id(`${id(RUNNING)}.oldTls`)] })),

  row('GET /availability', TEAM_ROLES, ({ day }) => ({ query: `startsOn=${day()}&endsOn=${day(4)}` })),
  row('GET /bookings', TEAM_ROLES),
  row('GET /bookings/:id', TEAM_ONLY_SEES, aBooking()),
  row('POST /bookings', TEAM_ROLES, ({ id, day }) => ({
    body: { kind: 'leave', userId: id('engineer'), startsOn: day(60), endsOn: day(61) },
  })),
  row('POST /bookings', '200 200 403 404 403  403 403 403 403  403 403 401', ({ id, day }) => ({
    body: { kind: 'leave', userId: id('second-engineer'), startsOn: day(60), endsOn: day(61) },
  })),
  row(
    'POST /bookings/:id',
    MANAGERS_BOOKING,
    aBooking(({ day }) => ({ endsOn: day(53) })),
    {
      admin: ['userId', 'startsOn', 'endsOn', 'isHalfDay'],
      manager: ['userId', 'startsOn', 'endsOn', 'isHalfDay'],
    },
  ),
  row(
    'POST /bookings/:id/split',
    MANAGERS_BOOKING,
    aBooking(({ day }) => ({ on: day(51) })),
  ),
  row('DELETE /bookings/:id', MANAGERS_BOOKING, aBooking()),
  row('GET /calendarfeed', TEAM_ROLES),
  row('POST /calendarfeed', TEAM_ROLES),
  row('DELETE /calendarfeed', TEAM_ROLES),
  row('GET /calendar.ics', ANYONE, async ({ as }) => ({
    query: (await (await as('engineer')).must('/calendarfeed')).feed.url.split('?')[1],
  })),
];
