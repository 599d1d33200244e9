import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CreateBucketCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { freePort } from './postgres';
import { findProgram } from './programs';

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

function program(name: string) {
  const path = findProgram(name);
  if (!path) throw new Error(`These tests need ${name} on the PATH.`);
  return path;
}

export async function eventually<Result>(task: () => Promise<Result>, seconds = 60): Promise<Result> {
  for (const end = Date.now() + seconds * 1000; ; await sleep(250)) {
    try {
      return await task();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

async function end(child: ChildProcess, signal: NodeJS.Signals, folder: string) {
  if (child.kill(signal)) await once(child, 'exit');
  rmSync(folder, { recursive: true, force: true });
}

/** SeaweedFS on loopback, with one bucket. */
export async function startS3() {
  const folder = mkdtempSync(join(tmpdir(), 'sallyport-s3-'));
  const keys = { accessKey: 'portal', secretKey: 'portal-secret' };
  const identity = { name: 'portal', credentials: [keys], actions: ['Admin', 'Read', 'Write', 'List'] };
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities: [identity] }));
  const flags = [
    '-ip=127.0.0.1',
    '-ip.bind=127.0.0.1',
    `-dir=${folder}`,
    '-master.volumeSizeLimitMB=100',
    '-volume.max=30',
  ];
  const port = await freePort();
  for (const part of ['master', 'volume', 'filer', 's3'])
    flags.push(`-${part}.port=${part === 's3' ? port : await freePort()}`, `-${part}.port.grpc=${await freePort()}`);
  const child = spawn(program('weed'), ['server', '-s3', `-s3.config=${folder}/s3.json`, ...flags, ...OFFLINE], {
    cwd: folder,
    stdio: 'ignore',
  });
  const stop = () => end(child, 'SIGKILL', folder);
  const client = new S3Client({
    ...{ endpoint: `http://127.0.0.1:${port}`, region: 'us-east-1', forcePathStyle: true },
    credentials: { accessKeyId: keys.accessKey, secretAccessKey: keys.secretKey },
  });
  try {
    await eventually(() => client.send(new CreateBucketCommand({ Bucket: 'files' })));
    await eventually(() => client.send(new PutObjectCommand({ Bucket: 'files', Key: 'ready', Body: 'yes' })));
  } catch (error) {
    await stop();
    throw error;
  }
  const environment = {
    S3_URL: `http://127.0.0.1:${port}/files`,
    S3_ACCESS_KEY: keys.accessKey,
    S3_SECRET_KEY: keys.secretKey,
  };
  return { port, environment, stop };
}

const OFFLINE = ['-master.telemetry=false', '-s3.port.iceberg=0'];

/** Writes `privkey.pem` and `fullchain.pem`, for 127.0.0.1 and localhost. */
export function selfSign(folder: string) {
  const request =
    'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=portal -addext subjectAltName=IP:127.0.0.1,DNS:localhost';
  execFileSync('openssl', [...request.split(' '), '-keyout', 'privkey.pem', '-out', 'fullchain.pem'], {
    cwd: folder,
    stdio: 'ignore',
  });
  chmodSync(join(folder, 'privkey.pem'), 0o644);
  return { key: join(folder, 'privkey.pem'), cert: join(folder, 'fullchain.pem') };
}

/** A program that listens on loopback. `prepare` writes its files and returns its arguments. */
export async function startProgram(name: string, prepare: (folder: string, port: number) => string[], port?: number) {
  const folder = mkdtempSync(join(tmpdir(), `sallyport-${name}-`));
  chmodSync(folder, 0o777);
  port ??= await freePort();
  const child = spawn(program(name), prepare(folder, port), { cwd: folder });
  let said = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (said += text));
  const stop = () => end(child, 'SIGTERM', folder);
  await eventually(async () => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect').finally(() => socket.destroy());
  }, 20).catch(() => stop().then(() => Promise.reject(new Error(`${name} did not start: ${said}`))));
  return { port, folder, said: () => said, stop, close: () => void stop() };
}

/** nginx with the shipped configuration and a self-signed certificate. It takes the portals in turn. */
export async function startNginx(port: number, portals: string[]) {
  const nginx = await startProgram('nginx', (folder) => configureNginx(folder, port, portals), port);
  return { ...nginx, ca: readFileSync(join(nginx.folder, 'fullchain.pem')) };
}

function configureNginx(folder: string, port: number, portals: string[]) {
  selfSign(folder);
  const site = readFileSync('deploy/nginx.conf', 'utf8')
    .replace('server 127.0.0.1:3000;', portals.map((url) => `server ${new URL(url).host};`).join(' '))
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/etc/letsencrypt/live/portal.example.com', folder);
  const places = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${folder}/${kind};`,
  );
  const settings = `daemon off; pid ${folder}/pid; error_log stderr; events {} http { access_log off; ${places.join(' ')} ${site} }`;
  writeFileSync(join(folder, 'nginx.conf'), `${process.getuid?.() === 0 ? 'user nobody nogroup;' : ''} ${settings}`);
  return ['-e', 'stderr', '-c', join(folder, 'nginx.conf')];
}
