import type { TestPortal } from '../../../support/portal';
import { row, sending } from '../table';

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
const ADMIN = '200 403 403 403 403  403 403 403 403  403 403 401';
const NEW = { key: 'ticket', label: 'Ticket', type: 'text' };
const field =
  (internal: boolean, body?: object) =>
  async ({ as }: TestPortal) => ({
    ids: [(await (await as('admin')).must('/findingfields', { ...NEW, internal })).findingField.id],
    body,
  });

export default [
  row('GET /findingfields', '200 200 403 200 200  200 200 200 200  200 200 401'),
  row('GET /findingfields/:id', '200 200 403 200 200  404 404 404 404  404 404 401', field(true)),
  row('POST /findingfields', ADMIN, sending(NEW)),
  row('POST /findingfields/order', ADMIN, sending({ items: [] })),
  row('POST /findingfields/:id', ADMIN, field(false, { label: 'Case' }), {
    admin: ['label', 'choices', 'help', 'required', 'internal', 'retired'],
  }),
  row('DELETE /findingfields/:id', ADMIN, field(false)),
];
