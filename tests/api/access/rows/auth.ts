import { totp } from '../../../support/totp';
import { always, ANYONE, row, sending, SIGNED_IN } from '../table';

export default [
  row('GET /health', ANYONE),
  row('GET /branding', ANYONE),
  row('GET /openapi.json', SIGNED_IN),
  row('GET /app/session', SIGNED_IN),
  row('POST /app/session', SIGNED_IN),
  row('POST /auth/login', ANYONE, ({ account }) => ({
    body: { email: account('sales').email, password: account('sales').password },
  })),
  // A signed-in cookie is no substitute for the password step.
  row('POST /auth/verify', always(401), ({ account, clock }) => ({
    body: { code: totp(account('admin').totpSecret, clock.now()) },
  })),
  row('POST /auth/logout', ANYONE),
  row('POST /auth/activate/start', always(400), sending({ token: 'unknown' })),
  row('POST /auth/link', always(400), sending({ kind: 'lockdown', token: 'unknown' })),
  row('POST /auth/activate', always(400), sending({ token: 'unknown' })),
  row(
    'POST /auth/setup',
    always(400),
    sending({ token: 'unknown', firmName: 'Firm', name: 'Name', email: 'a@example.com' }),
  ),
  row('GET /demo/accounts', ANYONE),
  row('POST /demo/code', ANYONE, ({ account }) => ({ body: { email: account('sales').email } })),
];
