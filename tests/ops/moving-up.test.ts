import { createHash } from 'node:crypto';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { Agent, setGlobalDispatcher } from 'undici';
import { afterAll, describe, expect, test } from 'vitest';
import { readArchive } from '@server/cli/backup/archive';
import { chatClient } from '../support/chat';
import { demoClients } from '../support/http';
import { runMainJob } from '../support/main-job';
import { createDatabase, freePort, startPostgres } from '../support/postgres';
import { runSallyport } from '../support/process';
import { startNginx, startS3 } from '../support/services';

// One firm outgrows its folder: from the embedded database to PostgreSQL, a bucket and two processes behind nginx.

const folder = mkdtempSync(join(tmpdir(), 'sallyport-ops-'));
const at = (name: string) => join(folder, name);
const stoppers: (() => unknown)[] = [() => rmSync(folder, { recursive: true, force: true })];
const kept = <Service extends { stop(): unknown }>(service: Service) => (
  stoppers.unshift(() => service.stop()),
  service
);
afterAll(async () => {
  for (const stop of stoppers) await stop();
});

const start = (args: string[], environment = {}) => kept(runSallyport(args, environment));
async function run(args: string[], environment = {}) {
  const { exited, output } = start(args, environment);
  return { code: await exited, said: output.stdout + output.stderr };
}
async function query(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}
const sha256 = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

const demo = start(['demo', '--port', '0', '--data', at('small')]);
const postgres = kept(await startPostgres());
const s3 = kept(await startS3());
const secret = { BACKUP_PASSPHRASE: 'a long enough passphrase' };
const big = { DATABASE_URL: await createDatabase(postgres.url), ...s3.environment };
let report: { url: string; hash: string };
const written: string[] = [];

test('a running embedded portal is backed up, encrypted, while people write', async () => {
  const as = demoClients(await demo.ready, at('small'));
  const admin = await as('admin');
  const [assessment] = (await admin.get('/assessments?stage=delivered')).assessments;
  const { url } = (await admin.get(`/assessments/${assessment.id}/reports`)).reports.find(
    ({ status }: any) => status === 'done',
  );
  report = { url, hash: sha256(await admin.download(url)) };
  const [vendor] = (await admin.get('/vendors')).vendors;
  const write = async () =>
    (await admin.post(`/vendors/${vendor.id}/customers`, { name: `Zoë \\N "{a,b}"\t${written.length}` })).customer.name;
  written.push(await write());

  let backup: Awaited<ReturnType<typeof run>> | undefined;
  void run(['backup', at('small.backup'), '--data', at('small')], secret).then((result) => (backup = result));
  while (!backup) await write().then(() => sleep(100));
  expect(backup).toEqual({ code: 0, said: expect.stringMatching(/It holds the encryption key.*\nIt is encrypted/) });
  expect(await run(['doctor', '--data', at('small')])).toEqual({
    code: 0,
    said: expect.stringMatching(/ok +Database +Embedded PostgreSQL.*key fits[^]*warning Mail/),
  });
  await demo.stop();
});

test('a backup that is locked, damaged or under another key is refused before anything is written', async () => {
  const whole = readFileSync(at('small.backup'));
  writeFileSync(at('cut.backup'), whole.subarray(0, -100));
  const restore = async (file: string, more: object) =>
    run(['restore', at(file), '--data', at('one')], { ...big, ...more });
  const refusal = (words: string) => ({ code: 1, said: expect.stringContaining(words) });
  expect(await restore('small.backup', {})).toEqual(refusal('Set BACKUP_PASSPHRASE'));
  expect(await restore('small.backup', { BACKUP_PASSPHRASE: 'x'.repeat(16) })).toEqual(refusal('does not open'));
  expect(await restore('cut.backup', secret)).toEqual(refusal('is damaged'));
  expect(await restore('small.backup', { ...secret, ENCRYPTION_KEY: `${'A'.repeat(43)}=` })).toEqual(
    refusal('another key'),
  );
  expect(
    await query(
      big.DATABASE_URL,
      "select from pg_tables where tableowner = 'sallyport' and schemaname in ('public', 'pgboss')",
    ),
  ).toEqual([]);
});

test('restored into PostgreSQL and a bucket, and backed up again, it holds the same rows and files', async () => {
  const args = ['restore', at('small.backup'), '--data', at('one')];
  expect(await run(args, { ...big, ...secret })).toMatchObject({ code: 0 });
  expect(await run(args, { ...big, ...secret })).toEqual({ code: 1, said: expect.stringContaining('add --force') });
  expect(await run([...args, '--force'], { ...big, ...secret })).toMatchObject({ code: 0 });
  expect(await run(['backup', at('big.backup'), '--unencrypted', '--data', at('one')], big)).toMatchObject({ code: 0 });

  async function contents(name: string) {
    await readArchive(at(name), at(`${name}.open`), secret.BACKUP_PASSPHRASE);
    const read = (part: string, file: string) => readFileSync(join(at(`${name}.open`), part, file));
    const each = (part: string, digest: (bytes: Buffer) => unknown) =>
      Object.fromEntries(readdirSync(join(at(`${name}.open`), part)).map((file) => [file, digest(read(part, file))]));
    return { tables: each('database', (bytes) => bytes.toString().split('\n').sort()), files: each('files', sha256) };
  }
  const before = await contents('small.backup');
  expect(Object.values(before.files)).toContain(report.hash);
  expect(await contents('big.backup')).toEqual(before);
  const unaudited =
    'select from customers where id not in (select record_id from audit_entries where record_id is not null)';
  expect(await query(big.DATABASE_URL, unaudited)).toEqual([]);
});

test('two processes that start together on an empty database migrate once and found one firm', async () => {
  const environment = { DATABASE_URL: await createDatabase(postgres.url), ENCRYPTION_KEY: `${'B'.repeat(42)}A=` };
  const portals = ['a', 'b'].map((name) => start(['serve', '--port', '0', '--data', at(name)], environment));
  await Promise.all(portals.map(({ ready }) => ready));
  const migrations = readdirSync('server/schema/migrations').filter((name) => name.endsWith('.sql'));
  expect(await query(environment.DATABASE_URL, 'select from drizzle.__drizzle_migrations')).toHaveLength(
    migrations.length,
  );
  expect(await query(environment.DATABASE_URL, 'select from vendors')).toHaveLength(1);
  await Promise.all(portals.map((portal) => portal.stop()));
});

describe('two processes behind nginx', () => {
  let [url, direct, ca] = ['', [] as string[], Buffer.alloc(0)];
  let as: ReturnType<typeof demoClients>;
  let portals: ReturnType<typeof start>[];
  const signIn = (address: string, email: string, headers = {}) =>
    fetch(`${address}/api/auth/login`, {
      method: 'POST',
      headers: { 'x-requested-with': 'tests', 'content-type': 'application/json', ...headers },
      body: JSON.stringify({ email, password: 'not the password' }),
    });

  test('take the same authenticator and serve the same report', async () => {
    const ports = [await freePort(), await freePort(), await freePort()];
    url = `https://127.0.0.1:${ports[2]}`;
    direct = ports.slice(0, 2).map((port) => `http://127.0.0.1:${port}`);
    mkdirSync(at('two'));
    copyFileSync(at('one/encryption.key'), at('two/encryption.key'));
    portals = ['one', 'two'].map((name, index) =>
      start(['demo', '--port', `${ports[index]}`, '--data', at(name)], {
        ...{ ...big, PUBLIC_URL: url, LOG_LEVEL: 'info', METRICS_TOKEN: 'm'.repeat(16) },
        TRUSTED_PROXIES: name === 'one' ? '127.0.0.1' : '192.0.2.1',
      }),
    );
    await Promise.all(portals.map(({ ready }) => ready));
    ({ ca } = kept(await startNginx(ports[2]!, direct)));
    setGlobalDispatcher(new Agent({ connect: { ca } }));
    as = demoClients(url, at('one'));
    const manager = await as('manager');
    for (let turn = 0; turn < direct.length; turn += 1)
      expect(sha256(await manager.download(report.url))).toBe(report.hash);
    expect((await manager.get('/customers?q=Zoe')).customers.map(({ name }: any) => name)).toContain(written[0]);
    const restore = await run(['restore', at('big.backup'), '--force', '--data', at('three')], big);
    expect(restore).toEqual({ code: 1, said: expect.stringContaining('Stop every one first') });
  });

  test('run the main job by turns, and keep no file on either', async () => {
    await runMainJob(as);
    for (const { output } of portals) expect(output.stdout.match(/"method":"POST"/g)?.length).toBeGreaterThan(3);
    expect(['one', 'two'].filter((name) => existsSync(at(`${name}/files`)))).toEqual([]);
  });

  test('carry live changes and chat between them', async () => {
    const [sales, customer] = [await as('sales'), await as('customer-admin')];
    const { company } = await customer.get('/app/session');
    const streams = [await sales.send('/events?seconds=2'), await sales.send('/events?seconds=2')];
    await sales.post(`/customers/${company.id}`, { contactName: 'Changed' });
    for (const stream of streams) expect(await stream.text()).toContain(company.id);

    const tokens = [(await sales.get('/chattoken')).token, (await customer.get('/chattoken')).token];
    const staff = await chatClient(url, tokens[0], { transports: ['websocket'], ca });
    const asker = await chatClient(url, tokens[1], { transports: ['websocket'], ca });
    expect(await asker.ask('start', { topic: 'Across', message: 'Hello' })).toBe(true);
    await expect.poll(() => staff.last('queue')).toContainEqual(expect.objectContaining({ topic: 'Across' }));
    for (const { socket } of [staff, asker]) socket.close();
  });

  test('share the limit on guessing, and believe a forwarded address only from the configured proxy', async () => {
    const statuses = [];
    for (let guess = 0; guess < 12; guess += 1) statuses.push((await signIn(url, 'guessed@example.com')).status);
    expect(statuses.indexOf(429)).toBe(10);

    const forged = { 'x-forwarded-for': '203.0.113.9' };
    for (const address of [url, url, direct[1]!]) await signIn(address, 'forged@example.com', forged);
    await signIn(direct[0]!, 'forged@example.com', { 'x-forwarded-for': '203.0.113.7' });
    const logs = () => portals.map(({ output }) => output.stdout).join('');
    await expect.poll(logs).toContain('"ip":"203.0.113.7"');
    expect(logs()).not.toMatch(/203\.0\.113\.9|not the password|token=/);
  });

  test('give metrics for the token alone', async () => {
    expect((await fetch(`${url}/metrics`)).status).toBe(401);
    const metrics = await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${'m'.repeat(16)}` } });
    expect(await metrics.text()).toMatch(
      /sallyport_request_duration_seconds_count\{method="POST",route="\/api\/auth\/login"/,
    );
  });
});
