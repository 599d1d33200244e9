import { fileForm } from '../../../support/client';
import type { TestPortal } from '../../../support/portal';
import { row } from '../table';

async function aScan({ as, id }: TestPortal) {
  const { scans } = await (await as('engineer')).read(`/scans?projectId=${id('alder-external.project')}&status=done`);
  return { ids: [scans[0].id] };
}

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('GET /assets', '200 200 403 200 403  403 403 200 200  403 200 401'),
  row('GET /assets/:id', '200 200 404 200 404  404 404 200 200  404 404 401', ({ id }) => ({
    ids: [id(`${id('alder-web.project')}.asset`)],
  })),
  row('GET /scans', '200 200 403 200 403  403 403 403 403  403 403 401'),
  row('POST /scans', '200 200 403 200 403  403 403 403 403  403 403 401', ({ id }) => ({
    body: () => fileForm('scan.xml', '<nmaprun/>', { projectId: id('alder-external.project') }),
  })),
  row('POST /scans', '200 200 403 404 403  403 403 403 403  403 403 401', ({ id }) => ({
    body: () => fileForm('scan.xml', '<nmaprun/>', { projectId: id('brightwell-api.project') }),
  })),
  row('GET /scans/:id', '200 200 404 200 404  404 404 404 404  404 404 401', aScan),
  row('GET /scans/:id/observations', '200 200 404 200 404  404 404 404 404  404 404 401', aScan),
  row('POST /scans/:id/promote', '200 200 404 200 404  404 404 404 404  404 404 401', async (portal) => {
    const { ids } = await aScan(portal);
    const { observations } = await (await portal.as('engineer')).read(`/scans/${ids[0]}/observations`);
    return { ids, body: { assessmentId: portal.id('alder-external.round1'), observationIds: [observations[0].id] } };
  }),
];
