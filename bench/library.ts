import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileForm } from '../tests/support/client';
import { signedInOverHttp } from '../tests/support/http';
import { runSallyport } from '../tests/support/process';
import { memoryOf, percentile, timed } from './figures';

const TEMPLATES = 5000;
const WORDS = 'server request header session attacker value token response input policy access cookie user'.split(' ');

const prose = (seed: number, words: number): string =>
  Array.from({ length: words }, (_, index) => WORDS[(seed * 31 + index * index) % WORDS.length]).join(' ');

/** As PwnDoc exports one: about 2 KB of HTML, with a list, code and references. */
const entry = (number: number): string => `- cvssv3: CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:${'HLN'[number % 3]}/I:L/A:N
  category: Web
  priority: 2
  details:
    - locale: en
      title: Template ${number}
      description: <p>${prose(number, 90)}</p><p>${prose(number + 1, 30)} <b>${prose(number, 3)}</b></p>
      observation: <p>${prose(number + 2, 30)}</p><pre><code>GET /item/${number}?q=&lt;b&gt; HTTP/1.1</code></pre>
      remediation: <p>${prose(number + 3, 40)}</p><ul>${`<li><p>${prose(number, 12)}</p></li>`.repeat(3)}</ul>
      references: [https://example.com/${number}, https://example.org/${number}]
`;

const folder = mkdtempSync(join(tmpdir(), 'sallyport-bench-'));
const server = runSallyport(['demo', '--port', '0', '--data', folder]);
try {
  const url = await server.ready;
  const admin = await signedInOverHttp(url, JSON.parse(readFileSync(join(folder, 'demo-accounts.json'), 'utf8'))[0]);
  // The children that made the demo's reports end when they have been idle.
  await sleep(21_000);
  const library = Array.from({ length: TEMPLATES }, (_, number) => entry(number)).join('');
  const [idle, began, waits] = [memoryOf(server.pid), performance.now(), [] as number[]];
  let peak = idle;

  async function finished(
    started: Promise<{ import: { id: string; status: string } }>,
  ): Promise<{ id: string; status: string }> {
    let row = (await started).import;
    while (row.status === 'queued' || row.status === 'running') {
      await sleep(100);
      waits.push(await timed(() => admin.get('/customers')));
      if (waits.length % 3 > 0) continue;
      peak = Math.max(peak, memoryOf(server.pid));
      row = (await admin.get(`/imports/${row.id}`)).import;
    }
    return row;
  }

  const seconds = (): string => ((performance.now() - began) / 1000).toFixed(1);
  const { id } = await finished(admin.post('/imports', fileForm('library.yml', library)));
  const read = seconds();
  const { status } = await finished(admin.post(`/imports/${id}/commit`, {}));
  console.log(
    `${TEMPLATES} templates, ${(library.length / 1e6).toFixed(0)} MB: previewed after ${read} s, ${status} after ${seconds()} s, ` +
      `${(peak - idle).toFixed(0)} MB more memory, other requests' p95 ${percentile(waits, 0.95).toFixed(0)} ms`,
  );
} finally {
  await server.stop();
  rmSync(folder, { recursive: true, force: true });
}
