import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import sharp from 'sharp';
import { fileForm } from '../tests/support/client';
import { signedInOverHttp } from '../tests/support/http';
import { runSallyport } from '../tests/support/process';

const run = promisify(execFile);
const folder = mkdtempSync(join(tmpdir(), 'sallyport-bench-'));
const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100, 1000];
const WORDS =
  'the server accepts a request from any user and returns session token without checking that account owner could read stored data through this parameter which an attacker controls'.split(
    ' ',
  );

let state = 1;
const random = (below: number): number => (state = (state * 48_271) % 2_147_483_647) % below;

/** Sentences, with a word of inline code in every third. */
function prose(length: number): string {
  let text = '';
  for (let sentence = 0; text.length < length; sentence += 1) {
    const words = Array.from({ length: 14 }, () => WORDS[random(WORDS.length)]);
    if (sentence % 3 === 1) words[5] = `\`${words[5]}\``;
    text += `The ${words.join(' ')}. `;
  }
  return text.trim();
}

/** Lines of marks on white, which compress as a screenshot of text does. */
function screenshot(): Promise<Buffer> {
  const [width, height] = [1280, 720];
  const pixels = Buffer.alloc(width * height * 3, 255);
  for (let y = 20; y < height - 20; y += 1)
    for (let x = 40; y % 30 < 10 && x < 1100; x += 1)
      if (random(3) === 0) pixels.fill(random(4) * 50, (y * width + x) * 3, (y * width + x + 1) * 3);
  return sharp(pixels, { raw: { width, height, channels: 3 } })
    .png()
    .toBuffer();
}

async function childrenOf(pid: number): Promise<number[]> {
  const { stdout } = await run('ps', ['-o', 'pid=,args=', '--ppid', String(pid)]).catch(() => ({ stdout: '' }));
  return stdout.split('\n').flatMap((line) => (line.includes('render.child') ? parseInt(line) : []));
}

const peakMegabytes = (pid: number): number =>
  Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
const median = (values: number[]): number => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;

const server = runSallyport(['demo', '--port', '0', '--data', join(folder, 'data')]);
try {
  const admin = await signedInOverHttp(
    await server.ready,
    JSON.parse(readFileSync(join(folder, 'data/demo-accounts.json'), 'utf8'))[0],
  );
  const { assessments }: { assessments: { id: string; findingCount: number }[] } =
    await admin.get('/assessments?stage=testing');
  const { id, findingCount } = assessments.toSorted((a, b) => a.findingCount - b.findingCount)[0]!;
  const path = `/assessments/${id}`;
  const written: object[] = [];

  async function addFinding(number: number): Promise<void> {
    const [image, png] = [`${number}.png`, await screenshot()];
    writeFileSync(join(folder, image), png);
    const { upload } = await admin.post(`${path}/uploads`, fileForm(image, png));
    const code = Array.from(
      { length: 10 },
      (_, line) => `X-Header-${line}: ${random(1e9).toString(36).repeat(6)}`,
    ).join('\n');
    const caption = `Screenshot ${number}`;
    const text = {
      ...{ title: `Weakness ${number} in the ${WORDS[random(WORDS.length)]} service` },
      ...{ severity: ['critical', 'high', 'medium', 'low'][number % 4] },
      ...{ description: prose(950), impact: prose(450), remediation: prose(450) },
    };
    await admin.post(`${path}/findings`, {
      ...text,
      evidence: `\`\`\`\n${code}\n\`\`\`\n\n![${caption}](${upload.url})`,
    });
    written.push({ ...text, code, image, caption });
  }

  /** Like the baseline, each run starts a new process. */
  async function portal(format: string): Promise<{ seconds: number; megabytes: number; waits: number[] }> {
    for (const pid of await childrenOf(server.pid)) process.kill(pid);
    await sleep(500);
    const waits: number[] = [];
    let isRendering = true;
    const listing = (async () => {
      while (isRendering) {
        const asked = performance.now();
        await admin.get('/customers');
        waits.push(performance.now() - asked);
        await sleep(100);
      }
    })();
    const began = performance.now();
    let { report } = await admin.post(`${path}/reports`, { format });
    while (report.status === 'queued' || report.status === 'running') {
      await sleep(Math.max(50, (performance.now() - began) / 30));
      [report] = (await admin.get(`${path}/reports?id=${report.id}`)).reports;
    }
    const seconds = (performance.now() - began) / 1000;
    isRendering = false;
    await listing;
    if (report.status !== 'done' || report.warnings.length > 0)
      throw new Error(report.error ?? report.warnings.join(' '));
    return { seconds, waits, megabytes: Math.max(...(await childrenOf(server.pid)).map(peakMegabytes)) };
  }

  async function baseline(format: string): Promise<{ seconds: number; megabytes: number }> {
    const began = performance.now();
    const { stdout } = await run(process.execPath, [
      'bench/reports-baseline.mjs',
      format,
      folder,
      String(written.length),
    ]);
    return { seconds: (performance.now() - began) / 1000, megabytes: Number(stdout) };
  }

  for (const size of SIZES) {
    while (written.length < size) await addFinding(written.length + 1);
    writeFileSync(join(folder, 'findings.json'), JSON.stringify(written));
    const kilobytes = (readFileSync(join(folder, '1.png')).length / 1000).toFixed(0);
    console.log(`${size} findings with a PNG of ${kilobytes} KB each, beside the assessment's own ${findingCount}`);
    for (const format of ['pdf', 'docx']) {
      const [ours, bare] = [[], []] as [Awaited<ReturnType<typeof portal>>[], Awaited<ReturnType<typeof baseline>>[]];
      for (let round = 0; round < (size > 200 ? 1 : 5); round += 1) {
        ours.push(await portal(format));
        bare.push(await baseline(format));
      }
      const [time, base] = [ours, bare].map((runs) => median(runs.map(({ seconds }) => seconds))) as [number, number];
      const [memory, baseMemory] = [ours, bare].map((runs) =>
        Math.max(...runs.map(({ megabytes }) => megabytes)).toFixed(0),
      );
      const waits = ours.flatMap((each) => each.waits).sort((a, b) => a - b);
      console.log(
        `  ${format}: ${time.toFixed(2)} s and ${memory} MB; baseline ${base.toFixed(2)} s and ${baseMemory} MB; ${(time / base).toFixed(2)} times; list p95 ${waits[Math.floor(waits.length * 0.95)]?.toFixed(0)} ms; machine load ${loadavg()[0]?.toFixed(1)}`,
      );
    }
  }
} finally {
  await server.stop();
  rmSync(folder, { recursive: true, force: true });
}
