import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { createDatabase, startPostgres } from '../tests/support/postgres';
import { BUILT, runSallyport } from '../tests/support/process';
import { percentile, timed } from './figures';
import { addUser } from './firm';

const [ROWS, RUNS] = [1000, 7];
/** Another build's `main.js`, to compare with. */
const entry = process.argv[2] ? [process.argv[2]] : BUILT;

const folder = mkdtempSync(join(tmpdir(), 'sallyport-bench-'));
const postgres = await startPostgres({ fsync: true });
const DATABASE_URL = await createDatabase(postgres.url);
const portal = runSallyport(['serve', '--port', '0', '--data', folder], { DATABASE_URL }, entry);
const database = new pg.Client(DATABASE_URL);
try {
  const api = `${await portal.ready}/api`;
  await database.connect();
  const { rows } = await database.query<{ id: string }>(
    `insert into customers (created_at, name, vendor_id, industry)
      select now(), 'Customer ' || n, (select id from vendors), 'Retail' from generate_series(1, ${ROWS}) n returning id`,
  );
  const { cookie } = await addUser(database, 'sales');
  async function post(path: string, body: object): Promise<Response> {
    const headers = { cookie, 'x-requested-with': 'bench', 'content-type': 'application/json' };
    const reply = await fetch(`${api}/${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
    if (!reply.ok) throw new Error(`${path} answered ${reply.status}: ${await reply.text()}`);
    return reply;
  }

  const times = { edit: [] as number[], undo: [] as number[] };
  for (let run = 0; run < RUNS; run += 1) {
    const edit = { resource: 'customers', ids: rows.map(({ id }) => id), changes: { industry: `Industry ${run}` } };
    let batchId: string | null = null;
    times.edit.push(await timed(async () => (batchId = (await post('bulk', edit)).headers.get('sallyport-batch'))));
    if (batchId) times.undo.push(await timed(() => post(`batches/${String(batchId)}/undo`, {})));
  }
  for (const [name, all] of Object.entries(times).filter(([, each]) => each.length > 0))
    console.log(`Bulk ${name} of ${ROWS} customers: median ${percentile(all, 0.5).toFixed(0)} ms`);
} finally {
  await Promise.all([portal.stop(), database.end()]);
  postgres.stop();
  rmSync(folder, { recursive: true, force: true });
}
