import type { Reply } from '../support/client';
import { unique } from '../support/factories';
import { tokenIn } from '../support/mail';
import { invite, mailedToken, newPerson, PASSWORD } from '../support/people';
import type { TestPortal } from '../support/portal';
import { totp } from '../support/totp';

async function invitationToken({ as, id, mailsTo }: TestPortal) {
  const email = `${unique('invitee')}@example.com`;
  await (
    await as('manager')
  ).must(`/customers/${id('alder')}/users`, {
    name: 'Invitee',
    email,
    roles: ['customer-admin'],
  });
  return tokenIn((await mailsTo(email)).at(-1));
}

async function resetToken(portal: TestPortal) {
  const { email } = await newPerson(portal);
  await portal.visitor().must('/auth/forgot', { email });
  return mailedToken(portal, email, /Reset/);
}

/** Calls that succeed only as a step of something longer, so that the access table has no success of theirs to repeat. */
export const JOURNEYS: Record<string, (portal: TestPortal) => Promise<Reply>> = {
  'POST /auth/reset/start': async (portal) =>
    portal.visitor().post('/auth/reset/start', { token: await resetToken(portal) }),
  'POST /auth/reset': async (portal) =>
    portal.visitor().post('/auth/reset', { token: await resetToken(portal), password: PASSWORD }),
  async 'POST /auth/lockdown'(portal) {
    const { email, signIn } = await newPerson(portal);
    return (await signIn()).post('/auth/lockdown', { token: await mailedToken(portal, email, /new device/) });
  },
  async 'POST /auth/activate/customer'(portal) {
    const path = `/customers/${(await portal.make.customer()).id}/users`;
    const { token } = await invite(portal, { inviter: 'manager', path, roles: ['customer-admin'] });
    return portal.visitor().post('/auth/activate/customer', { token, taxId: 'T-1' });
  },
  async 'POST /users/me/mfa'(portal) {
    const { client } = await newPerson(portal);
    const code = totp((await client.read('/users/me/mfa')).secret, portal.clock.now());
    return client.post('/users/me/mfa', { password: PASSWORD, code });
  },
  async 'POST /auth/verify'({ visitor, account, clock }) {
    const client = visitor();
    const { email, password } = account('sales');
    await client.must('/auth/login', { email, password });
    return client.post('/auth/verify', { code: totp(account('sales').totpSecret, clock.now()) });
  },
  'POST /auth/activate/start': async (portal) =>
    portal.visitor().post('/auth/activate/start', { token: await invitationToken(portal) }),
  async 'POST /auth/activate'(portal) {
    const token = await invitationToken(portal);
    const { details } = await portal.visitor().must('/auth/activate/start', { token });
    return portal.visitor().post('/auth/activate', {
      token,
      password: 'quarry velvet anchor nineteen',
      code: totp(details.secret, portal.clock.now()),
    });
  },
};
