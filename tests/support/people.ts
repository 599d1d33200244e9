import { expect } from 'vitest';
import type { Client, Reply } from './client';
import { unique } from './factories';
import { tokenIn } from './mail';
import type { TestPortal } from './portal';
import { totp } from './totp';

export const PASSWORD = 'quarry velvet anchor nineteen';
export const OTHER_PASSWORD = 'lantern gravel pigeon forty';

let addresses = 0;
/** Keeps one test's failed guesses from counting against another's. */
export const freshAddress = () => `10.9.${++addresses >> 8}.${addresses & 255}`;

/** The token in the newest mail whose subject matches. */
export async function mailedToken(portal: TestPortal, email: string, subject: RegExp) {
  const mail = (await portal.mailsTo(email)).findLast((each) => subject.test(each.subject ?? ''));
  expect(mail, `a mail to ${email} about ${subject}`).toBeDefined();
  return tokenIn(mail);
}

export const statusesOf = async (calls: Promise<Reply>[]) =>
  (await Promise.all(calls)).map(({ status }) => status).sort();
export const isSignedIn = async (client: Client) => (await client.get('/app/session')).status === 200;

export async function resetToken(portal: TestPortal, email: string) {
  await portal.visitor(freshAddress()).must('/auth/forgot', { email });
  return mailedToken(portal, email, /Reset your password/);
}

export async function invite(
  portal: TestPortal,
  {
    inviter = 'customer-admin',
    path = '/users',
    roles = ['customer-member'],
    email = `${unique('person')}@example.com`,
  } = {},
) {
  const { user } = await (await portal.as(inviter)).must(path, { name: 'Robin Example', email, roles });
  return { id: user.id as string, email, token: await mailedToken(portal, email, /invitation/) };
}

/** Someone who has been invited and has activated, with the browser in which they did. */
export async function newPerson(portal: TestPortal, invitation?: Parameters<typeof invite>[1]) {
  const { id, email, token } = await invite(portal, invitation);
  const client = portal.visitor(freshAddress());
  const { secret } = (await client.must('/auth/activate/start', { token })).details;
  const { codes } = await client.must('/auth/activate', {
    token,
    password: PASSWORD,
    code: totp(secret, portal.clock.now()),
  });

  const person = {
    ...{ id, email, client, secret: secret as string, codes: codes as string[] },
    /** A code that has not been used, for which the clock moves on. */
    nextCode() {
      portal.clock.advance(30_000);
      return totp(person.secret, portal.clock.now());
    },
    /** A browser in which the password has been given. */
    async halfway(password = PASSWORD, browser = portal.visitor(freshAddress())) {
      await browser.must('/auth/login', { email: person.email, password });
      return browser;
    },
    async signIn(password = PASSWORD, browser = portal.visitor(freshAddress())) {
      await (await person.halfway(password, browser)).must('/auth/verify', { code: person.nextCode() });
      return browser;
    },
  };
  return person;
}
