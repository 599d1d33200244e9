import { on, row, sending, SIGNED_IN } from '../table';

const invitation = (role: string) => ({ name: 'New', email: 'new@example.com', roles: [role] });
const colleague = (caller: string) =>
  invitation(caller.includes('vendor') ? 'vendor-member' : caller.includes('customer') ? 'customer-member' : 'sales');

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('GET /users', '200 200 200 403 403  200 403 200 403  200 200 401'),
  row('GET /users/:id', '200 200 200 404 404  200 404 200 403  404 404 401', on('customer-member')),
  row('GET /users/roles', SIGNED_IN),
  row('POST /users', '200 403 403 403 403  200 403 200 403  200 200 401', sending(colleague)),
  row('POST /users/:id/confirm', '200 200 403 404 404  403 404 200 403  404 404 401', on('customer-member')),
  row('GET /customers/:id/users', '200 200 200 403 404  200 403 200 403  404 404 401', on('alder')),
  row(
    'POST /customers/:id/users',
    '200 200 403 403 404  200 403 200 403  404 404 401',
    on('alder', invitation('customer-member')),
  ),
  row('GET /vendors/:id/users', '200 200 200 404 404  200 403 404 404  404 404 401', on('northgate')),
  row(
    'POST /vendors/:id/users',
    '200 403 403 404 404  200 403 404 404  404 404 401',
    on('northgate', invitation('vendor-member')),
  ),
];
