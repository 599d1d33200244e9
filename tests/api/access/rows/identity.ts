import { fileForm } from '../../../support/client';
import { png } from '../../../support/factories';
import type { TestPortal } from '../../../support/portal';
import { always, ANYONE, on, row, sending, SIGNED_IN } from '../table';

const ADMIN = '200 403 403 403 403  403 403 403 403  403 403 401';
const BRANDERS = '200 403 403 403 403  200 403 403 403  200 403 401';
const ITS_ADMINS = '200 403 403 404 404  403 404 200 403  404 404 401';
const signedIn = (status: number) => SIGNED_IN.replaceAll('200', String(status));

const unknownLink = sending({ token: 'unknown', password: 'quarry velvet anchor nineteen' });
const picture = sending(async () => fileForm('picture.png', await png()));
const withPassword =
  (more = {}, field = 'password') =>
  ({ account }: TestPortal) => ({
    body: (caller: string) => ({ ...more, [field]: account(caller)?.password }),
  });

async function memberWithPicture({ as, id }: TestPortal) {
  await (await as('customer-member')).must('/users/me/picture', fileForm('me.png', await png()));
  return { ids: [id('customer-member')] };
}

async function invitedBy(inviter: string, { as, id }: TestPortal) {
  const body = { name: 'New', email: 'new@example.com', roles: ['customer-member'] };
  return { ids: [(await (await as(inviter)).must(`/customers/${id('alder')}/users`, body)).user.id] };
}

const EDITABLE = ['name', 'roles', 'endsOn'];

// Columns: admin manager sales engineer proofreader, vendor-admin vendor-member customer-admin customer-member, other vendor, other customer, signed out
export default [
  row('POST /auth/forgot', ANYONE, sending({ email: 'nobody@example.com' })),
  ...['reset/start', 'reset', 'lockdown', 'address', 'activate/renew', 'activate/customer'].map((path) =>
    row(`POST /auth/${path}`, always(400), unknownLink),
  ),
  row('POST /auth/signup', always(403), sending({ name: 'New', email: 'new@example.com', companyName: 'New' })),
  row('POST /auth/signup', ANYONE, async ({ as }) => {
    await (await as('admin')).must('/settings', { selfSignUp: true });
    return { body: { name: 'New', email: 'new@example.com', companyName: 'New' } };
  }),

  row('POST /users/me', SIGNED_IN, sending({ name: 'Renamed' })),
  // Those who are refused are their company's last admin.
  row('DELETE /users/me', '409 200 200 200 200  409 200 409 200  409 409 401', withPassword()),
  row(
    'POST /users/me/password',
    SIGNED_IN,
    withPassword({ newPassword: 'quarry velvet anchor nineteen' }, 'currentPassword'),
  ),
  row('POST /users/me/email', SIGNED_IN, withPassword({ email: 'new@example.com' })),
  row('GET /users/me/mfa', SIGNED_IN),
  row('POST /users/me/mfa', signedIn(409), withPassword({ code: '000000' })),
  row('POST /users/me/mfa/codes', SIGNED_IN, withPassword()),
  row('GET /users/me/sessions', SIGNED_IN),
  row('GET /users/me/sessions/locations', SIGNED_IN),
  row('DELETE /users/me/sessions/:id', '404 404 200 404 404  404 404 404 404  404 404 401', async ({ as }) => ({
    ids: [(await (await as('sales')).read('/users/me/sessions')).sessions[0].id],
  })),
  row('POST /users/me/switch', '404 404 200 404 404  404 404 404 404  404 404 401', ({ id }) => ({
    body: { userId: id('sales') },
  })),
  row('GET /users/me/picture', '404 404 404 404 404  404 404 404 200  404 404 401', memberWithPicture),
  row('POST /users/me/picture', SIGNED_IN, picture),
  row('DELETE /users/me/picture', SIGNED_IN),

  row(
    'POST /users/:id',
    '200 200 403 404 404  403 404 200 403  404 404 401',
    on('customer-member', { name: 'Renamed' }),
    {
      admin: EDITABLE,
      manager: EDITABLE,
      'customer-admin': EDITABLE,
    },
  ),
  row('DELETE /users/:id', ITS_ADMINS, on('customer-member')),
  row('DELETE /users/:id', '200 403 404 403 404  404 404 404 404  404 404 401', on('engineer')),
  row('DELETE /users/:id', '200 200 403 404 404  200 404 200 404  404 404 401', (portal) =>
    invitedBy('vendor-admin', portal),
  ),
  row('POST /users/:id/resend', '200 200 403 404 404  403 404 200 404  404 404 401', (portal) =>
    invitedBy('customer-admin', portal),
  ),
  row('POST /users/:id/lock', ITS_ADMINS, on('customer-member')),
  row('POST /users/:id/lock', '200 403 403 404 404  200 403 404 404  404 404 401', on('vendor-member')),
  row('POST /users/:id/unlock', '200 403 403 404 404  403 404 200 401  404 404 401', async ({ as, id }) => {
    await (await as('admin')).must(`/users/${id('customer-member')}/lock`);
    return { ids: [id('customer-member')] };
  }),
  row('POST /users/:id/mfa/reset', ITS_ADMINS, on('customer-member')),
  row('GET /users/:id/projectAccess', '200 200 200 404 404  200 404 200 403  404 404 401', on('customer-member')),
  row('GET /users/:id/picture', '200 200 200 404 404  200 404 200 403  404 404 401', memberWithPicture),
  row('GET /users/:id/work', '200 403 404 403 404  404 404 404 404  404 404 401', on('engineer')),

  row('GET /company', SIGNED_IN),
  row('POST /company', '200 403 403 403 403  200 403 200 403  200 200 401', sending({ name: 'Renamed' })),
  row('GET /company/holdings', '200 403 403 403 403  404 403 200 403  404 404 401', ({ id }) => ({
    query: `companyId=${id('alder')}`,
  })),
  row('DELETE /company', '409 403 403 403 403  409 403 200 403  409 200 401', withPassword()),
  row('GET /deletions', ADMIN),
  row('POST /deletions', ADMIN, (portal) => withPassword({ companyId: portal.id('alder') })(portal)),
  row('POST /deletions/:id/undo', '200 404 404 404 404  404 404 404 404  404 404 401', async ({ as }) => ({
    ids: [(await (await as('admin')).read('/deletions')).deletions[0].id],
  })),

  row('POST /branding', BRANDERS, sending({ primaryColor: '#123456' })),
  row('POST /branding/logo', BRANDERS, picture),
  row('DELETE /branding/logo', BRANDERS),
  row('GET /logos/:id', ANYONE, async ({ as }) => {
    const { branding } = await (await as('admin')).must('/branding/logo', fileForm('logo.png', await png()));
    return { ids: [branding.logoUrl.split('/').at(-1)] };
  }),

  row('GET /settings', ADMIN),
  row('POST /settings', ADMIN, sending({ twoPersonRule: false })),
  row('POST /settings/mail/test', ADMIN),
  row('GET /auditentries', ADMIN),
];
