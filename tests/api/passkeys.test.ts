import { expect, test } from 'vitest';
import { DAY_MS, MINUTE_MS } from '@contract/constants';
import type { Client } from '../support/client';
import { softPasskey } from '../support/passkey';
import { freshAddress, invite, isSignedIn, mailedToken, newPerson, OTHER_PASSWORD, PASSWORD } from '../support/people';
import { openPortal } from '../support/portal';
import { totp } from '../support/totp';

const portal = await openPortal();
const { clock } = portal;
const browser = () => portal.visitor(freshAddress());
const TOKEN = { name: 'Script', access: 'read' };

function passkey() {
  const key = softPasskey(portal.runtime.config.publicUrl);
  const self = {
    make: async (client: Client, body = {}) => key.make(await client.must('/auth/passkey/new', body)),
    show: async (client: Client, how?: object) => key.show(await client.must('/auth/passkey/start'), how),
    addTo: async (client: Client) =>
      client
        .must('/users/me/passkeys', { name: 'Key', password: PASSWORD, passkey: await self.make(client) })
        .then(() => self),
    signIn: async (client = browser()) => ({
      client,
      ...(await client.post('/auth/passkey', { passkey: await self.show(client) })),
    }),
  };
  return self;
}

async function company() {
  const { id } = await portal.make.customer();
  return newPerson(portal, { inviter: 'manager', path: `/customers/${id}/users`, roles: ['customer-admin'] });
}

test('an invitee enrols a passkey in place of an app, which then signs in alone', async () => {
  const [{ token }, key, client] = [await invite(portal), passkey(), browser()];
  const made = await key.make(client, { invitation: token });
  expect((await client.post('/auth/activate', { token, password: 'password1234', passkey: made })).status).toBe(400);
  expect((await client.must('/auth/activate', { token, password: PASSWORD, passkey: made })).codes).toHaveLength(10);
  const { factors } = await (await key.signIn()).client.read('/users/me/factors');
  expect(factors).toMatchObject([{ kind: 'passkey', host: '127.0.0.1', usedAt: clock.now() }]);
  expect((await client.delete(`/users/me/factors/${factors[0].id}`)).body.message).toMatch(/only second factor/);
});

test('an answer that is replayed, late, phished, unverified or of a removed passkey opens nothing', async () => {
  const person = await newPerson(portal);
  const key = await passkey().addTo(person.client);
  const statusOf = async (shown: object) => (await browser().post('/auth/passkey', { passkey: shown })).status;
  const [once, late] = [await key.show(browser()), await key.show(browser())];
  expect([await statusOf(once), await statusOf(once)]).toEqual([200, 400]);
  for (const how of [{ origin: 'https://phish.example' }, { isVerified: false }])
    expect(await statusOf(await key.show(browser(), how))).toBe(400);
  clock.advance(6 * MINUTE_MS);
  expect(await statusOf(late)).toBe(400);
  const { id } = (await person.client.read('/users/me/factors')).factors.find(({ kind }: any) => kind === 'passkey');
  expect((await (await portal.as('admin')).delete(`/users/me/factors/${id}`)).status).toBe(404);
  await person.client.delete(`/users/me/factors/${id}`, { password: PASSWORD });
  expect((await key.signIn()).status).toBe(400);
});

test('a sensitive change takes the password and a recent code, or the own passkey', async () => {
  const [person, other] = [await newPerson(portal), await newPerson(portal)];
  const { client } = person;
  const [key, othersKey] = [await passkey().addTo(client), await passkey().addTo(other.client)];
  const change = async (password?: string) => (await client.post('/users/me/tokens', { ...TOKEN, password })).body;
  clock.advance(16 * MINUTE_MS);
  expect([(await change()).code, (await change(PASSWORD)).code]).toEqual(['invalid', 'code-needed']);
  expect((await client.post('/users/me/confirmation', { code: '000000' })).status).toBe(400);
  await client.must('/users/me/confirmation', { code: person.nextCode() });
  expect([(await change()).success, (await change(PASSWORD)).success]).toEqual([false, true]);
  expect((await client.post('/users/me/confirmation', { passkey: await othersKey.show(client) })).status).toBe(403);
  await client.must('/users/me/confirmation', { passkey: await key.show(client) });
  expect((await change()).success).toBe(true);
});

test('a second app works beside the first', async () => {
  const person = await newPerson(portal);
  const { secret } = await person.client.read('/users/me/mfa');
  await person.client.must('/users/me/mfa', { name: 'Spare', password: PASSWORD, code: totp(secret, clock.now()) });
  expect(await isSignedIn(await person.signIn())).toBe(true);
  person.secret = secret;
  expect(await isSignedIn(await person.signIn())).toBe(true);
});

test('a lockdown removes what an intruder added, and brings back what they replaced', async () => {
  const person = await newPerson(portal);
  const own = await passkey().addTo(person.client);
  clock.advance(2 * DAY_MS);
  const intruder = await person.signIn();
  const theirs = await passkey().addTo(intruder);
  const { secret } = await intruder.read('/users/me/mfa');
  await intruder.must('/users/me/mfa', { code: totp(secret, clock.now()) });
  await browser().must('/auth/lockdown', { token: await mailedToken(portal, person.email, /was replaced/) });
  expect((await own.signIn()).body.message).toMatch(/locked down/);
  await browser().must('/auth/reset', {
    token: await mailedToken(portal, person.email, /locked down/),
    password: OTHER_PASSWORD,
  });
  expect([(await theirs.signIn()).status, (await own.signIn()).status]).toEqual([400, 200]);
  expect(await isSignedIn(await person.signIn(OTHER_PASSWORD))).toBe(true);
  expect(
    (await (await person.halfway(OTHER_PASSWORD)).post('/auth/verify', { code: totp(secret, clock.now()) })).status,
  ).toBe(401);
});

test('a company that requires passkeys lets nobody in by code, and has each make one', async () => {
  const admin = await company();
  const member = await newPerson(portal, { inviter: admin.id });
  const rule = { requiresPasskey: true, password: PASSWORD };
  expect((await admin.client.post('/company/signin', rule)).status).toBe(409);
  await passkey().addTo(admin.client);
  expect((await admin.client.must('/company/signin', rule)).withoutPasskey).toHaveLength(1);
  expect([await isSignedIn(admin.client), await isSignedIn(member.client)]).toEqual([true, false]);

  async function enrolAfter(code: string) {
    const client = await member.halfway();
    expect((await client.post('/auth/passkey/new')).status).toBe(401);
    expect([(await client.must('/auth/verify', { code })).needsPasskey, await isSignedIn(client)]).toEqual([
      true,
      false,
    ]);
    await client.must('/auth/passkey/enrol', { passkey: await passkey().make(client) });
    expect(await isSignedIn(client)).toBe(true);
  }
  await enrolAfter(member.nextCode());
  expect((await (await member.halfway()).post('/auth/verify', { code: member.nextCode() })).body.code).toBe(
    'passkey-required',
  );
  await enrolAfter(member.codes[0]!);

  const { token } = await invite(portal, { inviter: admin.id });
  const { secret } = (await browser().must('/auth/activate/start', { token })).details;
  const byApp = await browser().post('/auth/activate', { token, password: PASSWORD, code: totp(secret, clock.now()) });
  expect(byApp.body.code).toBe('passkey-required');

  const consultant = await newPerson(portal);
  const second = await invite(portal, { inviter: admin.id, email: consultant.email });
  await consultant.client.must('/auth/activate', { token: second.token });
  expect((await consultant.client.post('/users/me/switch', { userId: second.id })).body.code).toBe('passkey-required');
  await passkey().addTo(consultant.client);
  await consultant.client.must('/users/me/switch', { userId: second.id });
});

test('an admin ends every sign-in to their company, and the firm’s admin every one of all', async () => {
  const [admin, outsider, firm] = [await company(), await newPerson(portal), await portal.as('admin')];
  const member = await newPerson(portal, { inviter: admin.id });
  const standing = () => Promise.all([admin.client, member.client, outsider.client, firm].map(isSignedIn));
  expect((await admin.client.post('/company/signout', { password: PASSWORD, everyone: true })).status).toBe(403);
  await admin.client.must('/company/signout', { password: PASSWORD });
  expect(await standing()).toEqual([true, false, true, true]);
  await firm.must('/company/signout', { password: portal.account('admin').password, everyone: true });
  expect(await standing()).toEqual([false, false, false, true]);
});
