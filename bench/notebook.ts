import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { demoClients } from '../tests/support/http';
import { createDatabase, startPostgres } from '../tests/support/postgres';
import { BUILT, runSallyport } from '../tests/support/process';
import { percentile, timed } from './figures';

const [NOTES, ENTRIES, RUNS] = [2000, 20_000, 41];

const folder = mkdtempSync(join(tmpdir(), 'sallyport-bench-'));
const postgres = await startPostgres({ fsync: true });
const DATABASE_URL = await createDatabase(postgres.url);
const portal = runSallyport(['demo', '--port', '0', '--data', folder], { DATABASE_URL });
const database = new pg.Client(DATABASE_URL);
try {
  const url = await portal.ready;
  await database.connect();
  const engineer = await demoClients(url, folder)('engineer');
  const [full, empty] = (await engineer.get('/assessments?stage=delivered&stage=closed')).assessments.map(
    ({ id }: { id: string }) => id,
  );
  const owner = `now(), a.id, a.project_id, a.customer_id, '${(await engineer.get('/app/session')).user.id}'`;
  const source = (count: number): string => `from assessments a, generate_series(1, ${count}) n where a.id = '${full}'`;
  await database.query(`
    insert into notes (created_at, assessment_id, project_id, customer_id, created_by_id, title, text)
    select ${owner}, 'Host ' || n, repeat(md5(n::text) || ' 443/tcp open https' || chr(10), 80) ${source(NOTES)};
    insert into log_entries (created_at, assessment_id, project_id, customer_id, user_id, at, kind, target, command)
    select ${owner}, now() - n * interval '20 seconds', case when n % 1000 = 0 then 'start' else 'action' end,
      'host' || n % 250 || '.example.com', 'curl -s https://example.com/' || md5(n::text) ${source(ENTRIES)};
    analyze`);

  /** What the browser asks for, beside the assessment itself. */
  const TABS = {
    'The assessment': ['/logentries?only=left-behind'],
    'Its notebook': ['/notebook'],
    'Its log': ['/logentries?limit=25', '/logentries?only=left-behind', '/testers'],
  };
  for (const [name, paths] of Object.entries(TABS)) {
    const times: [number[], number[]] = [[], []];
    for (let run = 0; run < RUNS * 2; run += 1) {
      const id = run % 2 ? full : empty;
      times[run % 2]?.push(
        await timed(() => Promise.all(['', ...paths].map((path) => engineer.get(`/assessments/${id}${path}`)))),
      );
    }
    const [without, withThem] = times.map((each) => percentile(each, 0.5)) as [number, number];
    console.log(
      `${name}: ${without.toFixed(1)} ms empty, ${withThem.toFixed(1)} ms full, ${(withThem / without).toFixed(2)} times`,
    );
  }

  const { password } = JSON.parse(readFileSync(join(folder, 'demo-accounts.json'), 'utf8')).find(
    ({ key }: { key: string }) => key === 'engineer',
  );
  const { token } = await engineer.post('/users/me/tokens', { name: 'Bench', access: 'full', days: 1, password });
  const env = { HOME: folder, SALLYPORT_URL: url, SALLYPORT_TOKEN: token };
  const times = [];
  for (let run = 0; run < 7; run += 1)
    times.push(
      await timed(async () => spawnSync(process.execPath, [...BUILT, 'note', empty], { env, input: 'words' })),
    );
  if ((await engineer.get(`/assessments/${empty}/notes`)).count !== times.length)
    throw new Error('A note did not arrive.');
  console.log(`sallyport note, from start to end: median ${percentile(times, 0.5).toFixed(0)} ms`);
} finally {
  await Promise.all([portal.stop(), database.end()]);
  postgres.stop();
  rmSync(folder, { recursive: true, force: true });
}
