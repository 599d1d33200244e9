import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UNDO_HEADER } from '@contract/history';
import { LIMITS, MEGABYTE } from '@contract/limits';
import { uploadUrl } from '@contract/markdown';
import { fileForm } from '../tests/support/client';
import { png } from '../tests/support/factories';
import { demoClients } from '../tests/support/http';
import { PAYLOADS } from '../tests/support/payloads';
import { BUILT, runSallyport } from '../tests/support/process';
import { eventually } from '../tests/support/services';
import { workbookOf } from '../tests/support/workbook';
import { percentile, timed } from './figures';

/** For each process, the portal's children included. */
const MEMORY_CAP = 1536 * MEGABYTE;
const CALL_EVERY_MS = 100;
const only = new RegExp(process.argv[2] ?? '', 'i');

const folder = mkdtempSync(join(tmpdir(), 'sallyport-stalls-'));
const portal = runSallyport(
  ['demo', '--port', '0', '--data', folder],
  {},
  [`--data=${MEMORY_CAP}`, process.execPath, ...BUILT],
  { command: 'prlimit' },
);

const repeated = (count: number, line: (index: number) => string, separator = '\n'): string =>
  Array.from({ length: count }, (_, index) => line(index)).join(separator);
const refusalIn = ({ message }: Error): string => `refused: ${/"message":"(.*?)","/.exec(message)?.[1] ?? message}`;

/** Of the portal's main process, in seconds. It hardly depends on what else the machine is doing. */
function cpuSoFar(): number {
  const [user, system] = readFileSync(`/proc/${portal.pid}/task/${portal.pid}/stat`, 'utf8').split(' ').slice(13, 15);
  return (Number(user) + Number(system)) / 100;
}

try {
  const as = demoClients(await portal.ready, folder);
  const [admin, other] = [await as('admin'), await as('sales')];
  const [{ id, projectId, customerId }] = (await admin.get('/assessments?stage=testing')).assessments;
  const path = `/assessments/${id}`;

  /** The other person's calls go out on a fixed beat, so a stall counts for every call that it holds up. */
  async function measure(label: string, task: () => Promise<unknown>): Promise<void> {
    if (!only.test(label)) return;
    const calls: Promise<number>[] = [];
    const beat = setInterval(() => calls.push(timed(() => other.get('/customers?limit=25'))), CALL_EVERY_MS);
    const cpu = cpuSoFar();
    let outcome: unknown;
    const time = await timed(async () => (outcome = await task().catch(refusalIn)));
    clearInterval(beat);
    const waits = calls.length > 0 ? await Promise.all(calls) : [0];
    const [p95, worst] = [percentile(waits, 0.95), Math.max(...waits)].map((each) => each.toFixed(0));
    console.log(
      `${label}: ${(time / 1000).toFixed(2)} s (${(cpuSoFar() - cpu).toFixed(2)} s of CPU), others’ p95 ${p95} ms, at most ${worst} ms; ${String(outcome)}`,
    );
  }

  const { upload } = await admin.post(`${path}/uploads`, fileForm('shot.png', await png(200, 100)));
  const image = `![Shot](${uploadUrl(upload.id)})\n\n`;
  async function save(title: string, size: number): Promise<string> {
    const evidence = image + PAYLOADS[title]?.(size - image.length);
    const { finding } = await admin.post(`${path}/findings`, { title, severity: 'low', evidence });
    return finding.evidence.trim() === evidence.trim() ? 'saved as typed' : 'CHANGED';
  }
  async function saveAll(names: string[], size: number): Promise<string> {
    const outcomes = new Set<string>();
    for (const name of names) outcomes.add(await save(name, size).finally(() => sleep(CALL_EVERY_MS)));
    return [...outcomes].join(', ');
  }
  const usual = ['unmatched emphasis', 'nested brackets', 'deep quotation', 'deep list'];
  await measure('Markdown, four payloads of 24 KB', () => saveAll(usual, 24_000));
  await measure(
    'Markdown, their checks',
    async () => `${(await admin.get(`${path}/checks?language=false`)).checks.length} warnings`,
  );
  for (const format of ['pdf', 'docx']) {
    await measure(`Markdown, their report as ${format}`, async () => {
      const { report } = await admin.post(`${path}/reports`, { format });
      return `${Math.round((await eventually(() => admin.download(report.url), 60)).length / 1024)} KB`;
    });
  }
  await measure('Markdown, the same four at 200,000 characters', () => saveAll(usual, LIMITS.textCharacters));

  let batchId: string | null = null;
  async function send(to: string, content: string | Uint8Array, fields = {}): Promise<string> {
    const response = await admin.send(to, fileForm('list', content, { commit: 'true', ...fields }));
    const { rows } = ((await response.json()) as { import: { rows: { outcome: string }[] } }).import;
    batchId = response.headers.get(UNDO_HEADER);
    const counts = new Map<string, number>();
    for (const { outcome } of rows) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
    return [...counts].map(([outcome, count]) => `${count} ${outcome}`).join(', ');
  }
  const assetsPath = `/customers/${customerId}/assets/import`;
  const shared = (index: number): string => `<row><c t="s"><v>${index}</v></c></row>`;
  const sharing = (length: number): Uint8Array =>
    workbookOf(shared(0) + shared(1).repeat(9999), { strings: ['Address', 'x'.repeat(length)] });
  const files = {
    'XLSX with a cell at ZZ99999': workbookOf(
      `${shared(0)}${shared(1)}<row r="99999"><c r="ZZ99999"><v>1</v></c></row>`,
      { strings: ['Address', 'stray.example'] },
    ),
    'XLSX whose 9,999 rows share 32,767 characters': sharing(32_767),
    'XLSX whose 9,999 rows share 3,900 characters': sharing(3900),
    'XLSX of 1,000 sheets that are one': workbookOf(shared(0).repeat(10_000), { strings: ['a'], sheets: 1000 }),
    'CSV of 20 MB in one-letter rows': `Address\n${'a\n'.repeat(LIMITS.spreadsheetBytes / 2 - 4)}`,
    'CSV of 20 MB in empty rows': `Address,Name${'\n'.repeat(LIMITS.spreadsheetBytes - 12)}`,
    'CSV of 20 MB in one row': `Address\n${','.repeat(LIMITS.spreadsheetBytes - 9)}a`,
  };
  for (const [label, content] of Object.entries(files)) await measure(label, () => send(assetsPath, content));

  const large = await png(10_000, LIMITS.imagePixels / 10_000);
  await measure('Six images of 50 megapixels at once', async () => {
    await Promise.all([1, 2, 3, 4, 5, 6].map(() => admin.post(`${path}/uploads`, fileForm('large.png', large))));
    return 'stored';
  });

  const rows = LIMITS.importRows;
  const assets = (owner: string): string =>
    `Address,Name,Environment,Criticality,Owner,Tags\n${repeated(rows, (index) => `10.9.${index >> 8}.${index & 255},Server ${index},Production,High,${owner},"linux,dmz"`)}`;
  const undo = async (): Promise<string> => `${(await admin.post(`/batches/${batchId}/undo`)).undone} undone`;
  await measure('10,000 assets, previewed', () => send(assetsPath, assets('Ops'), { commit: 'false' }));
  await measure('10,000 assets, added', () => send(assetsPath, assets('Ops')));
  const added = batchId;
  await measure('10,000 assets, unchanged', () => send(assetsPath, assets('Ops')));
  batchId = added;
  await measure('10,000 assets, undone', undo);
  await measure('10,000 assets, added again', () => send(assetsPath, assets('Ops')));
  await measure('10,000 assets, corrected', () => send(assetsPath, assets('Platform')));

  const [vendor] = (await admin.get('/vendors')).vendors;
  const customers = `Company,Industry,Email,Reference\n${repeated(rows, (index) => `Company ${index},Retail,it@c${index}.example,C${index}`)}`;
  await measure('10,000 customers', () => send(`/vendors/${vendor.id}/customers/import`, customers));
  const findings = `Title,Severity,Date,Host,Description\n${repeated(1000, (index) => `Flaw ${index},High,2024-01-05,h${index % 200}.example.com,${'Some words. '.repeat(20)}`)}`;
  await measure('1,000 past findings', () => send(`/projects/${projectId}/findings/import`, findings));
} finally {
  await portal.stop();
  rmSync(folder, { recursive: true, force: true });
}
