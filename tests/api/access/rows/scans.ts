import { fileForm } from '../../../support/client';
import type { TestPortal } from '../../../support/portal';
import { on, row } from '../table';

const TEAM_ONLY = '200 200 404 200 404  404 404 404 404  404 404 401';
const DETAILS = ['name', 'environment', 'criticality', 'owner', 'tags'];

const aScan =
  (body?: object) =>
  async ({ as, id }: TestPortal) => ({
    ids: [
      (await (await as('engineer')).read(`/scans?projectId=${id('alder-external.project')}&status=done`)).scans[0].id,
    ],
    body,
  });
const importInto =
  (project: string) =>
  ({ id }: TestPortal) => ({ body: () => fileForm('scan.xml', '<nmaprun/>', { projectId: id(project) }) });
const bankingSite = ({ id }: TestPortal) => id(`${id('alder-web.project')}.asset`);
const anAsset = (body?: object) => (portal: TestPortal) => ({ ids: [bankingSite(portal)], body });
const spareAsset = async ({ as, id }: TestPortal) =>
  (await (await as('manager')).must(`/customers/${id('alder')}/assets`, { address: 'spare.example.com' })).asset.id;
const KEEPERS_OF_SPARE = '200 200 404 404 404  404 404 200 404  404 404 401';

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('GET /assets', '200 200 403 200 403  403 403 200 200  403 200 401'),
  row('GET /assets/:id', '200 200 404 200 404  404 404 200 200  404 404 401', anAsset()),
  row('GET /assets/:id/ports', '200 200 404 200 404  404 404 200 200  404 404 401', anAsset()),
  row('POST /assets/:id', '200 200 404 200 404  404 404 200 403  404 404 401', anAsset({ owner: 'New' }), {
    admin: DETAILS,
    manager: DETAILS,
    engineer: DETAILS,
    'customer-admin': DETAILS,
  }),
  row('POST /assets/tags', '200 200 403 200 403  403 403 200 403  403 404 401', (portal) => ({
    body: { ids: [bankingSite(portal)], add: ['new'] },
  })),
  row('POST /assets/:id/merge', '200 200 404 403 404  404 404 403 403  404 404 401', async (portal) => ({
    ids: [bankingSite(portal)],
    body: { assetIds: [await spareAsset(portal)] },
  })),
  row('POST /assets/:id/address', KEEPERS_OF_SPARE, async (portal) => ({
    ids: [await spareAsset(portal)],
    body: { address: 'right.example.com' },
  })),
  row('POST /assets/:id/retire', KEEPERS_OF_SPARE, async (portal) => ({ ids: [await spareAsset(portal)] })),
  row('POST /assets/:id/restore', KEEPERS_OF_SPARE, async (portal) => ({
    ids: [(await (await portal.as('manager')).must(`/assets/${await spareAsset(portal)}/retire`)).asset.id],
  })),
  row('DELETE /assets/:id', '200 200 404 404 404  404 404 403 404  404 404 401', async (portal) => ({
    ids: [await spareAsset(portal)],
  })),
  row(
    'POST /customers/:id/assets',
    '200 200 403 403 404  403 403 200 403  404 404 401',
    on('alder', { address: 'new.example.com' }),
  ),
  row(
    'POST /customers/:id/assets/paste',
    '200 200 403 403 404  403 403 200 403  404 404 401',
    on('alder', { targets: 'new.example.com' }),
  ),
  row(
    'POST /customers/:id/assets/import',
    '200 200 403 403 404  403 403 200 403  404 404 401',
    on('alder', () => fileForm('assets.csv', 'Address,Name\nnew.example.com,New\n')),
  ),
  row('POST /projects/:id/scope/assets', '200 200 403 403 404  403 403 403 403  404 404 401', async (portal) => ({
    ids: [portal.id('alder-web.project')],
    body: { assetIds: [await spareAsset(portal)] },
  })),

  row('GET /scans', '200 200 403 200 403  403 403 403 403  403 403 401'),
  row('POST /scans', '200 200 403 200 403  403 403 403 403  403 403 401', importInto('alder-external.project')),
  row('POST /scans', '200 200 403 404 403  403 403 403 403  403 403 401', importInto('brightwell-api.project')),
  ...['', '/observations', '/gone', '/rules', '/ports'].map((path) => row(`GET /scans/:id${path}`, TEAM_ONLY, aScan())),
  ...['dismiss', 'undo'].map((verdict) =>
    row(`POST /scans/:id/${verdict}`, TEAM_ONLY, aScan({ ruleIds: ['open-port'] })),
  ),
  row('POST /scans/:id/promote', TEAM_ONLY, (portal) =>
    aScan({ assessmentId: portal.id('alder-external.round1'), ruleIds: ['open-port'] })(portal),
  ),
  // The scan is done, so those who may make these moves are told of its state.
  row('POST /scans/:id/cancel', TEAM_ONLY.replaceAll('200', '409'), aScan()),
  row('POST /scans/:id/columns', TEAM_ONLY.replaceAll('200', '409'), aScan({ mapping: { title: 0 } })),
  row('GET /scanner', '200 200 403 200 403  403 403 403 403  403 403 401'),
  // Scanning is switched off in the demo.
  row('POST /projects/:id/scans', '409 403 403 409 404  403 403 403 403  404 404 401', (portal) => ({
    ids: [portal.id('alder-web.project')],
    body: { assetIds: [bankingSite(portal)], profile: 'web' },
  })),
];
