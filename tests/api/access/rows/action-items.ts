import type { TestPortal } from '../../../support/portal';
import { on, row, SIGNED_IN } from '../table';

const anItem =
  (values: object, body?: object) =>
  async ({ as, id }: TestPortal) => {
    const path = `/assessments/${id('alder-web.round4')}/actionitems`;
    const { actionItem } = await (await as('engineer')).must(path, { title: 'Allow our addresses', ...values });
    return { ids: [actionItem.assessmentId, actionItem.id], body };
  };
const aCompletedItem = (values: object) => async (portal: TestPortal) => {
  const { ids } = await anItem(values)(portal);
  await (await portal.as('engineer')).must(`/assessments/${ids[0]}/actionitems/${ids[1]}/complete`);
  return { ids };
};
const ITEM = '/assessments/:id/actionitems/:itemId';
const INSIDERS = '200 200 403 200 403  403 403 200 200  404 404 401';

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('GET /events', SIGNED_IN, () => ({ query: 'seconds=0' })),
  row('GET /actionitems', '200 200 403 200 403  403 403 200 200  403 200 401'),
  row('GET /actionitems/:id', '200 200 404 200 404  404 404 200 200  404 404 401', async (portal) => ({
    ids: (await anItem({})(portal)).ids.slice(1),
  })),
  row('GET /assessments/:id/actionitems', INSIDERS, on('alder-web.round4')),
  row('GET /assessments/:id/participants', INSIDERS, on('alder-web.round4')),
  row('POST /assessments/:id/actionitems', INSIDERS, on('alder-web.round4', { title: 'Send the diagram' })),
  row(`POST ${ITEM}`, '200 200 403 200 403  403 403 403 403  404 404 401', anItem({}, { title: 'New' })),
  row(`POST ${ITEM}/complete`, INSIDERS, anItem({})),
  row(
    `POST ${ITEM}/complete`,
    '200 200 403 200 403  403 403 403 403  404 404 401',
    anItem({ side: 'firm', shared: true }),
  ),
  row(`POST ${ITEM}/complete`, '200 200 403 200 403  403 403 404 404  404 404 401', anItem({ side: 'firm' })),
  row(`POST ${ITEM}/reopen`, INSIDERS, aCompletedItem({})),
  row(
    `POST ${ITEM}/reopen`,
    '200 200 403 200 403  403 403 403 403  404 404 401',
    aCompletedItem({ side: 'firm', shared: true }),
  ),
  row(`DELETE ${ITEM}`, '200 200 403 200 403  403 403 403 403  404 404 401', anItem({})),
];
