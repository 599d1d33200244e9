import { eq } from 'drizzle-orm';
import { reports } from '@server/schema/files';
import { fileForm } from '../../../support/client';
import type { TestPortal } from '../../../support/portal';
import { splitParagraph, wordTemplate } from '../../../support/word-template';
import { always, on, row, sending } from '../table';

const ADMIN = '200 403 403 403 403  403 403 403 403  403 403 401';
const pdf = () => fileForm('report.pdf', '%PDF-1.4\n%%EOF');
const template = () => fileForm('ours.docx', wordTemplate(splitParagraph('{{report}}')));

const made =
  (variant: string, format: string, changes?: object) =>
  async ({ as, id, runtime, database }: TestPortal) => {
    const { document } = await (
      await as('manager')
    ).must(`/assessments/${id('alder-web.round3')}/documents`, { variant, format });
    const file = await runtime.files.keepBytes('content');
    await database.db
      .update(reports)
      .set({ ...file, status: 'done', ...changes })
      .where(eq(reports.id, document.id));
    return { ids: [document.id] };
  };

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('GET /assessments/:id/documents', '200 200 403 200 403  403 403 200 200  404 404 401', on('alder-web.round3')),
  row(
    'POST /assessments/:id/documents',
    '200 200 403 200 403  403 403 200 200  404 404 401',
    on('alder-web.round3', { variant: 'tracker', format: 'csv' }),
  ),
  row(
    'POST /assessments/:id/documents',
    '200 200 403 403 403  403 403 200 403  404 404 401',
    on('alder-web.round3', { variant: 'attestation', format: 'pdf' }),
  ),
  row('GET /reports/:id/file', '200 200 404 200 404  404 404 200 200  404 404 401', made('tracker', 'csv')),
  row(
    'POST /reports/:id/retry',
    '200 200 404 200 404  404 404 200 200  404 404 401',
    made('tracker', 'csv', { status: 'failed' }),
  ),
  row('DELETE /reports/:id', '409 409 404 409 404  404 404 403 403  404 404 401', made('tracker', 'csv')),
  row('POST /reports/:id/protected', '409 409 404 409 404  404 404 409 409  404 404 401', async (portal) => ({
    ...(await made('tracker', 'csv')(portal)),
    body: { password: 'long enough' },
  })),
  row('POST /documents/:id/revoke', '200 200 404 403 404  404 404 200 403  404 404 401', made('attestation', 'pdf')),
  row('GET /attestation', always(404), () => ({ query: 'token=unknown' })),
  row(
    'POST /assessments/:id/reports/upload',
    '200 200 403 200 403  403 403 403 404  404 404 401',
    on('alder-external.round1', pdf),
  ),
  row(
    'DELETE /assessments/:id/reports/:uploadId',
    '404 404 403 404 403  403 403 403 404  404 404 401',
    async ({ as, id }) => {
      const [elsewhere] = (await (await as('manager')).read(`/assessments/${id('alder-web.round3')}/reports`)).reports;
      return { ids: [id('alder-external.round1'), elsewhere.id] };
    },
  ),
  row('GET /settings/reports', ADMIN),
  row('POST /settings/reports', ADMIN, sending({ paper: 'letter' })),
  row('GET /settings/reports/sample', ADMIN, () => ({ query: 'format=docx' })),
  row('GET /settings/reports/starter', ADMIN),
  row('GET /settings/reports/template', ADMIN.replace('200', '404')),
  row('POST /settings/reports/template', ADMIN, sending(template)),
  row('DELETE /settings/reports/template', ADMIN),
];
