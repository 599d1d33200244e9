import { randomUUID } from 'node:crypto';
import type { TestPortal } from '../../../support/portal';
import { always, ANYONE, row, sending, SIGNED_IN } from '../table';

const ADMINS = '200 403 403 403 403  200 403 200 403  200 200 401';
const PARTNER_ADMINS = '403 403 403 403 403  200 403 403 403  200 403 401';
const signedIn = (status: number) => SIGNED_IN.replaceAll('200', String(status));
const withPassword =
  (more = {}) =>
  ({ account }: TestPortal) => ({
    body: (caller: string) => ({ ...more, password: account(caller)?.password }),
  });
const UNKNOWN = { passkey: { id: 'unknown' } };

export default [
  row('POST /auth/passkey/start', ANYONE),
  row('POST /auth/passkey', always(400), sending(UNKNOWN)),
  row('POST /auth/passkey/new', SIGNED_IN),
  row('POST /auth/passkey/enrol', always(401), sending(UNKNOWN)),
  row('GET /users/me/factors', SIGNED_IN),
  row('POST /users/me/passkeys', signedIn(400), sending({ ...UNKNOWN, name: 'Key' })),
  row('DELETE /users/me/factors/:id', signedIn(404), () => ({ ids: [randomUUID()] })),
  row('GET /users/me/confirmation', SIGNED_IN),
  row('POST /users/me/confirmation', signedIn(400), sending(UNKNOWN)),
  row('GET /company/signin', ADMINS),
  row('POST /company/signin', ADMINS, withPassword({ requiresPasskey: false })),
  row('GET /company/domain', PARTNER_ADMINS),
  row('POST /company/domain', PARTNER_ADMINS, withPassword({ host: 'portal.partner.example' })),
  row('POST /company/domain/prove', PARTNER_ADMINS.replaceAll('200', '409')),
  row('DELETE /company/domain', PARTNER_ADMINS, withPassword()),
  row('GET /hosts', always(404), () => ({ query: 'domain=unknown.example' })),
  row('GET /company/scim', ADMINS),
  row('POST /company/scim', ADMINS, withPassword()),
  row('DELETE /company/scim', ADMINS, withPassword()),
  row('POST /company/scim/groups/:id', ADMINS.replaceAll('200', '404'), () => ({
    ids: [randomUUID()],
    body: { roles: [], projectIds: [] },
  })),
  row('POST /company/signout', ADMINS, withPassword()),
];
