import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { request } from 'undici';
import { DAY_MS } from '@contract/constants';
import { createDatabase, startPostgres } from '../tests/support/postgres';
import { runSallyport } from '../tests/support/process';
import { memoryOf, percentile, timed } from './figures';
import { addUser, seedFirm, type BenchUser } from './firm';

const USUAL = 200;
const PEOPLE = 200;
const WARM_UP_ROUNDS = 4;
const LOAD_SECONDS = 30;
const SAMPLE_MS = 1200;
const BY_NAME = 'name collate "und-x-icu", created_at, id';
const BY_SEVERITY = `array_position(array['info', 'low', 'medium', 'high', 'critical'], severity) desc, created_at desc, id desc`;

async function call(url: string, user: Partial<BenchUser>, body?: object): Promise<string> {
  const reply = await request(url, {
    method: body ? 'POST' : 'GET',
    headers: { cookie: user.cookie, 'x-requested-with': 'bench', 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
  });
  const text = await reply.body.text();
  if (reply.statusCode !== 200) throw new Error(`${url} answered ${reply.statusCode}: ${text}`);
  return text;
}

/** The tasks take turns, so that a busy moment slows them alike. The first rounds only warm up. */
async function sample(...tasks: (() => Promise<unknown>)[]): Promise<{ median: number; p95: number; first: number }[]> {
  const times = tasks.map((): number[] => []);
  const end = performance.now() + SAMPLE_MS * tasks.length;
  for (let round = 0; round < 40 || (round < 300 && performance.now() < end); round += 1)
    for (const [index, task] of tasks.entries()) times[index]?.push(await timed(task));
  return times.map((all) => {
    const warm = all.slice(all.length / 4);
    return { median: percentile(warm, 0.5), p95: percentile(warm, 0.95), first: all[0] ?? NaN };
  });
}

const ms = (time = NaN): string => `${time.toFixed(1)} ms`;

async function measureReads(api: string, floor: string, database: pg.Client): Promise<void> {
  const [project] = (await database.query<{ id: string; customer_id: string }>('select * from projects limit 1')).rows;
  const customerId = project?.customer_id;
  const readers = {
    staff: await addUser(database, 'manager'),
    customer: await addUser(database, 'customer-admin', customerId),
  };
  for (const [who, user] of Object.entries(readers)) {
    for (const [table, order] of Object.entries({ customers: BY_NAME, projects: BY_NAME, findings: BY_SEVERITY })) {
      const where = who === 'staff' ? 'true' : `${table === 'customers' ? 'id' : 'customer_id'} = '${customerId}'`;
      const [ours, bare] = await sample(
        () => call(`${api}/${table}?limit=25`, user),
        () => call(floor, {}, { table, where, order }),
      );
      const ratio = ((ours?.median ?? NaN) / (bare?.median ?? NaN)).toFixed(1);
      console.log(
        `  ${who}, ${table}: median ${ms(ours?.median)}, ${ratio} times the floor's ${ms(bare?.median)}; p95 ${ms(ours?.p95)}`,
      );
    }
    const others = {
      'search for a rare word': 'search?q=b7ee6f5',
      'search for a word in one finding of eight': 'search?q=injection',
      dashboard: 'app/dashboardv2',
      "a project's insights": `projects/${project?.id}/insights`,
      'all insights': 'insights',
    };
    for (const [label, path] of Object.entries(others)) {
      const [ours] = await sample(() => call(`${api}/${path}`, user));
      console.log(`  ${who}, ${label}: median ${ms(ours?.median)}; p95 ${ms(ours?.p95)}; first ${ms(ours?.first)}`);
    }
  }
  await measureInsights(api, readers.staff, database);
}

/** The firm's insights straight after a finding is fixed, which they must show, and as they stood a year ago. */
async function measureInsights(api: string, manager: BenchUser, database: pg.Client): Promise<void> {
  const fixed = async (query = ''): Promise<number> =>
    (JSON.parse(await call(`${api}/insights${query}`, manager)) as { insights: { fixed: number } }).insights.fixed;
  const { rows } = await database.query<{ id: string }>(`select id from findings where status = 'open' limit 20`);
  let expected = await fixed();
  const times = [];
  for (const { id } of rows) {
    await call(`${api}/findings/${id}/record-retest`, manager, { result: 'fixed' });
    expected += 1;
    times.push(await timed(async () => assert.equal(await fixed(), expected)));
  }
  console.log(
    `  staff, all insights after a write: median ${ms(percentile(times, 0.5))}; p95 ${ms(percentile(times, 0.95))}`,
  );
  const yearAgo = `?ts=${Math.round((Date.now() - 365 * DAY_MS) / 1000)}`;
  console.log(`  staff, all insights as of a year ago: ${ms(await timed(() => fixed(yearAgo)))}`);
}

/** Half are engineers and half customers. Each makes one call a second, on time whether or not the last has answered. */
async function measureLoad(api: string, database: pg.Client, seconds: number): Promise<void> {
  const { rows } = await database.query<{ id: string; project_id: string; customer_id: string }>(
    `select distinct on (customer_id) id, project_id, customer_id from findings limit ${PEOPLE}`,
  );
  const people = [];
  for (const [index, { id, project_id: projectId, customer_id: customerId }] of rows.entries()) {
    const isEngineer = index % 2 === 0;
    const user = await (isEngineer ? addUser(database, 'engineer') : addUser(database, 'customer-admin', customerId));
    const place = 'insert into team_members (customer_id, project_id, user_id) values ($1, $2, $3)';
    if (isEngineer) await database.query(place, [customerId, projectId, user.id]);
    const reads = [
      'projects?limit=25',
      `findings?limit=25&projectId=${projectId}`,
      `findings/${id}`,
      `projects/${projectId}`,
    ];
    people.push((turn: number) => {
      const [read, text] = [reads[turn % 5], `Written in turn ${turn}.`];
      if (read) return call(`${api}/${read}`, user);
      return isEngineer
        ? call(`${api}/findings/${id}`, user, { impact: text })
        : call(`${api}/findings/${id}/comments`, user, { text });
    });
  }
  await database.query('analyze team_members, users, sessions');
  // A portal with so many people has been running for a while: its code is compiled, and its statements are planned.
  for (let round = 0; round < WARM_UP_ROUNDS; round += 1)
    for (const [index, act] of people.entries())
      await Promise.all([0, 1, 2, 3, 4].map((turn) => act(index + turn + 5 * round)));
  const calls: Promise<number>[] = [];
  const began = performance.now();
  for (let turn = 0; turn < PEOPLE * seconds; turn += 1) {
    const early = began + (turn * 1000) / PEOPLE - performance.now();
    if (early > 0) await sleep(early);
    const act = people[turn % PEOPLE];
    calls.push(timed(async () => act?.(turn + Math.floor(turn / PEOPLE))).catch(() => NaN));
  }
  const times = (await Promise.all(calls)).filter((time) => !Number.isNaN(time));
  console.log(
    `  ${PEOPLE} people at once: median ${ms(percentile(times, 0.5))}, p95 ${ms(percentile(times, 0.95))}, ${calls.length - times.length} errors`,
  );
}

async function measureFirm(DATABASE_URL: string, folder: string, customers: number): Promise<void> {
  console.log(
    `${customers} customers, ${customers * 5} projects, ${customers * 125} findings (load ${loadavg()[0]?.toFixed(1)})`,
  );
  const start = () => runSallyport(['serve', '--port', '0', '--data', folder], { DATABASE_URL });
  let portal = start();
  const database = new pg.Client(DATABASE_URL);
  const floor = fork('bench/floor.ts', { env: { DATABASE_URL } });
  try {
    const [[floorUrl], firstUrl] = await Promise.all([once(floor, 'message') as Promise<[string]>, portal.ready]);
    await database.connect();
    await seedFirm(database, customers);
    const counting = await timed(async () => call(`${firstUrl}/api/insights`, await addUser(database, 'manager')));
    await database.query('vacuum analyze derived.finding_spans, derived.stale_findings, derived.mark_totals');
    await portal.stop();
    const starting = await timed(() => (portal = start()).ready);
    const api = `${await portal.ready}/api`;
    console.log(`  start ${ms(starting)}; counting every finding afresh, as after an upgrade, ${ms(counting)}`);
    if (customers === USUAL) {
      await sleep(20_000);
      console.log(`  idle memory ${memoryOf(portal.pid).toFixed(0)} MB`);
    }
    await measureReads(api, floorUrl, database);
    await measureLoad(api, database, LOAD_SECONDS);
  } finally {
    floor.kill();
    await Promise.all([portal.stop(), database.end()]);
  }
}

const sizes = process.argv[2] ? [Number(process.argv[2])] : [USUAL, USUAL * 10];
const folder = mkdtempSync(join(tmpdir(), 'sallyport-bench-'));
const postgres = await startPostgres({ fsync: true });
try {
  for (const customers of sizes) await measureFirm(await createDatabase(postgres.url), folder, customers);
} finally {
  postgres.stop();
  rmSync(folder, { recursive: true, force: true });
}
