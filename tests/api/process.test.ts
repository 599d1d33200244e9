import { once } from 'node:events';
import fs, { mkdtempSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { afterAll, expect, inject, onTestFinished, test, vi } from 'vitest';
import { openEmbeddedDatabase } from '@server/platform/database/embedded';
import { copyOfDemo } from '../support/database';
import { pdfText } from '../support/documents';
import { demoClients, signedInOverHttp } from '../support/http';
import { createDatabase } from '../support/postgres';
import { runSallyport } from '../support/process';

const { folder, postgresUrl } = inject('template');
const newFolder = () => mkdtempSync(join(folder, 'process-'));
const { data, ...environment } = await copyOfDemo();
const startDemo = () => runSallyport(['demo', '--port', '0', '--data', data], environment);

let demo = startDemo();
afterAll(() => demo.stop('SIGKILL'));

async function refusal(args: string[], variables = {}) {
  const { exited, output } = runSallyport(args, variables);
  return { code: await exited, lines: output.stderr.trimEnd().split('\n') };
}

test(
  'after kill -9, every write that was answered is there, and a report that was rendering finishes',
  { timeout: 240_000 },
  async () => {
    const accounts = JSON.parse(await demo.ready.then(() => readFileSync(join(data, 'demo-accounts.json'), 'utf8')));
    expect(accounts).toHaveLength(11);
    const admin = await signedInOverHttp(await demo.ready, accounts[0]);
    const [{ id }] = (await admin.get('/assessments?stage=testing')).assessments;
    const [vendor] = (await admin.get('/vendors')).vendors;
    await admin.post(`/assessments/${id}/findings`, {
      title: 'Long evidence',
      severity: 'low',
      evidence: 'A line of evidence.\n\n'.repeat(5000),
    });

    const answered: string[] = [];
    const writing = (async () => {
      for (;;)
        answered.push(
          (await admin.post(`/vendors/${vendor.id}/customers`, { name: `Survivor ${answered.length}` })).customer.id,
        );
    })().catch(() => undefined);
    await expect.poll(() => answered.length, { timeout: 60_000 }).toBeGreaterThan(20);
    const { report } = await admin.post(`/assessments/${id}/reports`, { format: 'pdf' });
    const status = async () => (await admin.get(`/assessments/${id}/reports?id=${report.id}`)).reports[0].status;
    await expect.poll(status, { timeout: 60_000, interval: 10 }).toBe('running');
    await demo.stop('SIGKILL');
    await writing;

    demo = startDemo();
    admin.url = await demo.ready;
    const stored = (await admin.get('/customers?q=Survivor&limit=1000')).customers.map((customer: any) => customer.id);
    expect(stored).toEqual(expect.arrayContaining(answered));
    await expect.poll(status, { timeout: 120_000, interval: 250 }).toBe('done');
    expect(await pdfText(await admin.download(report.url))).toContain('Long evidence');
  },
);

test('a second process on one data folder exits with one line', async () => {
  await demo.ready;
  expect(await refusal(['demo', '--port', '0', '--data', data])).toEqual({
    code: 1,
    lines: [`Another Sallyport process is using the data folder ${data}.`],
  });
});

test('SIGTERM ends the portal cleanly, and serve refuses what the demo left', async () => {
  await demo.ready;
  expect(await demo.stop()).toBe(0);
  expect(await refusal(['serve', '--port', '0', '--data', data], environment)).toEqual({
    code: 1,
    lines: [expect.stringContaining("holds the demo's sample firm")],
  });
});

test(
  'a first start lets people sign in early, and one that is killed is finished by the next',
  { timeout: 400_000 },
  async () => {
    const fresh = newFolder();
    const database = { DATABASE_URL: postgresUrl && (await createDatabase(postgresUrl)) };
    async function start() {
      const run = runSallyport(['demo', '--port', '0', '--data', fresh], database);
      onTestFinished(async () => void (await run.stop('SIGKILL')));
      const early = () => /sign in at (\S+)\n/.exec(run.output.stdout)?.[1];
      await expect.poll(early, { timeout: 150_000 }).toBeDefined();
      return { ...run, url: early()!, health: async () => (await fetch(`${early()}/api/health`)).status };
    }
    const first = await start();
    // On a busy machine a sign-in here could outlast every stage, and leave the next start nothing to finish.
    expect(await first.health()).toBe(503);
    await first.stop('SIGKILL');

    const second = await start();
    const admin = await demoClients(second.url, fresh)('admin');
    expect(await second.health()).toBe(503);
    const quoted = Object.keys(inject('template').ids).filter((key) => key.endsWith('.project'));
    expect((await admin.get('/projects')).count).toBeGreaterThanOrEqual(quoted.length);
    expect((await admin.get('/retests?status=waiting')).count).toBe(1);
    await second.ready;
    expect(await second.health()).toBe(200);
    const [{ id }] = (await admin.get('/assessments?stage=closed&q=Online banking')).assessments;
    const { reports } = await admin.get(`/assessments/${id}/reports`);
    expect(new Set(reports.map(({ status }: any) => status))).toEqual(new Set(['done']));
  },
);

test('a port in use, or a bad flag, exits with one line', async () => {
  const taken = createServer().listen(0, '127.0.0.1');
  await once(taken, 'listening');
  const { port } = taken.address() as { port: number };
  expect(await refusal(['serve', '--port', `${port}`, '--data', newFolder()])).toEqual({
    code: 1,
    lines: [`Port ${port} is in use. Choose another with --port.`],
  });
  taken.close();
  expect(await refusal(['serve', '--port', 'http'])).toEqual({
    code: 1,
    lines: ['--port must be a number from 0 to 65535.'],
  });
});

test.skipIf(postgresUrl)('a commit on the embedded database reaches fsync', async () => {
  const database = await openEmbeddedDatabase(data);
  const fsync = vi.spyOn(fs, 'fsyncSync');
  await database.transaction((tx) => tx.execute(sql`update firm set name = 'Synced'`));
  expect(fsync).toHaveBeenCalled();
  fsync.mockRestore();
  await database.close();
});
