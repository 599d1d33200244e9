import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { HOUR_MS } from '@contract/constants';
import { breachCount } from '@server/modules/auth/breaches';
import { listen } from '../support/listen';
import { linkIn } from '../support/mail';
import {
  freshAddress,
  invite,
  isSignedIn,
  mailedToken,
  newPerson,
  OTHER_PASSWORD,
  PASSWORD,
  resetToken,
  statusesOf,
} from '../support/people';
import { openPortal } from '../support/portal';

const portal = await openPortal({
  environment: { PUBLIC_URL: 'https://portal.example.com', BREACH_CHECK: 'on', OUTBOUND_ALLOW: '127.0.0.1/32' },
});
const { as, clock } = portal;
const visitor = () => portal.visitor(freshAddress());

describe('getting back in', () => {
  test('a reset link works once, also when requests race, ends every sign-in and does not skip the code', async () => {
    const person = await newPerson(portal);
    const [earlier, token] = [await resetToken(portal, person.email), await resetToken(portal, person.email)];
    const client = visitor();
    expect((await client.must('/auth/reset/start', { token })).details).toEqual({ email: person.email });
    const reset = () => client.post('/auth/reset', { token, password: OTHER_PASSWORD });
    expect(await statusesOf([reset(), reset()])).toEqual([200, 400]);
    expect((await client.post('/auth/reset/start', { token: earlier })).status).toBe(400);
    expect([await isSignedIn(client), await isSignedIn(person.client)]).toEqual([false, false]);
    expect((await client.post('/auth/login', { email: person.email, password: PASSWORD })).status).toBe(401);
    expect(await isSignedIn(await person.halfway(OTHER_PASSWORD))).toBe(false);
    expect(await isSignedIn(await person.signIn(OTHER_PASSWORD))).toBe(true);
  });

  test('a reset link ignores the Host header and lasts an hour', async () => {
    const { email } = await newPerson(portal);
    await visitor().call('POST', '/auth/forgot', { email }, { host: '192.0.2.1' });
    const link = new URL(linkIn((await portal.mailsTo(email)).at(-1)));
    expect(link.origin).toBe('https://portal.example.com');
    clock.advance(HOUR_MS);
    expect((await visitor().post('/auth/reset/start', { token: link.hash.slice('#token='.length) })).body.message).toBe(
      'This link has expired.',
    );
  });

  test('lockdown works once, ends every sign-in and holds until the password is reset', async () => {
    const person = await newPerson(portal);
    const [intruder, halfway] = [await person.signIn(), await person.halfway()];
    const token = await mailedToken(portal, person.email, /new device/);
    expect(
      await statusesOf([visitor().post('/auth/lockdown', { token }), visitor().post('/auth/lockdown', { token })]),
    ).toEqual([200, 400]);
    expect([await isSignedIn(intruder), await isSignedIn(person.client)]).toEqual([false, false]);
    expect((await halfway.post('/auth/verify', { code: person.nextCode() })).status).toBe(401);
    expect((await visitor().post('/auth/login', { email: person.email, password: PASSWORD })).body.message).toContain(
      'locked down',
    );
    await visitor().must('/auth/reset', {
      token: await mailedToken(portal, person.email, /locked down/),
      password: OTHER_PASSWORD,
    });
    expect(await isSignedIn(await person.signIn(OTHER_PASSWORD))).toBe(true);
  });

  test('after a lockdown neither a former password nor a recovery code opens the account', async () => {
    const person = await newPerson(portal);
    await person.client.must('/users/me/password', { currentPassword: PASSWORD, newPassword: OTHER_PASSWORD });
    await visitor().must('/auth/lockdown', { token: await mailedToken(portal, person.email, /password was changed/) });
    expect((await (await as('admin')).read(`/users/${person.id}`)).user.isLockedDown).toBe(true);
    const token = await mailedToken(portal, person.email, /locked down/);
    for (const password of [PASSWORD, OTHER_PASSWORD])
      expect((await visitor().post('/auth/reset', { token, password })).body.fields?.password).toMatch(/had before/);
    const password = 'saffron tunnel ostrich eleven';
    expect((await visitor().must('/auth/reset', { token, password })).codes).toEqual([]);
    expect((await (await person.halfway(password)).post('/auth/verify', { code: person.codes[0] })).status).toBe(401);
    expect(await isSignedIn(await person.signIn(password))).toBe(true);
    expect((await (await as('admin')).read(`/users/${person.id}`)).user.isLockedDown).toBe(false);
  });

  test('a reset revokes API tokens and the link to the calendar', async () => {
    const { client, email } = await newPerson(portal, { inviter: 'admin', roles: ['engineer'] });
    const { token } = await client.must('/users/me/tokens', { name: 'A', access: 'read', days: 9, password: PASSWORD });
    const { feed } = await client.must('/calendarfeed', {});
    const statuses = () =>
      statusesOf([
        visitor().call('GET', '/app/session', undefined, { authorization: `Bearer ${token}` }),
        visitor().get(feed.url),
      ]);
    expect(await statuses()).toEqual([200, 200]);
    await visitor().must('/auth/reset', { token: await resetToken(portal, email), password: OTHER_PASSWORD });
    await portal.runJobs();
    expect(await statuses()).toEqual([401, 404]);
  });

  test('someone who was removed is mailed no reset link, until they are invited again', async () => {
    const { id, email } = await newPerson(portal);
    async function linksAfterAsking() {
      await visitor().must('/auth/forgot', { email });
      return (await portal.mailsTo(email)).filter(({ subject }) => subject === 'Reset your password').length;
    }
    await (await as('customer-admin')).delete(`/users/${id}`);
    expect(await linksAfterAsking()).toBe(0);
    await invite(portal, { email });
    expect(await linksAfterAsking()).toBe(1);
  });

  test('a look at a link changes nothing, and tells when it is used', async () => {
    const person = await newPerson(portal);
    await person.signIn();
    const token = await mailedToken(portal, person.email, /new device/);
    const look = () => visitor().post('/auth/link', { kind: 'lockdown', token });
    expect([(await look()).status, await isSignedIn(person.client)]).toEqual([200, true]);
    await visitor().must('/auth/lockdown', { token });
    expect((await look()).body.code).toBe('link-used');
  });

  test('an address changes through a link to the new one, and lockdown from the old one undoes it', async () => {
    const person = await newPerson(portal);
    const email = 'intruder@example.com';
    const address = async () => (await (await as('admin')).read(`/users/${person.id}`)).user.email;
    await person.client.must('/users/me/email', { email, password: PASSWORD });
    expect(await address()).toBe(person.email);
    await visitor().must('/auth/address', { token: await mailedToken(portal, email, /Confirm/) });
    expect(await address()).toBe(email);
    const owners = await mailedToken(portal, person.email, /address was changed/);
    await person.client.must('/users/me/mfa/codes', { password: PASSWORD });
    const intruders = await mailedToken(portal, email, /recovery codes/);
    await visitor().must('/auth/lockdown', { token: owners });
    expect((await visitor().post('/auth/lockdown', { token: intruders })).status).toBe(400);
    expect(await address()).toBe(person.email);
  });

  test("after an admin's reset only a newly enrolled authenticator signs in", async () => {
    const person = await newPerson(portal);
    await (await as('customer-admin')).must(`/users/${person.id}/mfa/reset`);
    expect(await isSignedIn(person.client)).toBe(false);
    expect((await visitor().post('/auth/login', { email: person.email, password: PASSWORD })).status).toBe(401);
    const token = await mailedToken(portal, person.email, /new authenticator/);
    expect((await visitor().post('/auth/reset', { token, password: PASSWORD })).body.fields).toHaveProperty('code');
    person.secret = (await visitor().must('/auth/reset/start', { token })).details.secret;
    expect(
      (await visitor().must('/auth/reset', { token, password: PASSWORD, code: person.nextCode() })).codes,
    ).toHaveLength(10);
    expect((await (await person.halfway()).post('/auth/verify', { code: person.codes[0] })).status).toBe(401);
    expect(await isSignedIn(await person.signIn())).toBe(true);
  });
});

describe('changing credentials', () => {
  test('each sensitive change asks for the password again', async () => {
    const { client } = await newPerson(portal, { roles: ['customer-admin'] });
    const password = 'wrong';
    for (const [call, body] of Object.entries({
      'POST /users/me/password': { currentPassword: password, newPassword: OTHER_PASSWORD },
      'POST /users/me/email': { password, email: 'x@example.com' },
      'POST /users/me/mfa': { password, code: '1' },
      'POST /users/me/mfa/codes': { password },
      'DELETE /users/me': { password },
      'DELETE /company': { password },
    })) {
      const [method, path] = call.split(' ');
      expect((await client.call(method!, path!, body)).body.message, call).toContain(
        'This is not your current password.',
      );
    }
  });

  test('a new password must be long and hard to guess, ends other sign-ins and mails a lockdown link', async () => {
    const person = await newPerson(portal);
    const other = await person.signIn();
    const change = (newPassword: string) =>
      person.client.post('/users/me/password', { currentPassword: PASSWORD, newPassword });
    for (const weak of ['Xk3$9', 'password1234', 'robinexample1', 'x'.repeat(257)])
      expect((await change(weak)).body.fields, weak).toHaveProperty('newPassword');
    expect((await change('Żółw 🐢 zjada  sałatę ')).status).toBe(200);
    expect([await isSignedIn(other), await isSignedIn(person.client)]).toEqual([false, true]);
    expect(linkIn((await portal.mailsTo(person.email)).at(-1))).toContain('/auth/lockdown#token=');
  });

  test('a pending authenticator key replaces the present one only with a code from it', async () => {
    const person = await newPerson(portal);
    const { secret } = await person.client.read('/users/me/mfa');
    expect(secret).not.toBe(person.secret);
    await person.signIn();
    const replace = () => person.client.post('/users/me/mfa', { password: PASSWORD, code: person.nextCode() });
    expect((await replace()).status).toBe(400);
    person.secret = secret;
    expect((await replace()).body.codes).toHaveLength(10);
    expect(await isSignedIn(await person.signIn())).toBe(true);
  });

  test('the breach check sends five characters, refuses a count above 0 and lets a failed lookup pass', async () => {
    const digest = (password: string) => createHash('sha1').update(password).digest('hex').toUpperCase();
    const asked: string[] = [];
    const url = await listen((request, response) => {
      asked.push(request.url!);
      if (!request.url!.startsWith('/range/')) return response.writeHead(503).end();
      return response.end(`${digest(PASSWORD).slice(5)}:0\r\n${digest(OTHER_PASSWORD).slice(5)}:1200`);
    });
    const count = (path: string, password: string) => breachCount(portal.runtime.config, url + path, password);
    expect([
      await count('/range', OTHER_PASSWORD),
      await count('/range', PASSWORD),
      await count('/range', 'unlisted'),
      await count('/down', PASSWORD),
    ]).toEqual([1200, 0, 0, null]);
    expect(asked[0]).toBe(`/range/${digest(OTHER_PASSWORD).slice(0, 5)}`);

    const { client } = await newPerson(portal);
    const admin = await as('admin');
    const change = () => client.post('/users/me/password', { currentPassword: PASSWORD, newPassword: OTHER_PASSWORD });
    await admin.must('/settings', { breachCheck: true, breachRangeUrl: `${url}/range` });
    expect((await change()).body.fields.newPassword).toContain('seen 1,200 times');
    await admin.must('/settings', { breachRangeUrl: `${url}/down` });
    expect((await change()).status).toBe(200);
    await admin.must('/settings', { breachCheck: false });
  });

  test('deleting an account ends it, says so by mail and erases the address', async () => {
    const person = await newPerson(portal);
    expect((await person.client.delete('/users/me', { password: PASSWORD })).status).toBe(200);
    expect(await isSignedIn(person.client)).toBe(false);
    expect((await portal.mailsTo(person.email)).at(-1)?.subject).toBe('Your account was deleted');
    expect((await (await as('admin')).read(`/users/${person.id}`)).user).toMatchObject({
      name: 'Robin Example',
      status: 'removed',
      email: expect.stringMatching(/invalid$/),
    });
  });
});
