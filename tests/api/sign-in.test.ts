import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@contract/constants';
import { breachCount } from '@server/modules/auth/breaches';
import { people, sessions } from '@server/schema/users';
import type { Client, Reply } from '../support/client';
import { geoIpFile } from '../support/geoip';
import { listen } from '../support/listen';
import { linkIn } from '../support/mail';
import { freshAddress, invite, mailedToken, newPerson, OTHER_PASSWORD, PASSWORD } from '../support/people';
import { openPortal } from '../support/portal';
import { totp } from '../support/totp';

const portal = await openPortal({
  environment: { PUBLIC_URL: 'https://portal.example.com', BREACH_CHECK: 'on', OUTBOUND_ALLOW: '127.0.0.1/32' },
});
const { as, id, clock } = portal;
const visitor = () => portal.visitor(freshAddress());
const statusesOf = async (calls: Promise<Reply>[]) => (await Promise.all(calls)).map(({ status }) => status).sort();
const isSignedIn = async (client: Client) => (await client.get('/app/session')).status === 200;
const guess = (email: string, client = visitor()) =>
  client.post('/auth/login', { email, password: 'not the password' });

async function resetToken(email: string) {
  await visitor().must('/auth/forgot', { email });
  return mailedToken(portal, email, /Reset your password/);
}

describe('signing in', () => {
  test('an address may be typed with capitals and spaces, and a code with a space', async () => {
    const { email, nextCode } = await newPerson(portal);
    const client = visitor();
    await client.must('/auth/login', { email: ` ${email.toUpperCase()} `, password: PASSWORD });
    expect(await isSignedIn(client)).toBe(false);
    await client.must('/auth/verify', { code: nextCode().replace(/^.../, '$& ') });
    expect((await client.read('/app/session')).profile.email).toBe(email);
  });

  test('the cookie is new at each step and locked to the host, and no secret is stored as it is', async () => {
    const person = await newPerson(portal);
    const client = await person.halfway();
    const halfway = client.cookies['__Host-sallyport_session']!;
    const { headers } = await client.post('/auth/verify', { code: person.nextCode() });
    for (const cookie of headers['set-cookie'])
      expect(cookie).toMatch(/^__Host-.*Path=\/; HttpOnly; Secure; SameSite=Lax$/);
    const token = client.cookies['__Host-sallyport_session']!;
    expect(token).not.toBe(halfway);
    const stored = JSON.stringify([
      await portal.database.db.select().from(sessions),
      await portal.database.db.select().from(people),
    ]);
    for (const secret of [token, PASSWORD, person.secret, person.codes[0]!.replaceAll('-', '')])
      expect(stored).not.toContain(secret);
    expect(stored).toContain('$argon2id$v=19$m=19456,t=2');
  });

  test('a code from one step either way is accepted, and an older one is not', async () => {
    const person = await newPerson(portal);
    clock.advance(5 * MINUTE_MS);
    const tryAt = async (offset: number) =>
      (
        await (
          await person.halfway()
        ).post('/auth/verify', { code: totp(person.secret, Date.parse(clock.now()) + offset) })
      ).status;
    expect([await tryAt(-60_000), await tryAt(60_000), await tryAt(-30_000), await tryAt(30_000)]).toEqual([
      401, 401, 200, 200,
    ]);
  });

  test.each(['authenticator', 'recovery'])('each %s code works once, also when requests race', async (kind) => {
    const person = await newPerson(portal);
    const clients = [await person.halfway(), await person.halfway(), await person.halfway()];
    const code = kind === 'recovery' ? person.codes[0] : person.nextCode();
    expect(await statusesOf(clients.map((client) => client.post('/auth/verify', { code })))).toEqual([200, 401, 401]);
    expect((await (await person.halfway()).post('/auth/verify', { code })).status).toBe(401);
  });

  test('an address without an account gets the same replies as one with', async () => {
    const { email } = await newPerson(portal);
    const repliesFor = async (address: string) => {
      const replies = [await visitor().post('/auth/forgot', { email: address })];
      for (let count = 0; count < 11; count += 1) replies.push(await guess(address));
      return replies.map(({ status, body, headers }) => [status, body, headers['retry-after'], headers['set-cookie']]);
    };
    expect(await repliesFor('nobody@example.com')).toEqual(await repliesFor(email));
    expect(await portal.mailsTo('nobody@example.com')).toEqual([]);
  });

  test('a new device is mailed about once, unless that mail is switched off', async () => {
    const person = await newPerson(portal);
    const notices = async () =>
      (await portal.mailsTo(person.email)).filter(({ subject }) => subject?.includes('new device'));
    const laptop = await person.signIn();
    await person.signIn(PASSWORD, laptop);
    expect((await notices()).map(({ text }) => text)).toEqual([expect.stringContaining(`from ${laptop.address}`)]);
    await laptop.must('/users/me', { mutedMail: ['new-device'] });
    await person.signIn();
    expect(await notices()).toHaveLength(1);
  });
});

describe('guessing', () => {
  test('ten failures stop an account for fifteen minutes, however many are sent at once', async () => {
    const { email, signIn } = await newPerson(portal);
    expect(await statusesOf(Array.from({ length: 13 }, () => guess(email)))).toEqual([
      ...Array(10).fill(401),
      429,
      429,
      429,
    ]);
    const refused = await visitor().post('/auth/login', { email, password: PASSWORD });
    expect([refused.status, refused.headers['retry-after']]).toEqual([429, '900']);
    clock.advance(15 * MINUTE_MS);
    expect(await isSignedIn(await signIn())).toBe(true);
  });

  test('wrong codes count too, and the right password does not wipe them', async () => {
    const person = await newPerson(portal);
    for (let count = 0; count < 10; count += 1) await (await person.halfway()).post('/auth/verify', { code: 'wrong' });
    expect((await visitor().post('/auth/login', { email: person.email, password: PASSWORD })).status).toBe(429);
  });

  test('a hundred failures stop a network address', async () => {
    const client = visitor();
    for (let count = 0; count < 100; count += 1)
      await client.must('/auth/forgot', { email: `guess${count}@example.com` });
    expect((await guess('another@example.com', client)).status).toBe(429);
    expect((await guess('another@example.com')).status).toBe(401);
  });

  test('a stranger who keeps failing shuts out neither a known device nor one that resets the password', async () => {
    const person = await newPerson(portal);
    for (let count = 0; count < 10; count += 1) await guess(person.email);
    expect(await isSignedIn(await person.signIn(PASSWORD, person.client))).toBe(true);
    const newLaptop = visitor();
    await newLaptop.must('/auth/reset', { token: await resetToken(person.email), password: OTHER_PASSWORD });
    expect(await isSignedIn(await person.signIn(OTHER_PASSWORD, newLaptop))).toBe(true);
    expect((await guess(person.email)).status).toBe(429);
  });
});

describe('how long a sign-in lasts', () => {
  test('thirty idle minutes end it, and background calls are no activity', async () => {
    const client = await as('sales');
    clock.advance(29 * MINUTE_MS);
    const { body } = await client.call('GET', '/app/session', undefined, { 'x-background': '1' });
    expect(body.timeLeft.idleMs).toBe(MINUTE_MS);
    clock.advance(MINUTE_MS);
    expect((await client.post('/app/session')).status).toBe(401);
  });

  test('renewing keeps it for twelve hours and no longer', async () => {
    const client = await as('sales');
    for (let minutes = 20; minutes < 720; minutes += 20) {
      clock.advance(20 * MINUTE_MS);
      await client.must('/app/session');
    }
    clock.advance(20 * MINUTE_MS);
    expect(await isSignedIn(client)).toBe(false);
  });

  test('signing out ends it on the server', async () => {
    const client = await as('sales');
    const copy = Object.assign(visitor(), { cookies: { ...client.cookies } });
    await client.must('/auth/logout');
    expect(await isSignedIn(copy)).toBe(false);
  });

  test('a person sees their devices and where they are, and ends one', async () => {
    const person = await newPerson(portal);
    const phone = await person.halfway(PASSWORD, portal.visitor('203.0.113.9'));
    const agent = 'Mozilla/5.0 (X11; Linux x86_64; rv:130.0) Gecko/20100101 Firefox/130.0';
    await phone.call('POST', '/auth/verify', { code: person.nextCode() }, { 'user-agent': agent });
    const places = async () =>
      (await person.client.read('/users/me/sessions/locations')).locations.map((each: any) => each.place);
    expect(await places()).toEqual([null, null]);
    portal.runtime.config.geoIpFile = join(portal.dataDir, 'places.mmdb');
    writeFileSync(portal.runtime.config.geoIpFile, geoIpFile('Leeds', 'United Kingdom'));
    expect(await places()).toEqual([null, 'Leeds, United Kingdom']);

    const [other] = (await person.client.read('/users/me/sessions')).sessions;
    expect(other).toMatchObject({ device: 'Firefox on Linux', ip: '203.0.113.9', isCurrent: false });
    await person.client.delete(`/users/me/sessions/${other.id}`);
    expect([await isSignedIn(phone), await isSignedIn(person.client)]).toEqual([false, true]);
  });
});

describe('invitations', () => {
  test('a link works once, also when requests race, and looking at it changes nothing', async () => {
    const { token } = await invite(portal);
    await visitor().must('/auth/activate/start', { token });
    const { secret } = (await visitor().must('/auth/activate/start', { token })).details;
    const body = { token, password: PASSWORD, code: totp(secret, clock.now()) };
    expect(await statusesOf([visitor().post('/auth/activate', body), visitor().post('/auth/activate', body)])).toEqual([
      200, 400,
    ]);
    expect((await visitor().post('/auth/activate/start', { token })).body.code).toBe('link-used');
  });

  test('an expired link says so and has a new one mailed; resending and revoking end the old one', async () => {
    const invited = await invite(portal);
    const look = async (token: string) => (await visitor().post('/auth/activate/start', { token })).body.code;
    clock.advance(7 * DAY_MS);
    expect(await look(invited.token)).toBe('link-expired');
    await visitor().must('/auth/activate/renew', { token: invited.token });
    const second = await mailedToken(portal, invited.email, /invitation/);
    expect(await look(second)).toBeUndefined();
    const admin = await as('customer-admin');
    await admin.must(`/users/${invited.id}/resend`);
    const third = await mailedToken(portal, invited.email, /invitation/);
    expect([await look(second), await look(third)]).toEqual(['link-expired', undefined]);
    await admin.delete(`/users/${invited.id}`);
    expect(await look(third)).toBe('link-withdrawn');
    expect((await visitor().post('/auth/activate/renew', { token: third })).status).toBe(400);
  });

  test('someone invited by a second company keeps one sign-in and switches between the two', async () => {
    const person = await newPerson(portal);
    const second = await invite(portal, { inviter: 'other-customer-admin', email: person.email });
    expect((await visitor().must('/auth/activate/start', second)).details.secret).toBeUndefined();
    expect((await visitor().post('/auth/activate', { ...second, password: OTHER_PASSWORD })).status).toBe(401);
    clock.advance(10 * MINUTE_MS);
    await person.client.must('/auth/activate', second);
    expect((await person.client.read('/app/session')).company.id).toBe(id('brightwell'));
    const back = await person.client.must('/users/me/switch', { userId: person.id });
    expect(back).toMatchObject({
      company: { id: id('alder') },
      timeLeft: { lifetimeMs: 12 * HOUR_MS - 10 * MINUTE_MS },
    });
    expect((await person.client.get(`/customers/${id('brightwell')}`)).status).toBe(404);
    expect((await (await as('customer-admin')).post(`/users/${person.id}/mfa/reset`)).status).toBe(403);
  });

  test('someone who was removed accepts a new invitation with their old password and code', async () => {
    const person = await newPerson(portal);
    await (await as('customer-admin')).delete(`/users/${person.id}`);
    const { token } = await invite(portal, { email: person.email });
    const client = visitor();
    expect((await client.post('/auth/activate', { token, password: PASSWORD, code: '000000' })).status).toBe(401);
    await client.must('/auth/activate', { token, password: PASSWORD, code: person.nextCode() });
    expect(await isSignedIn(client)).toBe(true);
  });

  test('signing up makes a prospect, whose first admin completes its details', async () => {
    await (await as('admin')).must('/settings', { selfSignUp: true });
    await visitor().must('/auth/signup', { name: 'Kim', email: 'kim@example.com', companyName: 'Kim Cycles' });
    const token = await mailedToken(portal, 'kim@example.com', /invitation/);
    const { customer } = await visitor().must('/auth/activate/customer', {
      token,
      taxId: 'T-1',
      status: 'live',
      shareResults: true,
    });
    expect((await (await as('sales')).read(`/customers/${customer.id}`)).customer).toMatchObject({
      name: 'Kim Cycles',
      taxId: 'T-1',
      status: 'prospect',
      shareResults: false,
      vendorId: id('house'),
    });
    const later = await invite(portal, { roles: ['customer-admin'] });
    expect((await visitor().post('/auth/activate/customer', { token: later.token, name: 'Taken' })).status).toBe(403);
  });
});

describe('getting back in', () => {
  test('a reset link works once, also when requests race, ends every sign-in and does not skip the code', async () => {
    const person = await newPerson(portal);
    const [earlier, token] = [await resetToken(person.email), await resetToken(person.email)];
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
    await visitor().call('POST', '/auth/forgot', { email }, { host: 'elsewhere.example' });
    const link = new URL(linkIn((await portal.mailsTo(email)).at(-1)));
    expect(link.origin).toBe('https://portal.example.com');
    clock.advance(HOUR_MS);
    expect((await visitor().post('/auth/reset/start', { token: link.searchParams.get('token') })).body.message).toBe(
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
    const body = {
      password: 'wrong',
      currentPassword: 'wrong',
      newPassword: OTHER_PASSWORD,
      email: 'x@example.com',
      code: '1',
    };
    for (const call of [
      'POST /users/me/password',
      'POST /users/me/email',
      'POST /users/me/mfa',
      'POST /users/me/mfa/codes',
      'DELETE /users/me',
      'DELETE /company',
    ]) {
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
    expect(linkIn((await portal.mailsTo(person.email)).at(-1))).toContain('/auth/lockdown?token=');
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
