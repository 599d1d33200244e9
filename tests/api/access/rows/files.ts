import { fileForm } from '../../../support/client';
import type { TestPortal } from '../../../support/portal';
import { on, row } from '../table';

const firstOf =
  (list: string, query = '') =>
  async ({ as, id }: TestPortal) => ({
    ids: [(await (await as('manager')).read(`/assessments/${id('alder-web.round3')}/${list}?${query}`))[list][0].id],
  });

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('GET /assessments/:id/uploads', '200 200 403 200 200  200 200 200 200  404 404 401', on('alder-web.round3')),
  row(
    'POST /assessments/:id/uploads',
    '200 200 403 200 403  403 403 200 200  404 404 401',
    on('alder-web.round4', () => fileForm('notes.txt', 'Notes')),
  ),
  row('GET /uploads/:id/file', '200 200 404 200 200  404 404 200 200  404 404 401', firstOf('uploads', 'q=.png')),
  row('GET /uploads/:id/file', '200 200 404 200 404  404 404 404 404  404 404 401', async ({ make, id }) => ({
    ids: [(await make.screenshot(id('alder-web.round4'))).id],
  })),
  row('GET /assessments/:id/reports', '200 200 403 200 200  200 200 200 200  404 404 401', on('alder-web.round3')),
  row(
    'POST /assessments/:id/reports',
    '200 200 403 200 403  403 403 403 404  404 404 401',
    on('alder-external.round1', { format: 'pdf' }),
  ),
  row('GET /reports/:id/file', '200 200 404 200 200  404 404 200 200  404 404 401', firstOf('reports', 'kind=final')),
  row(
    'GET /reports/:id/file',
    '200 200 404 200 200  404 404 404 404  404 404 401',
    firstOf('reports', 'kind=submitted'),
  ),
];
