import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { eq, sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { DAY_MS } from '@contract/constants';
import { bookings } from '@server/schema/assessments';
import { uploads } from '@server/schema/files';
import { fileForm } from '../support/client';
import { png } from '../support/factories';
import { linkIn } from '../support/mail';
import { invite, mailedToken, newPerson, PASSWORD } from '../support/people';
import { openPortal } from '../support/portal';
import { rows, sendAs } from './access/calls';
import { CALLERS } from './access/table';

const portal = await openPortal();
const { as, id, make, day } = portal;
const { db, rolledBack } = portal.database;

describe('roles', () => {
  test('nobody can raise their own role', async () => {
    for (const key of CALLERS.slice(0, -1)) {
      const client = await as(key);
      const { user } = await client.read('/app/session');
      const higher = {
        staff: key === 'admin' ? 'engineer' : 'admin',
        vendor: 'vendor-admin',
        customer: 'customer-admin',
      }[user.accountType as string];
      for (const role of [higher, 'manager'].filter((each) => !user.roles.includes(each))) {
        for (const path of [`/users/${user.id}`, '/users/me'])
          expect([400, 403], `${key} as ${role} at ${path}`).toContain(
            (await client.post(path, { roles: [...user.roles, role] })).status,
          );
      }
      expect((await client.read('/app/session')).user.roles).toEqual(user.roles);
    }
  });

  test('an admin cannot lift their own end date, nor grant a role of another kind of company', async () => {
    const user = await make.user(`/customers/${id('alder')}/users`, ['customer-admin'], { endsOn: day(5) });
    const client = await as(user.id);
    expect((await client.post(`/users/${user.id}`, { endsOn: null })).status).toBe(403);
    expect((await client.post(`/users/${id('customer-member')}`, { roles: ['admin'] })).status).toBe(400);
  });

  test('a change of roles or projects holds from the next request', async () => {
    const user = await make.user(`/customers/${id('alder')}/users`, ['customer-admin']);
    const [client, admin] = [await as(user.id), await as('customer-admin')];
    const projectIds = [id('alder-web.project')];
    await admin.must(`/users/${user.id}`, { roles: ['customer-member'], projectIds });
    expect((await client.get('/users')).status).toBe(403);
    expect((await client.read('/projects')).projects.map((each: any) => each.id)).toEqual(projectIds);
    expect((await admin.read(`/users/${user.id}/projectAccess`)).projects).toMatchObject([{ id: projectIds[0] }]);
    const [foreign] = (await (await as('other-customer-admin')).read('/projects')).projects;
    expect((await admin.post(`/users/${user.id}`, { projectIds: [foreign.id] })).status).toBe(404);
    expect((await admin.post(`/users/${user.id}`, { name: 'Stale', version: user.version })).status).toBe(409);
    await admin.must(`/users/${user.id}`, { projectIds: [] });
    expect((await client.read('/projects')).count).toBe(0);
  });

  test('a company keeps its last admin, also when two demote each other at once', async () => {
    const path = `/customers/${(await make.customer()).id}/users`;
    const first = await make.user(path, ['customer-admin']);
    const firm = await as('admin');
    for (const change of [{ roles: ['customer-member'] }, { endsOn: day(3) }])
      expect((await firm.post(`/users/${first.id}`, change)).status).toBe(409);
    expect((await firm.delete(`/users/${first.id}`)).body.message).toContain('last admin');
    const second = await make.user(path, ['customer-admin']);
    const [one, other] = [await as(first.id), await as(second.id)];
    await Promise.all([
      one.post(`/users/${second.id}`, { roles: ['customer-member'] }),
      other.post(`/users/${first.id}`, { roles: ['customer-member'] }),
    ]);
    expect((await firm.read(`${path}?roles=customer-admin`)).count).toBe(1);
  });

  test('a partner who invites its own mailbox into a customer learns nothing new', async () => {
    const { email } = portal.account('vendor-admin');
    const { id: userId, token } = await invite(portal, {
      inviter: 'vendor-admin',
      path: `/customers/${id('alder')}/users`,
      roles: ['customer-admin'],
      email,
    });
    await (await as('vendor-admin')).must('/auth/activate', { token });
    const mole = await as(userId);
    expect((await mole.read('/app/session')).user).toMatchObject({ accountType: 'customer', confirmed: false });
    expect((await mole.post(`/users/${userId}/confirm`)).status).toBe(403);
    expect((await mole.post('/company', { shareResults: true })).status).toBe(403);
    expect(
      (await mole.post('/users', { name: 'Second', email: 'second@example.com', roles: ['customer-admin'] })).status,
    ).toBe(403);
    expect((await (await as('vendor-admin')).post(`/users/${userId}/confirm`)).status).toBe(403);

    // Of every read in the access table, the ids that each of them is shown.
    const reads = rows.filter(({ route }) => route.startsWith('GET') && !/\/events|\/users\/me\//.test(route));
    const seen = { partner: new Set<string>(), mole: new Map<string, string>() };
    const idsIn = (body: unknown) => JSON.stringify(body ?? '').match(/[0-9a-f]{8}-[0-9a-f-]{27}/g) ?? [];
    for (const { route, arrange } of reads) {
      await rolledBack(async () => {
        const call = (await arrange?.(portal)) ?? {};
        const [partners, moles] = [
          await sendAs(portal, route, 'vendor-admin', call),
          await sendAs(portal, route, userId, call),
        ];
        if (moles.status === 200 && moles.body === undefined) expect(partners.status, route).toBe(200);
        for (const each of idsIn(partners.body)) seen.partner.add(each);
        for (const each of idsIn(moles.body)) seen.mole.set(each, route);
      });
    }
    expect(seen.mole.size).toBeGreaterThan(10);
    expect([...seen.mole].filter(([each]) => !seen.partner.has(each))).toEqual([]);

    expect((await mole.read('/findings')).count).toBe(0);
    await (await as('customer-admin')).must(`/users/${userId}/confirm`);
    expect((await mole.read('/findings')).count).toBeGreaterThan(0);
  });
});

describe('ending access', () => {
  test.each([
    ['removed', 'DELETE', '', undefined],
    ['locked', 'POST', '/lock', undefined],
    ['ended', 'POST', '', { endsOn: day() }],
  ])("a %s user's next request fails, and so does their sign-in", async (_state, method, ending, body) => {
    const person = await newPerson(portal);
    expect((await (await as('customer-admin')).call(method, `/users/${person.id}${ending}`, body)).status).toBe(200);
    expect((await person.client.get('/projects')).status).toBe(401);
    expect((await person.client.post('/auth/login', { email: person.email, password: PASSWORD })).status).toBe(401);
  });

  test('unlocking lets someone sign in again, but revives no old sign-in', async () => {
    const person = await newPerson(portal);
    for (const move of ['lock', 'unlock']) await (await as('customer-admin')).must(`/users/${person.id}/${move}`);
    expect((await person.client.get('/projects')).status).toBe(401);
    expect((await (await person.signIn()).get('/projects')).status).toBe(200);
  });

  test("a leaver's teams, bookings and proofreading go to those who are named", async () => {
    const leaver = await make.user('/users', ['engineer', 'proofreader']);
    const heir = await make.user('/users', ['engineer']);
    const { id: assessmentId, projectId, path } = await make.assessment({ stage: 'unscheduled' });
    const admin = await as('admin');
    await admin.must(`/projects/${projectId}/schedule`, {
      assessmentId,
      startsOn: day(-2),
      endsOn: day(3),
      engineerIds: [leaver.id],
      proofreaderId: leaver.id,
    });
    expect((await admin.read(`/users/${leaver.id}/work`)).work.map(({ noun }: any) => noun)).toEqual([
      'project team',
      'booking',
      'proofreading task',
    ]);
    expect((await admin.delete(`/users/${leaver.id}`, { engineerId: id('sales') })).body.fields).toHaveProperty(
      'engineerId',
    );
    expect(
      (await admin.delete(`/users/${leaver.id}`, { engineerId: heir.id, proofreaderId: id('proofreader') })).status,
    ).toBe(200);
    expect((await (await as(heir.id)).read(path)).assessment.proofreaderId).toBe(id('proofreader'));
    expect(
      await db.select().from(bookings).where(eq(bookings.assessmentId, assessmentId)).orderBy(bookings.startsOn),
    ).toMatchObject([
      { userId: leaver.id, startsOn: day(-2), endsOn: day(-1) },
      { userId: heir.id, startsOn: day(), endsOn: day(3) },
    ]);
  });
});

describe('branding and settings', () => {
  test("a partner's look reaches its customers' pages, mail, sign-in page and reports, and nobody else's", async () => {
    const partner = await as('vendor-admin');
    await partner.must('/branding', { displayName: 'North <b>Gate</b>', primaryColor: '#FFEE00' });
    const { branding } = await partner.must('/branding/logo', fileForm('logo.png', await png(900, 300)));
    expect((await (await as('customer-member')).read('/branding')).branding).toEqual(branding);
    for (const other of [await as('sales'), await as('other-customer-admin'), portal.visitor()])
      expect((await other.read('/branding')).branding.logoUrl).toBeNull();
    expect((await portal.visitor().get(branding.logoUrl)).headers['content-type']).toBe('image/png');

    const [mail] = await portal.mailsTo((await invite(portal)).email);
    expect(mail?.from?.name).toBe('North <b>Gate</b>');
    expect(mail?.html).toContain(branding.logoUrl);
    expect(mail?.html).not.toMatch(/<b>|#FFEE00/i);
    expect((await portal.visitor().read(`/branding${new URL(linkIn(mail)).search}`)).branding).toEqual(branding);

    const engineer = await as('engineer');
    const { path } = await make.assessment();
    for (const format of ['docx', 'pdf']) await engineer.must(`${path}/reports`, { format });
    await portal.runJobs();
    for (const { url, format } of (await engineer.read(`${path}/reports`)).reports)
      expect((await engineer.get(url)).bytes.toString('latin1')).toMatch(
        format === 'pdf' ? /\/Subtype ?\/Image/ : /word\/media\//,
      );
  });

  test('a logo must be a raster image and a color a hex value', async () => {
    const admin = await as('admin');
    for (const content of ['<svg xmlns="http://www.w3.org/2000/svg"/>', '', (await png()).subarray(0, 60)])
      expect((await admin.post('/branding/logo', fileForm('logo.png', content))).body.fields).toHaveProperty('file');
    expect((await admin.post('/branding', { primaryColor: 'red;x' })).body.fields).toHaveProperty('primaryColor');
  });

  test('changing one setting keeps the others, and is in the audit log', async () => {
    const admin = await as('admin');
    const { version } = (await admin.must('/settings', { industries: [' Mining ', 'Mining', 'Space'] })).settings;
    expect((await admin.must('/settings', { twoPersonRule: false })).settings).toMatchObject({
      industries: ['Mining', 'Space'],
      breachCheck: false,
    });
    expect((await admin.post('/settings', { twoPersonRule: true, version })).status).toBe(409);
    expect((await admin.post('/settings', { fixDeadlineDays: { critical: 0 } })).status).toBe(400);
    const entries = async (query: string) =>
      (await admin.read(`/auditentries?noun=settings&sort=sequence&${query}`)).auditEntries;
    expect(await entries(`from=${day()}&to=${day()}&actorId=${id('admin')}`)).toMatchObject([
      { fields: ['industries'] },
      { fields: ['twoPersonRule'], actor: { name: 'Ada Merrick' } },
    ]);
    expect(await entries(`from=${day(1)}`)).toEqual([]);
    const { to } = await admin.must('/settings/mail/test');
    expect((await portal.mailsTo(to)).at(-1)?.subject).toBe('Test mail');
  });
});

describe('deleting a company', () => {
  const { email, password } = portal.account('customer-admin');
  const deletionOf = async (name: string) => (await (await as('admin')).read(`/deletions?q=${name}`)).deletions[0];

  test('shuts its users out and hides it, until staff undo it', async () => {
    const [owner, member, admin] = [await as('customer-admin'), await as('customer-member'), await as('admin')];
    expect((await owner.read('/company/holdings')).holdings.project).toBe((await owner.read('/projects')).count);
    const counts = () =>
      Promise.all(
        ['projects', 'assessments', 'quotes', 'subscriptions', 'findings'].map(
          async (list) => (await admin.read(`/${list}?customerId=${id('alder')}`)).count,
        ),
      );
    const before = await counts();
    expect(before).not.toContain(0);
    expect((await owner.delete('/company', { password })).status).toBe(200);
    await mailedToken(portal, email, /deleted a company/);
    expect(await counts()).toEqual([0, 0, 0, 0, 0]);
    expect((await member.get('/projects')).status).toBe(401);
    expect((await (await as('vendor-admin')).get(`/customers/${id('alder')}`)).status).toBe(404);
    expect((await admin.post(`/users/${id('customer-member')}/unlock`)).status).toBe(409);
    await admin.must(`/deletions/${(await deletionOf('Alder')).id}/undo`);
    expect(await counts()).toEqual(before);
    expect((await (await as('customer-member')).read('/findings')).count).toBeGreaterThan(0);
  });

  test('after 30 days leaves no row, file or address of a customer, and only the name of a partner', async () => {
    const vendor = await make.vendor({ contactName: 'Private' });
    const seller = await make.user(`/vendors/${vendor.id}/users`, ['vendor-admin']);
    const stored = await db
      .select()
      .from(uploads)
      .where(eq(uploads.customerId, id('alder')));
    const paths = await Promise.all(stored.map(({ storageKey }) => portal.runtime.files.localPath(storageKey)));
    for (const companyId of [id('alder'), vendor.id])
      await (await as('admin')).must('/deletions', { companyId, password: portal.account('admin').password });
    portal.clock.advance(29 * DAY_MS);
    await portal.runRoutines();
    expect(paths.filter(existsSync).length).toBeGreaterThan(0);
    portal.clock.advance(DAY_MS);
    expect((await (await as('admin')).post(`/deletions/${(await deletionOf('Alder')).id}/undo`)).status).toBe(409);
    await portal.runRoutines();

    expect(paths.filter(existsSync)).toEqual([]);
    const tables = await db
      .select({ name: sql<string>`table_name::text` })
      .from(sql`information_schema.columns`)
      .where(sql`column_name = 'customer_id' and table_name <> 'audit_entries'`);
    for (const { name } of tables)
      expect(await db.$count(sql`${sql.identifier(name)}`, sql`customer_id = ${id('alder')}`), name).toBe(0);
    expect(await db.$count(sql`people`, sql`email in (${email}, ${seller.email})`)).toBe(0);
    expect(await db.$count(sql`vendors`, sql`id = ${vendor.id} and contact_name = ''`)).toBe(1);
    expect((await (await as('admin')).read('/deletions')).count).toBe(0);
    expect((await (await as('other-customer-admin')).read('/findings')).count).toBeGreaterThan(0);
  });
});

test('a replaced logo is erased after a day, unless a report shows it', async () => {
  const admin = await as('admin');
  const setLogo = async (): Promise<string> =>
    (await admin.must('/branding/logo', fileForm('logo.png', await png()))).branding.logoUrl.split('/').at(-1);
  const [unused, reported] = [await setLogo(), await setLogo()];
  await (await as('vendor-admin')).delete('/branding/logo');
  await (await as('vendor-admin')).must('/branding', { displayName: '' });
  await (await as('engineer')).must(`${(await make.assessment()).path}/reports`, { format: 'pdf' });
  const present = await setLogo();
  const areStored = async () => {
    await portal.runRoutines();
    const names = readdirSync(join(portal.dataDir, 'files'), { recursive: true }).join();
    return [unused, reported, present].map((key) => names.includes(key));
  };
  expect(await areStored()).toEqual([true, true, true]);
  portal.clock.advance(DAY_MS + 1000);
  expect(await areStored()).toEqual([false, true, true]);
});
