import { fileForm } from '../../../support/client';
import type { TestPortal } from '../../../support/portal';
import { on, row, sending, SIGNED_IN } from '../table';
import { published, unpublished } from './findings';

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
const FIXERS = '200 200 404 200 403  404 404 200 200  404 404 401';
const TEAM = '200 200 404 200 403  404 404 403 403  404 404 401';
const PROJECT_RESULTS = '200 200 403 200 404  403 403 200 200  404 404 401';
const BULK = '200 200 403 200 403  403 403 200 200  403 404 401';

const findingId = (portal: TestPortal) => published()(portal).ids[0]!;
const several = (body: object) => (portal: TestPortal) => ({ body: { ...body, ids: [findingId(portal)] } });
const onRetest = (body?: object) => async (portal: TestPortal) => {
  const customer = await portal.as('customer-admin');
  await customer.must(`/findings/${findingId(portal)}/request-retest`, { credentials: 'tester / secret' });
  return { ids: [(await customer.read(`/retests?findingId=${findingId(portal)}`)).retests[0].id], body };
};
const onComment = (who: string, internal: boolean) => async (portal: TestPortal) => {
  const { comment } = await (
    await portal.as(who)
  ).must(`/findings/${findingId(portal)}/comments`, { text: 'Hi', internal });
  return { ids: [comment.id] };
};

export default [
  row('POST /findings/:id/assign', FIXERS, published({ assigneeId: null })),
  row('POST /findings/:id/request-retest', FIXERS, published({})),
  row('POST /findings/:id/request-retest', '409 409 404 409 404  404 404 404 404  404 404 401', unpublished({})),
  row('POST /findings/:id/accept', '403 403 404 403 403  404 404 200 403  404 404 401', published({ reason: 'Known' })),
  row('POST /findings/:id/record-retest', TEAM, published({ result: 'fixed' })),
  row('POST /findings/:id/false-positive', TEAM, published({ reason: 'Our mistake' })),
  row('POST /findings/:id/restore', TEAM.replaceAll('200', '409'), published()),
  row('POST /bulk/findings/assign', BULK, several({ assigneeId: null })),
  row('POST /bulk/findings/request-retest', BULK, several({})),
  row('POST /bulk/findings/accept', '403 403 403 403 403  403 403 200 403  403 404 401', several({ reason: 'Known' })),
  row('GET /findings/:id/history', '200 200 404 200 200  404 404 200 200  404 404 401', published()),
  row('GET /findings/:id/people', FIXERS, published()),
  row('GET /findings/:id/comments', FIXERS, published()),
  row('POST /findings/:id/comments', FIXERS, published({ text: 'Hello' })),
  row('POST /findings/:id/comments', TEAM, published({ text: 'Hello', internal: true })),
  row('DELETE /comments/:id', '403 403 404 403 404  404 404 403 200  404 404 401', onComment('customer-member', false)),
  row('DELETE /comments/:id', '403 403 404 200 404  404 404 404 404  404 404 401', onComment('engineer', true)),
  row('GET /retests', '200 200 403 200 403  403 403 200 200  403 200 401'),
  row('GET /retests/:id/engineers', '200 200 404 200 404  404 404 403 403  404 404 401', onRetest()),
  row('POST /retests/:id/assign', '200 200 404 200 404  404 404 403 403  404 404 401', onRetest({ assigneeId: null })),
  row('POST /retests/:id/reveal', '403 403 404 200 404  404 404 403 403  404 404 401', onRetest()),
  row('GET /insights', '200 200 403 200 403  200 200 200 200  200 200 401'),
  row('GET /projects/:id/insights', PROJECT_RESULTS, on('alder-web.project')),
  row('GET /customers/:id/insights', '200 200 403 200 404  200 200 200 200  404 404 401', on('alder')),
  row('GET /projects/:id/alerts', PROJECT_RESULTS, on('alder-web.project')),
  row('POST /projects/:id/alerts', PROJECT_RESULTS, on('alder-web.project', { delivery: 'inbox' })),
  row('GET /alerts', SIGNED_IN),
  row('POST /alerts/read', SIGNED_IN, sending({})),
  row('GET /app/dashboardv2', SIGNED_IN),
  row(
    'POST /projects/:id/findings/import',
    '200 200 403 403 404  403 403 403 403  404 404 401',
    on('alder-web.project', () => fileForm('past.csv', 'Title,Severity,Date\nOld,Low,2020-01-01')),
  ),
];
