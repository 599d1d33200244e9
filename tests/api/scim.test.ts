import { expect, test } from 'vitest';
import { chatClient } from '../support/chat';
import { unique } from '../support/factories';
import { invite, isSignedIn, mailedToken, newPerson, PASSWORD } from '../support/people';
import { openPortal } from '../support/portal';

const portal = await openPortal();
const url = await portal.app.listen({ host: '127.0.0.1', port: 0 });
const USER = 'urn:ietf:params:scim:schemas:core:2.0:User';
const patch = (...Operations: object[]) => ({ schemas: ['urn:ietf:params:scim:api:messages:2.0:PatchOp'], Operations });

function directory(token: string) {
  return async (method: string, path: string, body?: object) => {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/scim+json; charset=utf-8' };
    const reply = await fetch(`${url}/scim/v2${path}`, { method, headers, body: JSON.stringify(body) });
    return { http: reply.status, ...(reply.status === 204 ? {} : ((await reply.json()) as any)) };
  };
}

async function company() {
  const assessment = await portal.make.assessment();
  const admin = await newPerson(portal, {
    inviter: 'manager',
    path: `/customers/${assessment.customerId}/users`,
    roles: ['customer-admin'],
  });
  const scim = directory((await admin.client.must('/company/scim', { password: PASSWORD })).token);
  return {
    admin,
    scim,
    projectId: assessment.projectId,
    user: async (id: string) => (await admin.client.read(`/users/${id}`)).user,
  };
}
const [bank, other] = [await company(), await company()];
const { scim, admin } = bank;
const filtered = (path: string, filter: string) => scim('GET', `${path}?filter=${encodeURIComponent(filter)}`);

test('Entra ID tests the connection, then makes, finds, changes, disables and deletes a user', async () => {
  expect(await filtered('/Users', `userName eq "${crypto.randomUUID()}"`)).toMatchObject({
    http: 200,
    totalResults: 0,
    Resources: [],
  });
  const body = {
    schemas: [USER, 'urn:ietf:params:scim:schemas:extension:enterprise:2.0:User'],
    ...{
      externalId: '0a21',
      userName: 'Ada@bank.onmicrosoft.example',
      active: true,
      meta: { resourceType: 'User' },
      roles: [],
    },
    emails: [{ Primary: true, type: 'work', value: 'ada@bank.example' }],
    name: { formatted: 'Ada King', familyName: 'King', givenName: 'Ada' },
  };
  const { id, ...made } = await scim('POST', '/Users', body);
  expect(made).toMatchObject({ http: 201, userName: body.userName, externalId: '0a21', active: true });
  expect(await bank.user(id)).toMatchObject({
    name: 'Ada King',
    roles: ['customer-member'],
    status: 'invited',
    confirmed: true,
  });
  expect(await scim('POST', '/Users', body)).toMatchObject({ http: 409, status: '409', scimType: 'uniqueness' });
  for (const filter of [
    'userName eq "ada@BANK.onmicrosoft.example"',
    'externalId eq "0a21"',
    'emails[type eq "work"].value eq "ada@bank.example"',
  ])
    expect((await filtered('/Users', filter)).Resources).toMatchObject([{ id }]);

  const first = await mailedToken(portal, 'ada@bank.example', /invitation/);
  const changes = patch(
    { op: 'Replace', path: 'emails[type eq "work"].value', value: 'lovelace@bank.example' },
    { op: 'Replace', path: 'name.familyName', value: 'Lovelace' },
    { op: 'Add', path: 'urn:ietf:params:scim:schemas:extension:enterprise:2.0:User:department', value: 'Maths' },
    { op: 'replace', value: { 'name.givenName': 'Augusta' } },
  );
  expect((await scim('PATCH', `/Users/${id}?aadOptscim062020`, changes)).name).toMatchObject({
    familyName: 'Lovelace',
  });
  expect(await bank.user(id)).toMatchObject({ name: 'Augusta Lovelace', email: 'lovelace@bank.example' });
  const second = await mailedToken(portal, 'lovelace@bank.example', /invitation/);
  const opens = async (token: string) =>
    (await portal.visitor().post('/auth/activate/start', { token })).status === 200;
  expect([await opens(first), await opens(second)]).toEqual([false, true]);

  expect((await scim('PATCH', `/Users/${id}`, patch({ op: 'Replace', path: 'active', value: 'False' }))).active).toBe(
    false,
  );
  expect([await opens(second), (await scim('GET', `/Users/${id}`)).active]).toEqual([false, false]);
  expect([(await scim('DELETE', `/Users/${id}`)).http, (await scim('GET', `/Users/${id}`)).http]).toEqual([204, 404]);
});

test('Okta pages, takes over a user, replaces them whole, and its deactivation ends sign-in, socket and token', async () => {
  const person = await newPerson(portal, { inviter: admin.id });
  expect(await scim('GET', '/Users?startIndex=2&count=1')).toMatchObject({
    startIndex: 2,
    itemsPerPage: 1,
    totalResults: 3,
  });
  const [found] = (await filtered('/Users', `userName eq "${person.email}"`)).Resources;
  const whole = { ...found, displayName: 'Robin Okta', password: '1mz050nq', locale: 'en-US', groups: [] };
  await scim('PUT', `/Users/${person.id}`, whole);
  expect((await bank.user(person.id)).name).toBe('Robin Okta');

  const { token } = await person.client.must('/users/me/tokens', { name: 'A', access: 'read', password: PASSWORD });
  const { socket } = await chatClient(url, (await person.client.read('/chattoken')).token);
  await scim('PATCH', `/Users/${person.id}`, patch({ op: 'replace', value: { active: false } }));
  expect(await isSignedIn(person.client)).toBe(false);
  await expect.poll(() => socket.connected).toBe(false);
  await scim('PATCH', `/Users/${person.id}`, patch({ op: 'replace', value: { active: true } }));
  expect(await isSignedIn(await person.signIn())).toBe(true);
  expect(
    (await portal.visitor().call('GET', '/app/session', undefined, { authorization: `Bearer ${token}` })).status,
  ).toBe(401);

  await admin.client.must(`/users/${person.id}/lock`);
  expect((await scim('PUT', `/Users/${person.id}`, whole)).active).toBe(false);
});

test.each([
  ['Entra ID', (id: string) => ({ op: 'Remove', path: 'members', value: [{ $ref: null, value: id }] })],
  ['Okta', (id: string) => ({ op: 'remove', path: `members[value eq "${id}"]` })],
])('a group from %s gives roles and projects, and leaving it takes them', async (_, removal) => {
  const [a, b] = [await invite(portal, { inviter: admin.id }), await invite(portal, { inviter: admin.id })];
  const displayName = unique('Security');
  const { id } = await scim('POST', '/Groups', { displayName, members: [{ value: b.id, display: 'B' }] });
  const added = patch(
    { op: 'Add', path: 'members', value: [{ value: a.id }, { value: other.admin.id }] },
    { op: 'replace', value: { id, displayName } },
  );
  expect((await scim('PATCH', `/Groups/${id}`, added)).http).toBe(204);
  expect((await filtered('/Groups', `id eq "${id}" and members[value eq "${a.id}"]`)).totalResults).toBe(1);
  expect(await scim('GET', `/Groups/${id}?excludedAttributes=members`)).not.toHaveProperty('members');
  expect((await scim('GET', `/Groups/${id}`)).members).toHaveLength(2);

  const mapping = `/company/scim/groups/${id}`;
  for (const wrong of [
    { roles: ['admin'], projectIds: [] },
    { roles: [], projectIds: [other.projectId] },
  ])
    expect((await admin.client.post(mapping, wrong)).body.success).toBe(false);
  await admin.client.must(mapping, { roles: ['customer-admin'], projectIds: [bank.projectId] });
  const access = async (user: { id: string }) => [
    (await bank.user(user.id)).roles,
    (await admin.client.read(`/users/${user.id}/projectAccess`)).projects.length,
  ];
  await scim('PATCH', `/Groups/${id}`, patch(removal(a.id)));
  expect([await access(a), await access(b)]).toEqual([
    [['customer-member'], 0],
    [['customer-member', 'customer-admin'], 1],
  ]);
  await scim('DELETE', `/Groups/${id}`);
  expect(await access(b)).toEqual([['customer-member'], 0]);
});

test('a token reaches only its company, and changes no address of someone who is in another', async () => {
  const [shared, own] = [
    await newPerson(portal, { inviter: other.admin.id }),
    await newPerson(portal, { inviter: admin.id }),
  ];
  for (const method of ['GET', 'DELETE']) expect((await scim(method, `/Users/${shared.id}`)).http).toBe(404);
  expect((await filtered('/Users', `userName eq "${shared.email}"`)).totalResults).toBe(0);
  const { id, displayName } = await scim('POST', '/Users', { userName: shared.email });
  expect(displayName).toBeUndefined();
  await shared.client.must('/auth/activate', { token: await mailedToken(portal, shared.email, /invitation/) });

  const readdress = (user: string, value: string) => scim('PUT', `/Users/${user}`, { userName: value, active: false });
  await readdress(id, 'thief@bank.example');
  await readdress(own.id, 'married@bank.example');
  expect([await portal.mailsTo('thief@bank.example'), (await other.user(shared.id)).email]).toEqual([[], shared.email]);
  expect(await isSignedIn(await shared.signIn())).toBe(true);
  await portal.visitor().must('/auth/address', { token: await mailedToken(portal, 'married@bank.example', /Confirm/) });
  expect((await bank.user(own.id)).email).toBe('married@bank.example');
});

test('refusals have SCIM’s form, and a replaced token is dead', async () => {
  expect(await filtered('/Users', 'userName co "a"')).toMatchObject({ http: 400, scimType: 'invalidFilter' });
  expect(await scim('POST', '/Users', { userName: 'no address' })).toMatchObject({
    http: 400,
    scimType: 'invalidValue',
  });
  for (const path of ['/Users/010101', '/Nothing']) expect(await scim('GET', path)).toMatchObject({ status: '404' });
  expect((await scim('GET', '/Schemas')).Resources.map((each: any) => each.name)).toEqual(['User', 'Group']);
  const { token } = await other.admin.client.must('/company/scim', { password: PASSWORD });
  expect([(await other.scim('GET', '/Users')).http, (await directory(token)('GET', '/Users')).http]).toEqual([
    401, 200,
  ]);
  expect((await portal.visitor().call('GET', '/users', undefined, { authorization: `Bearer ${token}` })).status).toBe(
    401,
  );
});
