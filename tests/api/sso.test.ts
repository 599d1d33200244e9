import { eq } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { ssoIdentities } from '@server/schema/sign-on';
import type { Client } from '../support/client';
import { unique } from '../support/factories';
import { forThisTest, ON_LOOPBACK } from '../support/integrations';
import { freshAddress, invite, mailedToken, newPerson, PASSWORD } from '../support/people';
import { openPortal } from '../support/portal';
import { identityProvider } from '../support/services/identity-provider';
import { totp } from '../support/totp';

const portal = await openPortal(ON_LOOPBACK);
const browser = () => portal.visitor(freshAddress());
const isIn = async (client: Client) => (await client.get('/app/session')).status === 200;

/** A new customer with an admin and a provider of its own. */
async function company(choices = {}, like?: 'google' | 'entra') {
  const idp = await forThisTest(identityProvider(`${portal.runtime.config.publicUrl}/auth/sso`, like));
  const customer = await portal.make.customer();
  const admin = await newPerson(portal, {
    inviter: 'manager',
    path: `/customers/${customer.id}/users`,
    roles: ['customer-admin'],
  });
  const handle = unique('acme');
  const save = (changes = {}) =>
    admin.client.post('/company/sso', { ...idp.settings, handle, password: PASSWORD, ...choices, ...changes });
  expect((await save()).status).toBe(200);
  async function through(
    client: Client,
    account: string | null,
    body: object = { company: handle },
    path = '/auth/sso/start',
  ) {
    const query = await idp.visit((await client.must(path, body)).redirect, account);
    return { client, query, ...(await client.post('/auth/sso/finish', { query })) };
  }
  return {
    ...{ idp, customer, admin, handle, save, through },
    member: () => newPerson(portal, { inviter: admin.id }),
    link: (client: Client, account: string) => through(client, account, { password: PASSWORD }, '/users/me/sso'),
  };
}

test('an invitee joins through the provider, and the portal’s second factor still applies', async () => {
  const { admin, through, customer } = await company();
  const { token } = await invite(portal, { inviter: admin.id });
  const { secret } = (await browser().must('/auth/activate/start', { token })).details;
  expect((await browser().post('/auth/sso/start', { invitation: token })).body.fields).toHaveProperty('code');
  const joined = await through(browser(), 'robin', { invitation: token, code: totp(secret, portal.clock.now()) });
  expect([joined.body.codes.length, await isIn(joined.client)]).toEqual([10, true]);

  const { client, body } = await through(browser(), 'robin');
  expect([body.needsCode, await isIn(client)]).toEqual([true, false]);
  portal.clock.advance(30_000);
  await client.must('/auth/verify', { code: totp(secret, portal.clock.now()) });
  expect((await client.read('/app/session')).company.id).toBe(customer.id);
});

test('a provider that enforces a second factor needs no code, and the mailbox alone then opens nothing', async () => {
  const { admin, through } = await company({ enforcesSecondFactor: true });
  const { token, email, id } = await invite(portal, { inviter: admin.id });
  await through(browser(), 'robin', { invitation: token });
  expect(await isIn((await through(browser(), 'robin')).client)).toBe(true);

  await browser().must('/auth/forgot', { email });
  const reset = await mailedToken(portal, email, /Reset/);
  const { secret } = (await browser().must('/auth/reset/start', { token: reset })).details;
  await browser().must('/auth/reset', { token: reset, password: PASSWORD, code: totp(secret, portal.clock.now()) });
  expect((await browser().post('/auth/login', { email, password: PASSWORD })).body.code).toBe('sso-required');
  await admin.client.must(`/users/${id}/lock`);
  expect((await through(browser(), 'robin')).body.message).toMatch(/no longer has access/);
});

test('a provider signs in only linked users of its own company, and opens that company alone', async () => {
  const [first, second] = [
    await company({ enforcesSecondFactor: true }),
    await company({ enforcesSecondFactor: true }),
  ];
  const consultant = await first.member();
  const other = await invite(portal, { inviter: second.admin.id, email: consultant.email });
  await first.link(consultant.client, 'shared-subject');
  await consultant.client.must('/auth/activate', { token: other.token });
  for (const account of ['shared-subject', consultant.email])
    expect((await second.through(browser(), account)).body.message).toMatch(/not linked/);

  const { client } = await first.through(browser(), 'shared-subject');
  expect((await client.read('/app/session')).memberships).toMatchObject([{ company: { id: first.customer.id } }]);
  expect((await client.post('/users/me/switch', { userId: other.id })).status).toBe(403);
  expect((await client.read('/users/me/sessions')).sessions).toHaveLength(1);
  expect((await first.link(first.admin.client, 'shared-subject')).body.message).toMatch(/linked to another user/);
});

test('compulsory sign-on ends password sign-ins, mails the unlinked, and leaves admins their password', async () => {
  const { admin, member, save, link, through, idp } = await company({ enforcesSecondFactor: true });
  const robin = await member();
  expect((await save({ isRequired: true })).body.fields.isRequired).toMatch(/link your own account/);
  await link(admin.client, 'boss');
  await save({ isRequired: true });
  expect(await isIn(robin.client)).toBe(false);
  expect(await browser().post('/auth/login', { email: robin.email, password: PASSWORD })).toMatchObject({
    status: 401,
    body: { code: 'sso-required' },
  });
  const token = await mailedToken(portal, robin.email, /^Link your account/);
  expect(await isIn((await through(browser(), 'robin', { link: token })).client)).toBe(true);
  expect((await browser().post('/auth/sso/start', { link: token })).status).toBe(400);

  const invitee = await invite(portal, { inviter: admin.id });
  const { secret } = (await browser().must('/auth/activate/start', { token: invitee.token })).details;
  const withPassword = await browser().post('/auth/activate', {
    token: invitee.token,
    password: PASSWORD,
    code: totp(secret, portal.clock.now()),
  });
  expect(withPassword.body.code).toBe('sso-required');

  idp.close();
  expect(await isIn(await admin.signIn())).toBe(true);
  await save({ isRequired: false });
  expect(await isIn(await robin.signIn())).toBe(true);
});

test('an answer works once and in its own browser; a refusal, a wrong secret and a wrong issuer are explained', async () => {
  const { admin, link, through, save, idp, handle } = await company({ enforcesSecondFactor: true });
  await link(admin.client, 'boss');
  const [own, another] = [browser(), browser()];
  const query = await idp.visit(
    (await own.must('/auth/sso/start', { company: handle, next: '//elsewhere.example' })).redirect,
    'boss',
  );
  const copied = { ...own.cookies };
  expect((await another.post('/auth/sso/finish', { query })).body.message).toMatch(/another browser/);
  await another.must('/auth/sso/start', { company: handle });
  expect((await another.post('/auth/sso/finish', { query })).status).toBe(400);
  expect((await own.must('/auth/sso/finish', { query })).next).toBe('/app');
  another.cookies = copied;
  expect((await another.post('/auth/sso/finish', { query })).status).toBe(400);

  expect((await through(browser(), null)).body.message).toMatch(/did not let you in/);
  await save({ clientSecret: 'wrong' });
  expect((await through(browser(), 'boss')).body.message).toMatch(/client ID or secret/);
  for (const path of ['/.well-known/openid-configuration', '/tenant'])
    expect((await save({ issuer: idp.settings.issuer + path })).body.fields).toHaveProperty('issuer');
  expect((await save({ issuer: `${idp.settings.issuer}/typo` })).body.fields.issuer).toContain('/typo/.well-known/');
});

test('a lockdown, and a change of issuer, unlink', async () => {
  const { admin, member, link, through, save } = await company({ enforcesSecondFactor: true });
  const robin = await member();
  await link(robin.client, 'intruder');
  await browser().must('/auth/lockdown', { token: await mailedToken(portal, robin.email, /was linked/) });
  expect((await through(browser(), 'intruder')).body.message).toMatch(/not linked/);

  await link(admin.client, 'boss');
  const { client } = await through(browser(), 'boss');
  const next = await forThisTest(identityProvider('http://127.0.0.1/unused'));
  expect((await save(next.settings)).body.users.filter((user: any) => user.isLinked)).toEqual([]);
  expect(await isIn(client)).toBe(false);
});

test('Google takes the credentials and the scope, and only the Workspace’s accounts are linked', async () => {
  const { admin, link, through, save } = await company(
    { domain: 'acme.example', enforcesSecondFactor: true },
    'google',
  );
  for (const account of ['robin@gmail.com', 'robin@other.example'])
    expect((await link(admin.client, account)).body.message).toMatch(/not one of your company’s Google Workspace/);
  await link(admin.client, 'robin@acme.example');
  expect(await isIn((await through(browser(), 'robin@acme.example')).client)).toBe(true);
  expect((await save({ issuer: 'https://accounts.google.com', domain: '' })).body.fields).toHaveProperty('domain');
});

test('a new client at Entra keeps everyone linked, and whoever it cannot know is mailed a link', async () => {
  const { admin, member, link, through, save } = await company({ enforcesSecondFactor: true }, 'entra');
  const early = await member();
  await link(admin.client, 'robin');
  await link(early.client, 'sam');
  // As an earlier version linked them.
  await portal.database.db.update(ssoIdentities).set({ stableId: null }).where(eq(ssoIdentities.userId, early.id));
  const { users } = (await save({ clientId: 'second' })).body;
  expect(users.filter((user: any) => user.isLinked).map((user: any) => user.id)).toEqual([admin.id]);
  expect(await isIn((await through(browser(), 'robin')).client)).toBe(true);
  const token = await mailedToken(portal, early.email, /Link your account/);
  expect(await isIn((await through(browser(), 'sam', { link: token })).client)).toBe(true);
});

test('a confirmation at Entra asks for a token that outlasts the second factor, and needs its time', async () => {
  const { idp, admin, link } = await company({}, 'entra');
  await link(admin.client, 'ada');
  async function confirm(...leftOut: string[]) {
    const url = new URL((await admin.client.must('/auth/sso/start', { purpose: 'confirm' })).redirect);
    expect(Object.fromEntries(url.searchParams)).toMatchObject({ prompt: 'login', max_age: '600' });
    for (const name of leftOut) url.searchParams.delete(name);
    return (await admin.client.post('/auth/sso/finish', { query: await idp.visit(url.href, 'ada') })).body;
  }
  expect((await confirm('prompt', 'max_age')).message).toMatch(/send the claim auth_time/);
  expect((await confirm()).notice.title).toBe('You are confirmed');
});
