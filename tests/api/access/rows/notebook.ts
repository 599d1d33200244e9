import { fileForm } from '../../../support/client';
import { png } from '../../../support/factories';
import type { TestPortal } from '../../../support/portal';
import { on, row } from '../table';

const RUNNING = 'alder-external.round1';
const TEAM = '200 200 403 200 403  403 403 403 403  403 403 401';
const TEAM_OF_TEST = '200 200 403 200 403  403 403 403 404  404 404 401';
const TEAM_ON_ONE = '200 200 404 200 404  404 404 404 404  404 404 401';
const MANAGERS = '200 200 403 403 403  403 403 403 403  403 403 401';
const forTeam = (fields: string[]) => ({ admin: fields, manager: fields, engineer: fields });

const first =
  (list: string, body?: object) =>
  async ({ as, id }: TestPortal) => {
    const rows = (await (await as('engineer')).read(`/assessments/${id(RUNNING)}/${list.toLowerCase()}`))[list];
    return { ids: [rows[0].id], body };
  };

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('GET /notes', TEAM),
  row('GET /notes/:id', TEAM_ON_ONE, first('notes')),
  row(
    'POST /notes/:id',
    TEAM_ON_ONE,
    first('notes', { title: 'Renamed' }),
    forTeam(['title', 'text', 'parentId', 'assetIds', 'stepIds']),
  ),
  row('DELETE /notes/:id', TEAM_ON_ONE, first('notes')),
  row('GET /assessments/:id/notes', TEAM_OF_TEST, on(RUNNING)),
  row('POST /assessments/:id/notes', TEAM_OF_TEST, on(RUNNING, { title: 'Note' })),
  row('GET /assessments/:id/notebook', TEAM_OF_TEST, on(RUNNING)),
  row('POST /assessments/:id/notebook', TEAM_OF_TEST, on(RUNNING)),
  row('POST /assessments/:id/findings/writeup', TEAM_OF_TEST, on(RUNNING, { title: 'Found', severity: 'low' })),
  row('GET /uploads/:id/file', TEAM_ON_ONE, async ({ as, id }) => {
    const [engineer, path] = [await as('engineer'), `/assessments/${id(RUNNING)}`];
    const { upload } = await engineer.must(`${path}/uploads`, fileForm('shot.png', await png(), { notebook: 'true' }));
    // The proofreader then reads the assessment's other files.
    await engineer.must(`${path}/submit`);
    return { ids: [upload.id] };
  }),
  row('POST /assessments/:id/steps/remove', TEAM_OF_TEST, async (portal) => ({
    ids: [portal.id(RUNNING)],
    body: await first('steps')(portal).then(({ ids }) => ({ ids })),
  })),
  row('GET /logentries', TEAM),
  row('GET /logentries/:id', TEAM_ON_ONE, first('logEntries')),
  row(
    'POST /logentries/:id',
    TEAM_ON_ONE,
    first('logEntries', { isPrinted: false }),
    forTeam(['at', 'source', 'target', 'command', 'summary', 'technique', 'leftBehind', 'isCleanedUp', 'isPrinted']),
  ),
  row('GET /assessments/:id/logentries', TEAM_OF_TEST, on(RUNNING)),
  row('POST /assessments/:id/logentries', TEAM_OF_TEST, on(RUNNING, { summary: 'Looked' })),
  row('GET /assessments/:id/testers', TEAM_OF_TEST, on(RUNNING)),
  row('GET /starters', MANAGERS),
  row('POST /starters', MANAGERS, () => ({ body: { templates: [], checklists: [] } })),
];
