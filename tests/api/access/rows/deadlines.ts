import { randomUUID } from 'node:crypto';
import type { TestPortal } from '../../../support/portal';
import { on, row } from '../table';

const SETTERS = '200 200 403 403 404  403 403 200 403  404 404 401';
// The proofreader can read this finding.
const INSIDERS = '200 200 404 200 403  404 404 200 200  404 404 401';

const onOpenFinding =
  (body?: object, ...ids: string[]) =>
  async ({ as, id }: TestPortal) => {
    const { findings } = await (
      await as('customer-member')
    ).read(`/findings?status=open&severity=medium&projectId=${id('alder-web.project')}`);
    return { ids: [findings[0].id, ...ids], body };
  };

export default [
  row('GET /findings/controls', '200 200 403 200 200  200 200 200 200  200 200 401'),
  row('GET /findings/:id/controls', INSIDERS.replace('403', '200'), onOpenFinding()),
  row(
    'POST /findings/:id/controls',
    '200 200 404 200 403  404 404 403 403  404 404 401',
    onOpenFinding({ controls: [] }),
  ),
  row(
    'GET /assessments/:id/evidence',
    '409 409 403 409 403  403 403 409 404  404 404 401',
    on('alder-external.round2'),
  ),
  row('GET /customers/:id/deadlines', SETTERS, on('alder')),
  row('POST /customers/:id/deadlines', SETTERS, on('alder', { critical: 1, high: 2, medium: 3, low: 4 })),
  row('GET /findings/:id/extensions', INSIDERS, onOpenFinding()),
  row('POST /findings/:id/extensions', INSIDERS, onOpenFinding({ dueOn: '2099-01-01', reason: 'A freeze' })),
  row(
    'POST /findings/:id/extensions/:extensionId',
    '403 403 404 403 403  404 404 404 403  404 404 401',
    onOpenFinding({ approve: true }, randomUUID()),
  ),
];
