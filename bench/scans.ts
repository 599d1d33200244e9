// Usage: npm run bench:scans -- [SHARE], where 0.1 makes each file a tenth of its size
import { appendFileSync, mkdtempSync, openAsBlob, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { signedInOverHttp } from '../tests/support/http';
import { runSallyport } from '../tests/support/process';
import { memoryOf, timed } from './figures';

const folder = mkdtempSync(join(tmpdir(), 'sallyport-bench-'));
const SHARE = Number(process.argv[2] ?? 1);
const RULES_PER_HOST = 100;

/** A Nessus file with 100 results on each host, of 500 rules. */
function nessusFile(results: number, wordsEach: number): string {
  const path = join(folder, 'scan.nessus');
  const prose = (seed: number): string =>
    Array.from({ length: wordsEach }, (_, word) =>
      ((seed * 7919 + word * 104_729) % 1_679_616).toString(36).padStart(4, 'a'),
    ).join(' ');
  writeFileSync(path, '<NessusClientData_v2><Report>');
  for (let host = 0; host < results / RULES_PER_HOST; host += 1) {
    const items = Array.from({ length: RULES_PER_HOST }, (_, index) => {
      const rule = (host % 5) * RULES_PER_HOST + index;
      return `<ReportItem pluginID="${rule}" pluginName="Rule ${rule}" severity="${rule % 5}" port="${index % 7}" protocol="tcp"><description>${prose(rule)}</description><plugin_output>${prose(host + rule)}</plugin_output></ReportItem>\n`;
    });
    appendFileSync(path, `<ReportHost name="host-${host}.example.com">${items.join('')}</ReportHost>`);
  }
  appendFileSync(path, '</Report></NessusClientData_v2>');
  return path;
}

const server = runSallyport(['demo', '--port', '0', '--data', join(folder, 'data')]);
try {
  const url = await server.ready;
  const admin = await signedInOverHttp(
    url,
    JSON.parse(readFileSync(join(folder, 'data/demo-accounts.json'), 'utf8'))[0],
  );
  const projects: { id: string }[] = (await admin.get('/projects')).projects;
  // The children that made the demo's reports end when they have been idle.
  await sleep(21_000);

  async function measure(results: number, wordsEach: number): Promise<string> {
    const path = nessusFile(results, wordsEach);
    const form = new FormData();
    form.append('projectId', projects.pop()?.id ?? '');
    form.append('file', await openAsBlob(path), 'scan.nessus');
    const [idle, began, waits] = [memoryOf(server.pid), performance.now(), [] as number[]];
    let [{ scan }, peak] = [await admin.post('/scans', form), idle];
    while (scan.status === 'queued' || scan.status === 'running') {
      await sleep(100);
      waits.push(await timed(() => admin.get('/customers')));
      if (waits.length % 3 > 0) continue;
      peak = Math.max(peak, memoryOf(server.pid));
      ({ scan } = await admin.get(`/scans/${scan.id}`));
    }
    const seconds = ((performance.now() - began) / 1000).toFixed(1);
    const p95 = waits.sort((a, b) => a - b)[Math.floor(waits.length * 0.95)]?.toFixed(0);
    console.log(
      `Import of ${results} results, ${(statSync(path).size / 1e6).toFixed(0)} MB: ${scan.status} in ${seconds} s, ${(peak - idle).toFixed(0)} MB more memory, other requests' p95 ${p95} ms`,
    );
    return scan.id;
  }

  await measure(47_000 * SHARE, 198);
  await measure(10_000 * SHARE, 20);
  const id = await measure(100_000 * SHARE, 20);
  for (const path of [
    'rules?limit=50',
    'rules?limit=50&status=new&severity=high',
    'rules?limit=50&q=host-77',
    'observations?ruleId=7&sort=host',
    'ports',
  ]) {
    const times = [];
    for (let run = 0; run < 3; run += 1) times.push(await timed(() => admin.get(`/scans/${id}/${path}`)));
    console.log(`At ${100_000 * SHARE} observations, ${path}: median ${times.sort((a, b) => a - b)[1]?.toFixed(0)} ms`);
  }
  console.log(
    `Dismissing a rule on ${200 * SHARE} hosts: ${(await timed(() => admin.post(`/scans/${id}/dismiss`, { ruleIds: ['7'] }))).toFixed(0)} ms`,
  );
} finally {
  await server.stop();
  rmSync(folder, { recursive: true, force: true });
}
