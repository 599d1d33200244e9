import { randomUUID } from 'node:crypto';
import type pg from 'pg';
import { hashToken } from '@server/platform/secrets';

/** For each customer: 5 projects, each with one assessment, 4 assets and 25 published findings. */
const STATEMENTS = [
  `select setseed(0.5)`,
  `set session_replication_role = replica`,
  `set maintenance_work_mem = '1GB'`,
  `create function pg_temp.words(count int) returns text language sql volatile return (
     select string_agg(substr(md5(floor(power(random(), 3) * 20000)::text), 1, 7), ' ') from generate_series(1, count))`,
  `create function pg_temp.one_of(choices text[]) returns text language sql volatile
     return choices[1 + floor(random() * cardinality(choices))]`,
  `insert into vendors (created_at, name) select now(), 'Partner ' || n from generate_series(1, :customers / 20) n`,
  `insert into customers (created_at, name, vendor_id, status, contact_name, contact_email, website)
     select now(), initcap(pg_temp.words(2)) || ' ' || n, (select id from vendors order by name offset n % (:customers / 20) limit 1),
       'live', initcap(pg_temp.words(2)), 'contact@c' || n || '.example', 'www.c' || n || '.example' from generate_series(1, :customers) n`,
  `insert into projects (created_at, customer_id, name)
     select now(), id, pg_temp.one_of('{Web application,API,Internal network,Cloud review}') || ' ' || pg_temp.words(1)
     from customers, generate_series(1, 5)`,
  `insert into assessments (created_at, customer_id, project_id, number, name, stage, starts_on, ends_on)
     select now(), customer_id, id, 1, name || ', round 1',
       pg_temp.one_of('{unscheduled,scheduled,testing,draft,delivered,delivered,closed,closed,closed,closed}'), current_date - 30, current_date + 2
     from projects`,
  `insert into assets (created_at, customer_id, type, name, address)
     select now(), customer_id, 'host', 'host-' || n || '.' || left(id::text, 8) || '.example', 'host-' || n || '.' || id || '.example'
     from projects, generate_series(1, 4) n`,
  `insert into project_assets (customer_id, project_id, asset_id) select customer_id, split_part(address, '.', 2)::uuid, id from assets`,
  `create temporary table texts as select n, pg_temp.words(50) as long, pg_temp.words(15) as short from generate_series(0, :customers * 10) n`,
  `insert into findings (id, current_revision_id, published_revision_id, due_soon_told_for, overdue_told_for,
       created_at, published_at, due_on, customer_id, project_id, number, reference, title, severity, category, status, writing,
       description, impact, remediation)
     select own, own, own, at::date + 90, at::date + 90, at, at, at::date + 90, customer_id, id, number, 'F-' || number,
       pg_temp.one_of('{SQL injection,Stored cross-site scripting,Weak TLS,Missing access check,Outdated library,Verbose errors,Open redirect,Default password}') || ' in ' || pg_temp.words(2),
       pg_temp.one_of('{critical,high,high,medium,medium,medium,low,low,info}'), pg_temp.one_of('{Access control,Configuration,Patching,Cryptography}'),
       pg_temp.one_of('{open,fixed,fixed}'), 'approved', long, short, short
     from (select gen_random_uuid() as own, floor(random() * :customers * 10)::int as n, id, customer_id, now() - (30 + random() * 700) * interval '1 day' as at, row_number() over (partition by customer_id) as number
       from projects, generate_series(1, 25)) numbered join texts using (n) order by customer_id, id`,
  `insert into finding_revisions (id, created_at, published_at, due_on, customer_id, finding_id, image_ids, title, severity, category, description, impact, remediation)
     select id, created_at, published_at, due_on, customer_id, id, '{}', title, severity, category, description, impact, remediation from findings`,
  `insert into finding_status_events (created_at, customer_id, finding_id, status)
     select published_at + random() * interval '29 days', customer_id, id, status from findings where status = 'fixed'`,
  `analyze`,
  `insert into finding_locations (created_at, customer_id, finding_id, asset_id, place, status, published)
     select created_at, customer_id, id, asset_id, '443/tcp', status, true
     from findings join (select distinct on (project_id) project_id, asset_id from project_assets) first using (project_id)`,
  `insert into assessment_findings (customer_id, assessment_id, finding_id, position)
     select findings.customer_id, assessments.id, findings.id, findings.number from findings join assessments using (project_id)`,
  // No trigger has fired, so the portal must count them all afresh.
  `delete from derived.marked_in`,
];

export async function seedFirm(database: pg.Client, customers: number): Promise<void> {
  // Building the search indexes afterwards is many times quicker than filling them.
  const { rows } = await database.query(`select indexname, indexdef from pg_indexes where indexname like '%search'`);
  for (const { indexname } of rows) await database.query(`drop index ${indexname}`);
  for (const statement of STATEMENTS) await database.query(statement.replaceAll(':customers', String(customers)));
  for (const { indexdef } of rows) await database.query(indexdef);
  await database.query('vacuum analyze');
  await database.query('checkpoint');
}

export interface BenchUser {
  id: string;
  cookie: string;
}

/** A signed-in user, written straight to the database: signing in is not what is measured. */
export async function addUser(database: pg.Client, role: string, customerId?: string): Promise<BenchUser> {
  const [id, token] = [randomUUID(), randomUUID()];
  await database.query(
    `with p as (insert into people (id, created_at, email) values ($1::uuid, now(), $1::uuid || '@example.com')),
     u as (insert into users (id, created_at, person_id, name, account_type, customer_id, roles, status, confirmed)
       values ($1, now(), $1, 'Bench', $3, $4, array[$5], 'active', true))
     insert into sessions (created_at, last_active_at, token_hash, person_id, user_id) values (now(), now(), $2, $1, $1)`,
    [id, hashToken(token), customerId ? 'customer' : 'staff', customerId, role],
  );
  return { id, cookie: `sallyport_session=${token}` };
}
