import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { findProgram } from './programs';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

function binaries() {
  const onPath = findProgram('initdb');
  if (onPath) return dirname(onPath);
  if (!existsSync(DEBIAN_VERSIONS)) throw new Error('These tests need PostgreSQL: initdb was not found.');
  return join(DEBIAN_VERSIONS, readdirSync(DEBIAN_VERSIONS).sort().at(-1)!, 'bin');
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as { port: number };
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Starts a throw-away server on loopback. Its address lacks only a database's name. */
export async function startPostgres({ fsync = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'sallyport-postgres-'));
  chmodSync(folder, 0o777);
  // PostgreSQL refuses to run as root.
  const asOwner = process.getuid?.() === 0 ? ['runuser', '-u', 'postgres', '--'] : [];
  const run = (program: string, ...args: string[]) => {
    const [command, ...rest] = [...asOwner, join(binaries(), program), '-D', join(folder, 'data'), ...args];
    execFileSync(command!, rest, { cwd: folder, stdio: 'ignore' });
  };
  const port = await freePort();
  run('initdb', '-U', 'sallyport', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync');
  const options = `-p ${port} -h 127.0.0.1 -k ${folder} -c fsync=${fsync}`;
  const start = () => run('pg_ctl', '-w', '-l', join(folder, 'log'), '-o', options, 'start');
  start();
  return {
    url: `postgres://sallyport@127.0.0.1:${port}/`,
    /** Ends it without warning, and starts it again once `whileDown` has finished. */
    async crash(whileDown: () => Promise<unknown>) {
      run('pg_ctl', '-m', 'immediate', 'stop');
      await whileDown();
      start();
    },
    stop() {
      run('pg_ctl', '-m', 'immediate', 'stop');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

async function administer(url: string, statement: string) {
  const client = new pg.Client(new URL('/postgres', url).href);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

export const dropDatabase = (url: string) =>
  administer(url, `drop database if exists ${url.split('/').at(-1)} with (force)`);

export async function createDatabase(
  serverUrl: string,
  template = 'template1',
  name = `test_${randomUUID().slice(0, 8)}`,
) {
  await administer(serverUrl, `create database ${name} template ${template}`);
  return serverUrl + name;
}
