import { mkdtempSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { createDatabase, startPostgres } from '../tests/support/postgres';
import { runSallyport } from '../tests/support/process';
import { percentile, timed } from './figures';
import { addUser } from './firm';

const ENGINEERS = 100;
const CALLS = 60;

/** 600 customers with a quarterly term each, a year of bookings and hours behind every engineer, and 13 weeks ahead. */
const STATEMENTS = [
  `select setseed(0.5)`,
  `insert into vendors (created_at, name) values (now(), 'Partner')`,
  `insert into plans (created_at, name, term_months, assessments_per_term, "order") values (now(), 'Bench', 12, 4, 0)`,
  `insert into services (created_at, name, "order") select now(), 'Service ' || n, n from generate_series(1, 8) n`,
  `insert into customers (created_at, name, vendor_id, status)
    select now(), 'Customer ' || n, (select id from vendors where name = 'Partner'), 'live' from generate_series(1, 600) n`,
  `insert into projects (id, created_at, customer_id, name) select id, now(), id, 'Project' from customers`,
  `insert into subscriptions (id, created_at, name, customer_id, seller_id, plan_id, currency, tax_rate, starts_on, ends_on)
    select id, now(), 'Term', id, vendor_id, (select id from plans limit 1), 'USD', 0, current_date - age, current_date - age + 364
    from (select *, (random() * 364)::int as age from customers) aged`,
  `insert into subscription_lines (id, customer_id, subscription_id, project_id, position, service_id, name, answers, base_days, days,
      assessments_per_term, day_rate, list_price, wholesale_price, resale_price, has_own_resale, recurs)
    select id, id, id, id, 0, (select services.id from services order by md5(services.id::text || customers.id::text) limit 1),
      'Test', '[]', 8, 8, 4, 100000, 3200000, 3200000, 3200000, false, true from customers`,
  `insert into assessments (created_at, customer_id, project_id, subscription_line_id, number, name, stage, starts_on)
    select now(), id, id, id, n, 'Round ' || n, case when starts_on + (n - 1) * 91 < current_date then 'closed'
      when starts_on + (n - 1) * 91 < current_date + 40 then 'scheduled' else 'unscheduled' end, starts_on + (n - 1) * 91
    from subscriptions, generate_series(1, 4) n`,
  `insert into orders (id, created_at, customer_id, seller_id, subscription_id, name, customer_name, term_starts_on, term_ends_on, buyer,
      sold_on, currency, bought, resold, resale_tax)
    select id, now(), id, seller_id, id, 'Test', 'Customer', starts_on, ends_on, '{}', starts_on, 'USD', 3200000, 3200000, 0 from subscriptions`,
  `insert into order_items (order_id, customer_id, line_id, assessment_id, round_key, service_id, name, days, bought, resold, earned_on)
    select line.id, line.id, line.id, assessments.id, assessments.id, service_id, 'Test', 8, 800000, 800000, case when stage = 'closed' then starts_on end
    from assessments join subscription_lines line on line.id = subscription_line_id`,
  `insert into quotes (id, created_at, status, customer_id, seller_id, plan_id, plan_name, term_months, currency, discount, terms, tax_rate, tax, gaps, valid_until)
    select id, now(), 'sent', id, seller_id, plan_id, 'Bench', 12, 'USD', 0, '{}', 0, 0, '[]', current_date + (random() * 30)::int from subscriptions limit 100`,
  `insert into quote_lines (customer_id, quote_id, position, service_id, name, answers, base_days, days, assessments_per_term, day_rate,
      list_price, wholesale_price, resale_price, has_own_resale)
    select quotes.id, quotes.id, 0, service_id, 'Test', '[]', 8, 8, 4, 100000, 3200000, 3200000, 3200000, false from quotes join subscription_lines using (id)`,
  `insert into work_patterns (user_id, version, region, week, skills)
    select id, 1, ('{US,GB-ENG,DE-BY,IN,AU-NSW}'::text[])[1 + floor(random() * 5)],
      case when random() < 0.2 then '[1,1,1,0.5,0,0,0]' else '[1,1,1,1,1,0,0]' end::jsonb, array(select id from services limit 5)
    from users where 'engineer' = any(roles)`,
  `insert into bookings (created_at, user_id, kind, starts_on, ends_on, assessment_id, customer_id)
    select now(), user_id, case when is_leave then 'leave' else 'testing' end, monday, monday + 4,
      case when not is_leave then round.id end, case when not is_leave then round.customer_id end
    from (select user_id, date_trunc('week', now())::date + ahead * 7 as monday, random() < 0.12 as is_leave
      from work_patterns, generate_series(-52, 12) ahead where random() < 0.85) weeks,
    lateral (select * from assessments where stage <> 'unscheduled' order by abs(starts_on - monday) / 14, md5(id::text || user_id::text) limit 1) round`,
  `insert into time_entries (created_at, user_id, customer_id, assessment_id, round_key, "on", hours, hours_per_day)
    select now(), user_id, customer_id, assessment_id, assessment_id, starts_on + day, 8, 8
    from bookings, generate_series(0, 4) day where kind = 'testing' and ends_on < current_date`,
  `insert into cost_rates (created_at, user_id, starts_on, currency, day_cost)
    select now(), user_id, current_date - ago, 'USD', 60000 from work_patterns, unnest('{800,200}'::int[]) ago`,
  `analyze`,
];

async function measure(url: string, cookie: string): Promise<string> {
  const times: number[] = [];
  for (let call = 0; call < CALLS; call += 1) {
    times.push(
      await timed(async () => {
        const reply = await fetch(url, { headers: { cookie } });
        const text = await reply.text();
        if (!reply.ok) throw new Error(`${url} answered ${reply.status}: ${text}`);
      }),
    );
  }
  const warm = times.slice(CALLS / 4);
  return `median ${percentile(warm, 0.5).toFixed(0)} ms, p95 ${percentile(warm, 0.95).toFixed(0)} ms, first ${times[0]?.toFixed(0)} ms`;
}

const folder = mkdtempSync(join(tmpdir(), 'sallyport-bench-'));
const postgres = await startPostgres({ fsync: true });
const DATABASE_URL = await createDatabase(postgres.url);
const portal = runSallyport(['serve', '--port', '0', '--data', folder], { DATABASE_URL });
const database = new pg.Client(DATABASE_URL);
try {
  const api = `${await portal.ready}/api`;
  await database.connect();
  for (let hired = 0; hired < ENGINEERS; hired += 1) await addUser(database, 'engineer');
  for (const statement of STATEMENTS) await database.query(statement);
  const { cookie } = await addUser(database, 'admin');
  const [round] = (
    await database.query<{ id: string }>(
      `select id from assessments where stage = 'unscheduled' order by starts_on limit 1`,
    )
  ).rows;
  console.log(`${ENGINEERS} engineers (load ${loadavg()[0]?.toFixed(1)})`);
  const calls = { capacity: 'capacity', suggestions: `assessments/${round?.id}/suggestions`, 'the month': 'month' };
  for (const [label, path] of Object.entries(calls))
    console.log(`  ${label}: ${await measure(`${api}/${path}`, cookie)}`);
} finally {
  await Promise.all([portal.stop(), database.end()]);
  postgres.stop();
  rmSync(folder, { recursive: true, force: true });
}
