import type { Reply } from '../support/client';
import { unique } from '../support/factories';
import { tokenIn } from '../support/mail';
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

/** Calls that succeed only as a step of something longer, so that the access table has no success of theirs to repeat. */
export const JOURNEYS: Record<string, (portal: TestPortal) => Promise<Reply>> = {
  async 'POST /auth/verify'({ visitor, account, clock }) {
    const client = visitor();
    await client.must('/auth/login', account('sales'));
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
