import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@contract/constants';
import { people, sessions } from '@server/schema/users';
import { geoIpFile } from '../support/geoip';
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
import { totp } from '../support/totp';

const portal = await openPortal({
  environment: { PUBLIC_URL: 'https://portal.example.com' },
});
const { as, id, clock } = portal;
const visitor = () => portal.visitor(freshAddress());
const guess = (email: string, client = visitor()) =>
  client.post('/auth/login', { email, password: 'not the password' });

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
    await newLaptop.must('/auth/reset', { token: await resetToken(portal, person.email), password: OTHER_PASSWORD });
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

  test('the key to a user’s unsent text is theirs alone, and the same at each sign-in', async () => {
    const keyOf = async (who: string) => (await (await as(who)).read('/app/session')).draftKey;
    expect(await keyOf('sales')).toMatch(/^[\da-f]{64}$/);
    expect(new Set([await keyOf('sales'), await keyOf('sales'), await keyOf('admin')]).size).toBe(2);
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

  test('an end date must lie ahead, and an invitation lapses with it', async () => {
    const admin = await as('customer-admin');
    const body = { name: 'Sub', email: 'sub@example.com', roles: ['customer-member'] };
    for (const endsOn of [portal.day(-1), portal.day()])
      expect((await admin.post('/users', { ...body, endsOn })).body.fields).toHaveProperty('endsOn');
    const { user } = await admin.must('/users', { ...body, endsOn: portal.day(2) });
    expect((await admin.post(`/users/${user.id}`, { endsOn: portal.day(-1) })).body.fields).toHaveProperty('endsOn');
    const token = await mailedToken(portal, body.email, /invitation/);
    clock.advance(3 * DAY_MS);
    expect((await visitor().post('/auth/activate/start', { token })).body.code).toBe('link-withdrawn');
  });

  test('someone invited by a second company keeps one sign-in and switches between the two', async () => {
    const person = await newPerson(portal);
    const second = await invite(portal, { inviter: 'other-customer-admin', email: person.email });
    expect((await visitor().must('/auth/activate/start', { token: second.token })).details.secret).toBeUndefined();
    expect((await visitor().post('/auth/activate', { token: second.token, password: OTHER_PASSWORD })).status).toBe(
      401,
    );
    clock.advance(10 * MINUTE_MS);
    await person.client.must('/auth/activate', { token: second.token });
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
    const overreach = await visitor().post('/auth/activate/customer', { token, status: 'live', shareResults: true });
    expect(Object.keys(overreach.body.fields)).toEqual(['status', 'shareResults']);
    const { customer } = await visitor().must('/auth/activate/customer', { token, taxId: 'T-1' });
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
