import { eq, sql } from 'drizzle-orm';
import Fastify from 'fastify';
import { describe, expect, test } from 'vitest';
import { auditEntries } from '@server/platform/audit';
import { systemContext } from '@server/platform/context';
import { serveApi } from '@server/platform/http/api';
import { unique } from '../support/factories';
import { openPortal } from '../support/portal';

const { as, id, make, runtime, database, routes } = await openPortal();
const sales = await as('sales');
const names = async (query: string) => (await sales.read(`/customers?${query}`)).customers.map(({ name }: any) => name);

describe('lists', () => {
  test('search ignores case and accents, and has no wildcards', async () => {
    expect(await names('q=ECLAIR')).toEqual(['Éclair Hotels']);
    for (const q of ['%25', '_', '%00']) expect(await names(`q=${q}`)).toEqual([]);
  });

  test('names sort as in a dictionary', async () => {
    expect((await names('sort=name&limit=6')).slice(3)).toEqual([
      'Dunmore Freight',
      'Éclair Hotels',
      'Fernhill University',
    ]);
  });

  test('pages of a sort with ties neither repeat nor skip a row', async () => {
    const pages = await Promise.all(
      [0, 5, 10].map((offset) => names(`sort=status&direction=DESC&limit=5&offset=${offset}`)),
    );
    expect(pages.flat()).toEqual(await names('sort=status&direction=DESC&limit=15'));
  });

  test('a repeated filter means any of them', async () => {
    expect(await sales.read(`/customers?id=${id('alder')}&id=${id('harrow')}&limit=1`)).toMatchObject({
      count: 2,
      customers: [{ name: 'Alder & Finch Bank' }],
    });
  });

  test.each(['sort=passwordHash', 'limit=1001', 'limit=0', 'offset=-1', 'direction=up', 'status=gone', 'vendorId=1'])(
    '%s is refused at its field',
    async (query) => {
      const { status, body } = await sales.get(`/customers?${query}`);
      expect(status).toBe(400);
      expect(Object.keys(body.fields)[0]).toContain(query.split('=')[0]);
      expect(body.error).toBe(body.message);
    },
  );
});

describe('writes', () => {
  test('each bad field gets its own message', async () => {
    const { body } = await sales.post(`/vendors/${id('northgate')}/customers`, { name: ' ', contactEmail: 'nobody' });
    expect(body.fields).toEqual({
      name: 'This is required.',
      contactEmail: 'Enter an email address, such as name@example.com.',
    });
  });

  test('a NUL byte does not fail a save, and a body over 2 MB is refused by name', async () => {
    expect((await make.customer({ name: 'A\0B' })).name).toBe('A␀B');
    const { status, body } = await sales.post(`/customers/${id('alder')}`, { name: 'x'.repeat(3_000_000) });
    expect([status, body.message]).toEqual([413, 'A request may hold at most 2 MB of JSON.']);
  });

  test.each([{ 'x-requested-with': undefined }, { origin: 'https://elsewhere.example' }])(
    'a write with %o is refused',
    async (headers) => {
      expect((await sales.call('POST', `/customers/${id('alder')}`, { name: 'Forged' }, headers)).status).toBe(403);
    },
  );

  test('the audit log names who changed which fields, holds no values and cannot be changed', async () => {
    const customer = await make.customer();
    await sales.must(`/customers/${customer.id}`, { name: customer.name, taxId: 'SECRET-1' });
    const entries = await database.db
      .select()
      .from(auditEntries)
      .where(eq(auditEntries.recordId, customer.id))
      .orderBy(auditEntries.sequence);
    expect(entries).toMatchObject([
      { action: 'customer.created' },
      { action: 'customer.updated', fields: ['taxId'], actorId: id('sales'), ip: '127.0.0.1' },
    ]);
    expect(JSON.stringify(entries)).not.toContain('SECRET-1');
    await expect(database.db.delete(auditEntries)).rejects.toHaveProperty(
      'cause.message',
      'audit_entries is append-only',
    );
  });

  test('a transaction that fails leaves no audit entry and no job', async () => {
    const context = await systemContext(runtime);
    const state = async () => [
      await database.db.$count(auditEntries),
      (await database.executeSql('select id from pgboss.job')).rows.length,
    ];
    const before = await state();
    const failing = context.transact(async (work) => {
      await work.record('user.invited', { id: id('sales') });
      throw new Error('Stop');
    });
    await expect(failing).rejects.toThrow('Stop');
    expect(await state()).toEqual(before);
  });

  test('using the outer database inside a transaction is an error, not a hang', async () => {
    const context = await systemContext(runtime);
    await expect(context.transact(async () => context.db.execute(sql`select 1`))).rejects.toHaveProperty(
      'cause.message',
      expect.stringContaining('inside a transaction'),
    );
  });
});

test('the OpenAPI document describes every route', async () => {
  const { paths } = (await sales.get('/openapi.json')).body;
  const missing = routes.filter(
    ({ method, path }) => !paths[`/api${path.replace(/:(\w+)/g, '{$1}')}`]?.[method.toLowerCase()]?.summary,
  );
  expect(missing).toEqual([]);
  expect(paths['/api/vendors/{id}/customers'].post.requestBody.content['application/json'].schema.required).toEqual([
    'name',
  ]);
});

test('a route that does not say who may call it stops the server from starting', async () => {
  const route = { ...routes[0]!, path: `/${unique('open')}`, roles: [] };
  await expect(serveApi(Fastify(), {} as never, [route])).rejects.toThrow('does not declare who may call it');
});

test('replies carry a content security policy with no inline script', async () => {
  const { headers } = await sales.get('/health');
  expect(headers['content-security-policy']).toContain("script-src 'self';");
  expect(headers['content-security-policy']).toContain("object-src 'none';");
  expect(headers['x-content-type-options']).toBe('nosniff');
});
