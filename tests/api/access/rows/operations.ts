import { randomUUID } from 'node:crypto';
import { on, row } from '../table';

const ADMIN = '200 403 403 403 403  403 403 403 403  403 403 401';

export default [
  row('GET /jobs', ADMIN),
  row('DELETE /jobs/:id', ADMIN.replace('200', '404'), () => ({ ids: [randomUUID()] })),
  row('POST /jobs/retry', ADMIN),
  row('POST /jobs/:id/retry', ADMIN.replace('200', '404'), () => ({ ids: [randomUUID()] })),
  row('GET /customers/:id/export', '200 403 403 403 404  403 403 200 403  404 404 401', on('alder')),
  row(
    'POST /deletions/:id/purge',
    '200 404 404 404 404  404 404 404 404  404 404 401',
    async ({ as, account, make }) => {
      const [admin, body, { id, name }] = [
        await as('admin'),
        { password: account('admin').password },
        await make.customer(),
      ];
      await admin.must('/deletions', { ...body, companyId: id });
      return { ids: [(await admin.read(`/deletions?q=${name}`)).deletions[0].id], body };
    },
  ),
];
