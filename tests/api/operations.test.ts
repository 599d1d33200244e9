import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { eq, sql } from 'drizzle-orm';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { DAY_MS } from '@contract/constants';
import { readConfig } from '@server/platform/config';
import { formatOf, migrate, shippedMigrations } from '@server/platform/database/migrate';
import { diskStorage } from '@server/platform/storage/disk';
import { withFilesHeld } from '@server/platform/storage/removals';
import { customers } from '@server/schema/companies';
import { uploads } from '@server/schema/files';
import { fileForm } from '../support/client';
import { png } from '../support/factories';
import { openPortal } from '../support/portal';

const portal = await openPortal();
const { as, id, make, runtime, database } = portal;
const password = () => ({ password: portal.account('admin').password });

test.each([
  [{ S3_URL: 'https://s3.example.com' }, "S3_URL must end in the bucket's name"],
  [{ S3_URL: 'https://s3.example.com/files' }, 'S3_URL needs S3_ACCESS_KEY and S3_SECRET_KEY'],
  [{ TRUSTED_PROXIES: 'nginx' }, 'TRUSTED_PROXIES must be addresses or ranges'],
  [{ CLAMAV_URL: 'localhost:3310' }, 'CLAMAV_URL must be an address such as'],
  [{ METRICS_TOKEN: 'short' }, 'METRICS_TOKEN must be at least 16'],
  [{ GEOIP_FILE: 'no-such-file' }, 'GEOIP_FILE must name a file that exists'],
])('%o stops the start by name', (environment, message) => {
  expect(() => readConfig({ data: 'data' }, environment)).toThrow(message);
});

test('a migration that fails leaves those before it and nothing of itself, and newer data is refused', () =>
  database.rolledBack(async () => {
    const shipped = shippedMigrations();
    const later = [...shipped, ['create table good ()'], ['create table half ()', 'select 1 / 0']];
    await expect(migrate(database, later)).rejects.toThrow();
    expect(await formatOf(database.db)).toBe(shipped.length + 1);
    expect(await database.db.$count(sql`pg_tables`, sql`tablename in ('good', 'half')`)).toBe(1);
    await expect(migrate(database)).rejects.toThrow('The database comes from a newer Sallyport');
  }));

test('a file that is removed during a backup stays until the backup has ended', async () => {
  const { storageKey } = await runtime.files.keepBytes('kept');
  await withFilesHeld(diskStorage(portal.dataDir), mkdtempSync(join(portal.dataDir, 'backup-')), async (listFiles) => {
    await runtime.files.remove(storageKey);
    await runtime.files.finishRemovals();
    expect(await listFiles()).toContain(storageKey);
    expect(await text(await runtime.files.read(storageKey))).toBe('kept');
  });
  await portal.runRoutines();
  await expect(runtime.files.read(storageKey)).rejects.toThrow('ENOENT');
});

test('a failed job is shown with its cause, also once it is given up, and runs when retried', async () => {
  await portal.runJobs();
  const admin = await as('admin');
  const send = vi.spyOn(runtime.mailer, 'send').mockRejectedValue(new Error('Mailbox full'));
  await admin.must('/users', { name: 'Late', email: 'late@example.com', roles: ['sales'] });
  await portal.runJobs();
  expect((await admin.read('/jobs')).jobs).toMatchObject([
    { problem: 'Mailbox full', about: 'Late', nextTryAt: expect.any(String) },
  ]);
  await database.db.execute(
    sql`update pgboss.job set start_after = now(), retry_count = retry_limit - 1 where state = 'retry'`,
  );
  await portal.runJobs();
  const { jobs } = await admin.read('/jobs');
  expect(jobs).toMatchObject([{ problem: 'Mailbox full', nextTryAt: null }]);

  send.mockRestore();
  await admin.must(`/jobs/${jobs[0].id}/retry`);
  expect(await portal.mailsTo('late@example.com')).toHaveLength(1);
  expect((await admin.read('/jobs')).count).toBe(0);
});

test('mail that reached nobody is counted for the admin, and goes after a week or with an erased company', async () => {
  await portal.runJobs();
  const outbox = join(portal.dataDir, 'outbox');
  const unsent = async () => (await (await as('admin')).read('/settings')).mail.unsent;
  await (await as('admin')).must('/settings/mail/test');
  expect(await unsent()).toBe(readdirSync(outbox).length);

  mkdirSync(join(portal.dataDir, 'backups'));
  const backups = ['format-2-1.backup', 'mine.backup'].map((name) => join(portal.dataDir, 'backups', name));
  for (const path of backups) writeFileSync(path, '');
  const longAgo = new Date(Date.now() - 31 * DAY_MS);
  for (const path of [...backups, ...readdirSync(outbox).map((name) => join(outbox, name))])
    utimesSync(path, longAgo, longAgo);
  await (await as('admin')).must('/settings/mail/test');
  await portal.runRoutines();
  expect([await unsent(), ...backups.map(existsSync)]).toEqual([1, false, true]);

  const customer = await make.customer();
  await (await as('admin')).must('/deletions', { companyId: customer.id, ...password() });
  await portal.runJobs();
  const [deletion] = (await (await as('admin')).read(`/deletions?q=${customer.name}`)).deletions;
  await (await as('admin')).must(`/deletions/${deletion.id}/purge`, password());
  await portal.runJobs();
  expect(await unsent()).toBe(0);
});

test('a partner that sets only its name keeps the firm’s logo', async () => {
  const { branding } = await (await as('admin')).must('/branding/logo', fileForm('logo.png', await png()));
  const own = await (await as('vendor-admin')).must('/branding', { displayName: 'Only a name' });
  expect(own.branding).toMatchObject({ displayName: 'Only a name', logoUrl: branding.logoUrl });
});

describe('with ClamAV', () => {
  // Answers INSTREAM as clamd's manual describes it.
  const clamd = createServer((socket) => {
    let received = Buffer.alloc(0);
    socket.on('data', (bytes) => {
      received = Buffer.concat([received, bytes as Buffer]);
      const pieces = [];
      for (let start = 'zINSTREAM\0'.length; start + 4 <= received.length;) {
        const length = received.readUInt32BE(start);
        // The portal first makes sure that a file which is packed too deeply is reported.
        if (length === 0 && Buffer.concat(pieces)[0] === 0x1f)
          return void socket.end('stream: Heuristics.Limits.Exceeded.MaxRecursion FOUND\0');
        if (length === 0)
          return void socket.end(`stream: ${Buffer.concat(pieces).includes('infected') ? 'Test.Virus FOUND' : 'OK'}\0`);
        pieces.push(received.subarray(start + 4, (start += 4 + length)));
      }
    });
  });
  afterAll(() => void (runtime.config.clamavUrl = undefined));

  test('an infected upload is refused by name, and none is stored while the scanner is down', async () => {
    const { path } = await make.assessment();
    await once(clamd.listen(0, '127.0.0.1'), 'listening');
    runtime.config.clamavUrl = `tcp://127.0.0.1:${(clamd.address() as AddressInfo).port}`;
    const engineer = await as('engineer');
    const upload = (content: string) =>
      engineer.post(`${path}/uploads`, fileForm('notes.txt', 'x'.repeat(200_000) + content));
    expect((await upload('harmless')).status).toBe(200);
    expect(await upload('infected')).toMatchObject({
      status: 400,
      body: { message: expect.stringContaining('Test.Virus') },
    });
    await new Promise((resolve) => clamd.close(resolve));
    expect(await upload('harmless')).toMatchObject({ status: 503, body: { code: 'antivirus-down' } });
    expect((await engineer.read(`${path}/uploads`)).count).toBe(1);
  });
});

describe("a customer's data", () => {
  test('is erased on request, with its files', async () => {
    const { customerId, id: assessmentId } = await make.assessment();
    await make.screenshot(assessmentId);
    const [{ storageKey }] = (await database.db.select().from(uploads).where(eq(uploads.customerId, customerId))) as [
      any,
    ];
    const admin = await as('admin');
    await admin.must('/deletions', { companyId: customerId, ...password() });
    const { name } = (await database.db.select().from(customers).where(eq(customers.id, customerId)))[0]!;
    const [deletion] = (await admin.read(`/deletions?q=${name}`)).deletions;
    expect((await admin.post(`/deletions/${deletion.id}/purge`, { password: 'wrong' })).status).toBe(400);
    await admin.must(`/deletions/${deletion.id}/purge`, password());
    expect(await database.db.$count(customers, eq(customers.id, customerId))).toBe(0);
    await expect(runtime.files.read(storageKey)).rejects.toThrow('ENOENT');
  });

  test('is deleted once it has been archived for the set time', async () => {
    const customer = await make.customer();
    await (await as('sales')).must(`/customers/${customer.id}`, { status: 'archived' });
    await (await as('admin')).must('/settings', { archivedRetentionMonths: 2 });
    async function statusAfter(days: number) {
      portal.clock.advance(days * DAY_MS);
      await portal.runRoutines();
      return (await (await as('admin')).get(`/customers/${customer.id}`)).status;
    }
    expect([await statusAfter(55), await statusAfter(10)]).toEqual([200, 404]);
    expect((await (await as('admin')).get(`/customers/${id('alder')}`)).status).toBe(200);
  });
});
