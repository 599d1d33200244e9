import assert from 'node:assert/strict';
import { appendFileSync, mkdtempSync, openAsBlob, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '@contract/limits';
import { chatClient } from '../tests/support/chat';
import { fileForm } from '../tests/support/client';
import { png } from '../tests/support/factories';
import { demoClients } from '../tests/support/http';
import { createDatabase, startPostgres } from '../tests/support/postgres';
import { BUILT, runSallyport } from '../tests/support/process';
import { eventually } from '../tests/support/services';
import { timed } from './figures';

/** For each process, the portal's children included. */
const MEMORY_CAP = 1536 * 1024 * 1024;

const folder = mkdtempSync(join(tmpdir(), 'sallyport-limits-'));
const postgres = await startPostgres();
const portal = runSallyport(
  ['demo', '--port', '0', '--data', folder],
  { DATABASE_URL: await createDatabase(postgres.url) },
  [`--data=${MEMORY_CAP}`, process.execPath, ...BUILT],
  { command: 'prlimit' },
);

/** `prepare` makes an input of a size, and returns the call that sends it. */
async function straddle(label: string, limit: number, prepare: (size: number) => unknown): Promise<void> {
  const served = await timed((await prepare(limit)) as () => Promise<unknown>);
  const over = (await prepare(limit + 1)) as () => Promise<unknown>;
  let reason = '';
  const refused = await timed(() => over().catch((error: Error) => (reason = error.message)));
  assert.ok(reason, `${label}: one more than the limit was served.`);
  const message = /"message":"(.*?)","/.exec(reason)?.[1] ?? reason;
  console.log(
    `${label}: served in ${served.toFixed(0)} ms, one more refused in ${refused.toFixed(0)} ms with “${message}”`,
  );
}

async function sizedFile(bytes: number, [start, filler, end]: string[], fields = {}): Promise<FormData> {
  const path = join(folder, 'sized');
  const block = (filler ?? '').repeat(Math.ceil(1e6 / (filler?.length ?? 1)));
  writeFileSync(path, start ?? '');
  while (statSync(path).size + block.length + 100 < bytes) appendFileSync(path, block);
  appendFileSync(path, (end ?? '').padStart(bytes - statSync(path).size));
  const form = fileForm('file', '', fields);
  form.set('file', await openAsBlob(path), 'file.txt');
  return form;
}

try {
  const url = await portal.ready;
  const as = demoClients(url, folder);
  const [admin, caller] = [await as('admin'), await as('proofreader')];
  const [{ id, projectId, findingCount }] = (await admin.get('/assessments?stage=testing')).assessments;
  const path = `/assessments/${id}`;
  const write = (more: object): Promise<unknown> =>
    admin.post(`${path}/findings`, { title: 'At the limit', severity: 'low', ...more });
  const importing = (form: FormData) => async () => {
    let { scan } = await admin.post('/scans', form);
    while (['queued', 'running'].includes(scan.status))
      ({ scan } = await sleep(100).then(() => admin.get(`/scans/${scan.id}`)));
    if (scan.status !== 'done') throw new Error(scan.error);
  };

  await straddle('JSON body', LIMITS.jsonBodyBytes, (size) => async () => {
    const headers = { 'x-requested-with': 'bench', 'content-type': 'application/json' };
    const reply = await fetch(`${url}/api/auth/forgot`, {
      method: 'POST',
      headers,
      body: '{"email":"a@example.com"}'.padEnd(size),
    });
    if (!reply.ok) throw new Error(await reply.text());
  });
  await straddle('Text field', LIMITS.textCharacters, (size) => () => write({ description: 'x'.repeat(size) }));
  await straddle('Upload', LIMITS.uploadBytes, async (size) => {
    const form = await sizedFile(size, ['', 'text ', '']);
    return () => admin.post(`${path}/uploads`, form);
  });
  await straddle('Image', LIMITS.imagePixels / 10_000, async (height) => {
    const form = fileForm('image.png', await png(10_000, height));
    return () => admin.post(`${path}/uploads`, form);
  });
  const item = `<ReportItem pluginID="1" pluginName="Rule" severity="1" port="1" protocol="tcp"><plugin_output>${'output '.repeat(7000)}</plugin_output></ReportItem>`;
  const [start, end] = [
    '<NessusClientData_v2><Report><ReportHost name="a.example">',
    '</ReportHost></Report></NessusClientData_v2>',
  ];
  await straddle('Scan file', LIMITS.scanBytes, async (size) =>
    importing(await sizedFile(size, [start, item, end], { projectId })),
  );
  await straddle('Nesting', LIMITS.scanNesting - 3, (depth) =>
    importing(fileForm('deep.nessus', start + '<a>'.repeat(depth) + '</a>'.repeat(depth) + end, { projectId })),
  );

  for (let count = findingCount + 1; count < LIMITS.findingsPerReport; count += 1) await write({});
  await straddle('Findings in a report', LIMITS.findingsPerReport, (count) => async () => {
    if (count > LIMITS.findingsPerReport) await write({});
    const { report } = await admin.post(`${path}/reports`, { format: 'pdf' });
    await eventually(() => admin.download(report.url), 300);
  });

  const [asker, staff] = await Promise.all(
    ['customer-admin', 'sales'].map(async (key) => chatClient(url, (await (await as(key)).get('/chattoken')).token)),
  );
  await straddle('Chat message', 4000, (size) => async () => {
    await asker?.ask('end');
    if (!(await asker?.ask('start', { topic: 'Limit', message: 'x'.repeat(size) }))) throw new Error('false');
  });
  for (const client of [asker, staff]) client?.socket.close();

  // The calls must fall within one minute of the clock.
  if (Date.now() % 60_000 > 30_000) await sleep(60_000 - (Date.now() % 60_000));
  for (let made = 1; made < LIMITS.callsPerMinute; made += 1) await caller.get('/industries');
  await straddle('Calls in a minute', LIMITS.callsPerMinute, () => () => caller.get('/industries'));
} finally {
  await portal.stop();
  postgres.stop();
  rmSync(folder, { recursive: true, force: true });
}
