import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { demoClients } from '../../tests/support/http';
import { createDatabase, freePort, startPostgres } from '../../tests/support/postgres';
import { runSallyport } from '../../tests/support/process';
import { startS3 } from '../../tests/support/services';
import { startSmtp } from '../../tests/support/smtp';
import { startLoad } from './load';
import { switchable } from './switchable';

const ROUNDS = Number(parseArgs({ options: { rounds: { type: 'string', default: '50' } } }).values.rounds);
const OUTAGE_MS = 3000;

const folder = mkdtempSync(join(tmpdir(), 'sallyport-faults-'));
const [postgres, s3, smtp] = await Promise.all([startPostgres({ fsync: true }), startS3(), startSmtp()]);
const [storage, mail] = [await switchable(s3.port), await switchable(Number(new URL(smtp.url).port))];
const shared = {
  ...s3.environment,
  S3_URL: s3.environment.S3_URL.replace(`:${s3.port}`, `:${storage.port}`),
  SMTP_URL: `smtp://127.0.0.1:${mail.port}`,
  ENCRYPTION_KEY: randomBytes(32).toString('base64'),
};

interface Portal {
  url: string;
  dataDir: string;
  process: ReturnType<typeof runSallyport>;
  start(): Promise<unknown>;
}

async function startPortal(name: string, DATABASE_URL?: string): Promise<Portal> {
  const [port, dataDir] = [String(await freePort()), join(folder, name)];
  const run = (): Portal['process'] =>
    runSallyport(['demo', '--port', port, '--data', dataDir], { ...shared, DATABASE_URL });
  const portal: Portal = {
    url: `http://127.0.0.1:${port}`,
    dataDir,
    process: run(),
    start: () => (portal.process = run()).ready,
  };
  await portal.process.ready;
  return portal;
}

async function failDiskWrites(portal: Portal, isEmbedded: boolean): Promise<void> {
  const limitFileSize = (bytes: string): unknown =>
    execFileSync('prlimit', [`--pid=${portal.process.pid}`, `--fsize=${bytes}:`]);
  limitFileSize('0');
  // An embedded database that cannot write its log ends the process, as a PostgreSQL server would, to be started again.
  if (isEmbedded) return void (await portal.process.exited.then(() => portal.start()));
  await sleep(OUTAGE_MS);
  limitFileSize('unlimited');
}

async function torment(label: string, databaseUrl?: string): Promise<void> {
  const first = await startPortal(label, databaseUrl);
  const portals = databaseUrl ? [first, await startPortal('second', databaseUrl)] : [first];
  const mailsTo = (address: string): number =>
    smtp.received.filter(({ recipients }) => recipients.includes(address)).length;
  const load = await startLoad(
    await demoClients(first.url, first.dataDir)('admin'),
    portals.map(({ url }) => url),
    mailsTo,
  );
  try {
    for (let round = 0; round < ROUNDS; round += 1) {
      await load.acknowledged(10).then(() => sleep((round * 617) % 1000));
      // With two processes, every other round leaves one of them running.
      const victims = round % 2 === 0 ? [first] : portals;
      await Promise.all(victims.map((portal) => portal.process.stop('SIGKILL').then(() => portal.start())));
    }
    if (databaseUrl) await load.acknowledged(10).then(() => postgres.crash(() => sleep(OUTAGE_MS)));
    await load.acknowledged(10);
    for (const service of [mail, storage]) service.setDown(true);
    await sleep(OUTAGE_MS);
    for (const service of [mail, storage]) service.setDown(false);
    await load.acknowledged(10);
    await failDiskWrites(first, !databaseUrl);
    await load.acknowledged(10);
    console.log(`${label}, ${ROUNDS} rounds of kill -9 and each outage: nothing lost of ${await load.verify()}.`);
  } catch (error) {
    for (const { process: portal } of portals)
      console.error(portal.output.stdout.slice(-3000), portal.output.stderr.slice(-3000));
    throw error;
  } finally {
    await load.stop();
    await Promise.all(portals.map((portal) => portal.process.stop('SIGKILL')));
  }
}

try {
  await torment('PostgreSQL', await createDatabase(postgres.url));
  await torment('Embedded');
} finally {
  for (const service of [mail, storage, postgres]) service.stop();
  await Promise.all([s3.stop(), smtp.close()]);
  rmSync(folder, { recursive: true, force: true });
}
