import { execFile, execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { Agent, fetch } from 'undici';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { requireClean } from '@server/platform/antivirus';
import { readConfig } from '@server/platform/config';
import { migrate } from '@server/platform/database/migrate';
import { openServerDatabase } from '@server/platform/database/server';
import { openBoss } from '@server/platform/jobs/store';
import { openFileStore } from '@server/platform/files';
import { openStorage } from '@server/platform/storage/open';
import { freePort, startPostgres } from '../support/postgres';
import { selfSign, startNginx, startProgram } from '../support/services';

// The real programs that an operator puts beside the portal.

const folder = mkdtempSync(join(tmpdir(), 'sallyport-beside-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

function write(place: string, name: string, content: string | Buffer) {
  writeFileSync(join(place, name), content);
  return join(place, name);
}
async function running<Program extends { stop(): unknown }>(starting: Promise<Program>) {
  const program = await starting;
  onTestFinished(async () => void (await program.stop()));
  return program;
}
async function listening(server: ReturnType<typeof createServer>) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

describe('clamd', () => {
  const infected = Buffer.alloc(30_000_000, 'The test’s own virus. ');
  const signature = `${createHash('sha256').update(infected).digest('hex')}:${infected.length}:Test.Virus`;
  const documented = /```text\n(AlertExceedsMax[^`]+)```/.exec(readFileSync('docs/outside-services.md', 'utf8'))![1]!;
  const DEBIAN = 'MaxFileSize 25M\nMaxScanSize 100M\nStreamMaxLength 500M';

  async function clamd(settings: string) {
    const { port } = await running(
      startProgram('clamd', (place, port) => {
        write(place, 'test.hsb', signature);
        const lines = `Foreground yes\nTCPAddr 127.0.0.1\nTCPSocket ${port}\nDatabaseDirectory ${place}\n${settings}\n`;
        return ['-c', write(place, 'clamd.conf', lines)];
      }),
    );
    return (content: Buffer | string) => requireClean(`tcp://127.0.0.1:${port}`, write(folder, 'upload', content));
  }

  test('set up as the docs say, it finds a virus in 30 MB', async () => {
    const scan = await clamd(documented);
    await expect(scan(infected)).rejects.toThrow('Test.Virus');
    expect(await scan(infected.subarray(1))).toBeUndefined();
  });

  test('with Debian’s limits, a file that it does not scan is refused', async () => {
    await expect((await clamd(DEBIAN))(infected)).rejects.toThrow('must set its AlertExceedsMax');
    await expect((await clamd(`${DEBIAN}\nAlertExceedsMax yes`))(infected)).rejects.toMatchObject({ status: 413 });
  });
});

test('nginx takes a thousand ids, and logs no token while the portal is down', async () => {
  const portal = createServer({ maxHeaderSize: 65_536 }, (_, response) => response.end());
  const nginx = await running(startNginx(await freePort(), [`http://127.0.0.1:${await listening(portal)}`]));
  const dispatcher = new Agent({ connect: { ca: nginx.ca }, pipelining: 0 });
  const statusOf = async (path: string) =>
    (await fetch(`https://127.0.0.1:${nginx.port}${path}`, { dispatcher })).status;
  expect(await statusOf(`/api/findings?${`id=${crypto.randomUUID()}&`.repeat(1000)}`)).toBe(200);
  portal.close().closeAllConnections();
  expect(await statusOf('/auth/reset?token=must-stay-secret')).toBe(502);
  await nginx.stop();
  expect(nginx.said()).not.toContain('must-stay-secret');
});

test('compose hands every setting in .env to the portal', () => {
  const settings = [...readFileSync('server/platform/config.ts', 'utf8').matchAll(/^ {2}([A-Z\d_]+):/gm)]
    .map(([, name]) => name!)
    .filter((name) => name !== 'DATABASE_URL');
  expect(settings).toEqual(expect.arrayContaining(['BACKUP_PASSPHRASE', 'CLAMAV_URL', 'TRUSTED_PROXIES']));
  write(folder, '.env', [...settings, 'POSTGRES_PASSWORD'].map((name) => `${name}=given`).join('\n'));
  copyFileSync('deploy/compose.yaml', join(folder, 'compose.yaml'));
  const options = { cwd: folder, env: { PATH: process.env.PATH }, encoding: 'utf8' } as const;
  const resolved = execFileSync('docker-compose', ['-f', 'compose.yaml', 'config'], options);
  expect(settings.filter((name) => !resolved.includes(`${name}: given`))).toEqual([]);
});

test('PgBouncer in session mode, under a private CA, carries migrations, jobs and notifications', async () => {
  const postgres = await running(startPostgres());
  const bouncer = await running(
    startProgram('pgbouncer', (place, port) => {
      const { key, cert } = selfSign(place);
      const ini = `[databases]\n* = host=127.0.0.1 port=${new URL(postgres.url).port} timezone=Asia/Tokyo\n[pgbouncer]
listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\npool_mode = session
auth_type = trust\nauth_file = ${write(place, 'users', '"sallyport" ""')}
client_tls_sslmode = require\nclient_tls_key_file = ${key}\nclient_tls_cert_file = ${cert}\n`;
      return [...(process.getuid?.() === 0 ? ['-u', 'postgres'] : []), write(place, 'pgbouncer.ini', ini)];
    }),
  );
  const url = `postgres://sallyport@localhost:${bouncer.port}/postgres?sslmode=verify-full`;
  await expect(openServerDatabase(url)).rejects.toThrow('self-signed certificate');
  const database = await openServerDatabase(`${url}&sslrootcert=${bouncer.folder}/fullchain.pem`);
  onTestFinished(() => database.close());
  await migrate(database);
  await (await openBoss(database, console.error)).stop({ graceful: false });
  const { rows } = await database.executeSql(
    "select current_setting('jit') as jit, current_setting('timezone') as zone",
  );
  expect(rows).toEqual([{ jit: 'off', zone: 'UTC' }]);
  const heard: string[] = [];
  await database.listen('test', (text) => heard.push(text), console.error);
  await database.executeSql("notify test, 'hello'");
  await expect.poll(() => heard).toEqual(['hello']);
});

test('an upload outlasts a 503 from S3, and a refusal is not repeated', async () => {
  const [statuses, bodies] = [[503, 200, 403], [] as string[]];
  const s3: RequestListener = async (request, response) => {
    bodies.push(String(await buffer(request)));
    response.writeHead(statuses.shift()!).end();
  };
  const S3_URL = `http://127.0.0.1:${await listening(createServer(s3))}/files`;
  const storage = await openStorage(readConfig({ data: folder }, { S3_URL, S3_ACCESS_KEY: 'a', S3_SECRET_KEY: 'b' }));
  await storage.put('name', write(folder, 'upload', 'whole'));
  await expect(storage.put('name', write(folder, 'upload', 'refused'))).rejects.toThrow('cannot be reached');
  expect(bodies).toEqual(['whole', 'whole', 'refused']);
});

test('a file that is removed from a bucket leaves no copy on the disk', async () => {
  const s3: RequestListener = ({ url }, response) =>
    response.end(url!.includes('list-type') ? '<ListBucketResult></ListBucketResult>' : 'pixels');
  const S3_URL = `http://127.0.0.1:${await listening(createServer(s3))}/files`;
  const files = await openFileStore(readConfig({ data: folder }, { S3_URL, S3_ACCESS_KEY: 'a', S3_SECRET_KEY: 'b' }));
  const copies = [await files.localPath('name'), await files.printPath('name')];
  expect(copies.filter(existsSync)).toHaveLength(2);
  await files.remove('name');
  expect(copies.filter(existsSync)).toEqual([]);
});

test('tinyproxy carries calls and files, and private addresses stay refused', async () => {
  const { key, cert } = selfSign(folder);
  const port = await listening(
    createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_, reply) => reply.end()),
  );
  const proxy = await running(
    startProgram('tinyproxy', (place, port) => {
      const lines = `Listen 127.0.0.1\nPort ${port}\nTimeout 20\nBasicAuth me secret\nLogLevel Connect\nLogFile "${place}/log"\n`;
      return ['-d', '-c', write(place, 'tinyproxy.conf', lines)];
    }),
  );
  // Node reads a further CA only as it starts.
  const script = `import { readConfig } from './server/platform/config.ts';
    import { outboundFetch } from './server/platform/outbound/client.ts';
    import { openStorage } from './server/platform/storage/open.ts';
    const proxied = { HTTPS_PROXY: 'http://me:secret@127.0.0.1:${proxy.port}', OUTBOUND_ALLOW: '127.0.0.1/32,::1/128' };
    const configOf = (more) => readConfig({ data: '.' }, { ...proxied, ...more });
    for (const more of [{}, { PROXY_RESOLVES: 'on' }, { NO_PROXY: 'example.com, localhost' }, { OUTBOUND_ALLOW: '' },
      { OUTBOUND_ALLOW: '', PROXY_RESOLVES: 'on' }, { HTTPS_PROXY: '127.0.0.1:${proxy.port}' }])
      console.log(await outboundFetch(configOf(more), 'https://localhost:${port}').then(({ status }) => String(status), String));
    const bucket = { S3_URL: 'https://127.0.0.1:${port}/files', S3_ACCESS_KEY: 'a', S3_SECRET_KEY: 'b' };
    await (await openStorage(configOf(bucket))).delete('name');
    process.exit();`;
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: cert, TSX_TSCONFIG_PATH: 'server/tsconfig.json' };
  const args = ['--import', 'tsx', '--input-type=module', '-e', script];
  const { stdout } = await promisify(execFile)(process.execPath, args, { env });
  const refused = expect.stringContaining('not a public address');
  expect(stdout.trim().split('\n')).toEqual(['200', '200', '200', refused, refused, expect.stringContaining('(407)')]);
  const tunnels = readFileSync(join(proxy.folder, 'log'), 'utf8').match(/(?<=CONNECT )[\w.]+/g);
  expect(tunnels).toEqual(['127.0.0.1', 'localhost', '127.0.0.1', '127.0.0.1']);
});
