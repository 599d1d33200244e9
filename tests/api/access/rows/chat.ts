import { on, row, sending, SIGNED_IN } from '../table';

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('GET /chattoken', SIGNED_IN),
  row('GET /chats', '200 200 200 200 403  200 200 200 200  200 200 401'),
  row('GET /chats/:id', '200 200 404 200 404  404 404 404 200  404 404 401', on('customer-member.chat')),
  row('GET /chats/:id/messages', '200 200 200 404 404  404 404 200 404  404 404 401', on('customer-admin.chat')),
  row(
    'POST /chats/:id/read',
    '200 200 200 404 404  404 404 200 404  404 404 401',
    on('customer-admin.chat', { timestamp: 1 }),
  ),
  row('GET /unreadchats', '200 200 200 200 403  200 200 200 200  200 200 401'),
  row('GET /chatpreferences', '200 200 200 200 403  403 403 403 403  403 403 401'),
  row('POST /chatpreferences', '200 200 200 200 403  403 403 403 403  403 403 401', sending({ away: true })),
  row('GET /vendors/:id/chatrouting', '200 403 200 404 404  200 403 404 404  404 404 401', on('northgate')),
  row(
    'POST /vendors/:id/chatrouting',
    '200 403 200 404 404  200 403 404 404  404 404 401',
    on('northgate', { salesEmail: 'sales@example.com' }),
  ),
];
