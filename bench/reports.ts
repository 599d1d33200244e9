// Usage: npm run bench:reports -- [FINDINGS…]
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { fileForm } from '../tests/support/client';
import { demoClients } from '../tests/support/http';
import { runSallyport } from '../tests/support/process';
import { percentile, timed } from './figures';
import { asWritten, findingOf, words } from './reports/findings';
import { screenshots } from './reports/screenshots';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100, 1000];
/** A longer report is rendered once in each format, and not edited. */
const SHORT = 200;

interface Run {
  seconds: number;
  megabytes: number;
  waits?: number[];
}

const run = promisify(execFile);
const folder = mkdtempSync(join(tmpdir(), 'sallyport-bench-'));

async function renderersOf(pid: number): Promise<number[]> {
  const { stdout } = await run('ps', ['-o', 'pid=,args=', '--ppid', String(pid)]).catch(() => ({ stdout: '' }));
  return stdout.split('\n').flatMap((line) => (line.includes('render.child') ? parseInt(line) : []));
}

const peakMegabytes = (pid: number): number =>
  Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
const secondsOf = (runs: Run[]): number =>
  percentile(
    runs.map(({ seconds }) => seconds),
    0.5,
  );
const costOf = (runs: Run[]): string =>
  `${secondsOf(runs).toFixed(2)} s and ${Math.max(...runs.map(({ megabytes }) => megabytes)).toFixed(0)} MB`;
const listDuring = (runs: Run[]): string =>
  `list p95 ${percentile(
    runs.flatMap(({ waits = [] }) => waits),
    0.95,
  ).toFixed(0)} ms; machine load ${loadavg()[0]?.toFixed(1)}`;

async function baseline(format: string): Promise<Run> {
  const began = performance.now();
  const { stdout } = await run(process.execPath, ['bench/reports/baseline.mjs', format, folder]);
  return { seconds: (performance.now() - began) / 1000, megabytes: Number(stdout) };
}

const server = runSallyport(['demo', '--port', '0', '--data', join(folder, 'data')]);
try {
  const screenshotOf = await screenshots(() => words(12));
  const admin = await demoClients(await server.ready, join(folder, 'data'))('admin');
  const { assessments }: { assessments: { id: string; findingCount: number }[] } =
    await admin.get('/assessments?stage=testing');
  const { id, findingCount } = assessments.toSorted((a, b) => a.findingCount - b.findingCount)[0]!;
  const path = `/assessments/${id}`;
  const [written, ids]: [object[], string[]] = [[], []];
  let [begun, imageBytes] = [0, 0];

  async function addFindings(size: number): Promise<void> {
    while (begun < size) {
      const number = (begun += 1);
      const finding = findingOf(number);
      const { bytes, ...image } = await screenshotOf(number);
      const name = `${number}.${image.type}`;
      writeFileSync(join(folder, name), bytes);
      imageBytes += bytes.length;
      const { upload } = await admin.post(`${path}/uploads`, fileForm(name, bytes));
      ids.push((await admin.post(`${path}/findings`, asWritten(finding, upload.url))).finding.id);
      written.push({ ...finding, image: { ...image, name } });
    }
  }

  async function preview(format: string): Promise<Run> {
    const waits: number[] = [];
    let isRendering = true;
    const listing = (async () => {
      while (isRendering) {
        waits.push(await timed(() => admin.get('/customers')));
        await sleep(100);
      }
    })();
    const began = performance.now();
    let { report } = await admin.post(`${path}/reports`, { format });
    while (report.status === 'queued' || report.status === 'running') {
      await sleep(Math.max(30, (performance.now() - began) / 30));
      [report] = (await admin.get(`${path}/reports?id=${report.id}`)).reports;
    }
    const seconds = (performance.now() - began) / 1000;
    isRendering = false;
    await listing;
    if (report.status !== 'done' || report.warnings.length > 0)
      throw new Error(report.error ?? report.warnings.join(' '));
    return { seconds, waits, megabytes: Math.max(...(await renderersOf(server.pid)).map(peakMegabytes)) };
  }

  /** Like the baseline, each run starts a new process. */
  async function compare(format: string, rounds: number): Promise<void> {
    const [ours, bare]: [Run[], Run[]] = [[], []];
    for (let round = 0; round < rounds; round += 1) {
      for (const pid of await renderersOf(server.pid)) process.kill(pid);
      bare.push(await baseline(format));
      ours.push(await preview(format));
    }
    const ratio = (secondsOf(ours) / secondsOf(bare)).toFixed(2);
    console.log(`  ${format}: ${costOf(ours)}; baseline ${costOf(bare)}; ${ratio} times; ${listDuring(ours)}`);
  }

  /** Each edit adds a paragraph to another finding, which moves all that follows it. */
  async function edit(format: string): Promise<void> {
    const runs: Run[] = [];
    for (let round = 0; round < 5; round += 1) {
      const { finding } = await admin.get(`/findings/${ids[round % ids.length]}`);
      const impact = `${finding.impact}\n\nThe ${words(30)}.`;
      await admin.post(`/findings/${finding.id}`, { version: finding.version, impact });
      // The writing desk asks for a preview after a pause of this length.
      await sleep(1000);
      runs.push(await preview(format));
    }
    console.log(`  ${format} again after one edit: ${costOf(runs)}; ${listDuring(runs)}`);
  }

  for (const size of SIZES) {
    await Promise.all([addFindings(size), addFindings(size), addFindings(size)]);
    writeFileSync(join(folder, 'findings.json'), JSON.stringify(written));
    console.log(
      `${size} findings with ${(imageBytes / 1e6).toFixed(0)} MB of screenshots, beside the assessment's own ${findingCount}`,
    );
    for (const format of ['pdf', 'docx']) {
      await compare(format, size > SHORT ? 1 : 3);
      if (size <= SHORT) await edit(format);
    }
  }
} finally {
  await server.stop();
  rmSync(folder, { recursive: true, force: true });
}
