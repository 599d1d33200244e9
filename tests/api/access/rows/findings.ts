import type { TestPortal } from '../../../support/portal';
import { on, row, SIGNED_IN } from '../table';

const WORDING = [
  'title',
  'severity',
  'severityReason',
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
  'internalNotes',
];

export const published =
  (body?: object) =>
  ({ id }: TestPortal) => ({ ids: [id(`${id('alder-web.round3')}.storedXss`)], body });
export const unpublished =
  (body?: object) =>
  ({ id }: TestPortal) => ({ ids: [id(`${id('alder-external.round1')}.oldTls`)], body });

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('GET /findings/categories', SIGNED_IN),
  row('GET /findings', '200 200 403 200 200  200 200 200 200  200 200 401'),
  row('GET /findings/:id', '200 200 404 200 200  404 404 200 200  404 404 401', published()),
  row('GET /findings/:id', '200 200 404 200 404  404 404 404 404  404 404 401', unpublished()),
  row('DELETE /findings/:id', '200 200 404 200 404  404 404 404 404  404 404 401', unpublished()),
  row('DELETE /findings/:id', '409 409 404 409 403  404 404 403 403  404 404 401', published()),
  row('POST /findings/:id', '200 200 404 200 403  404 404 403 403  404 404 401', published({ title: 'New' }), {
    admin: WORDING,
    manager: WORDING,
    engineer: WORDING,
  }),
  row(
    'POST /assessments/:id/findings',
    '200 200 403 200 403  403 403 403 404  404 404 401',
    on('alder-external.round1', { title: 'New', severity: 'low' }),
  ),
  row('GET /assessments/:id/checks', '200 200 403 200 403  403 403 403 404  404 404 401', on('alder-external.round1')),
];
