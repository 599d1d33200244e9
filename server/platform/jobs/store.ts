import { sql } from 'drizzle-orm';
import PgBoss from 'pg-boss';
import type { Language } from '@contract/languages';
import { sqlRunnerOf, type Database, type Db } from '../database/database';
import { hasTable, lockName, rowsOf, withoutTransaction } from '../database/sql';
import { LANES } from './job';
import type { Lane, RecordedEvent } from './publishing';

// The only file that knows pg-boss's tables.

export const ROUTINES = 'routines';
/** Where a job lies once its last retry has failed, until an admin retries it. */
export const GIVEN_UP = 'given-up';
export const LANE_NAMES = Object.keys(LANES) as Lane[];
// A running job renews its claim. One whose process died is handed out again once the claim has lapsed.
const CLAIM_SECONDS = 20;

export interface Payload {
  job: string;
  event: RecordedEvent;
  /** That of whoever caused it, who will read how it went. */
  language?: Language;
}

export interface StoredJob {
  id: string;
  lane: Lane | typeof GIVEN_UP;
  payload: Payload;
  /** Why its last try failed. */
  problem: string | null;
  attempts: number;
  createdAt: string;
  nextTryAt: string;
}

/** pg-boss would do this itself, but fails in one of two processes that start together. */
async function installBoss(tx: Db): Promise<void> {
  await lockName(tx, 'queues');
  if (await hasTable(tx, 'pgboss', 'version')) return;
  await tx.execute(sql.raw(withoutTransaction(PgBoss.getConstructionPlans('pgboss'))));
}

export async function openBoss(database: Database, report: (error: unknown) => void): Promise<PgBoss> {
  const maintenanceIntervalSeconds = database.kind === 'embedded' ? 300 : 5;
  const boss = new PgBoss({ db: database, maintenanceIntervalSeconds }).on('error', report);
  if (database.kind === 'server') await database.transaction(installBoss);
  await boss.start();
  await database.transaction(async (tx) => {
    // pg-boss's own call deadlocks when two processes make the same queue.
    await lockName(tx, 'queues');
    for (const name of [...LANE_NAMES, ROUTINES, GIVEN_UP])
      await tx.execute(sql`select pgboss.create_queue(${name}, '{"policy": "standard"}')`);
  });
  return boss;
}

export async function enqueue(boss: PgBoss, tx: Db, lane: StoredJob['lane'], payload: Payload): Promise<void> {
  const retries = lane !== GIVEN_UP && { ...LANES[lane], retryDelay: 2, retryBackoff: true, deadLetter: GIVEN_UP };
  await boss.send(lane, payload, {
    ...retries,
    expireInSeconds: CLAIM_SECONDS,
    retentionDays: 365,
    db: sqlRunnerOf(tx),
  });
}

/** Jobs that wait, run or were given up on, oldest first. */
export function unfinishedJobs(db: Db, where = sql`true`, limit: number | null = null): Promise<StoredJob[]> {
  return rowsOf<StoredJob>(
    db,
    sql`select id, name as lane, data as payload, retry_count + 1 as attempts,
          coalesce(output ->> 'message', output -> 'value' ->> 'message') as problem,
          to_jsonb(created_on) as "createdAt", to_jsonb(start_after) as "nextTryAt"
        from pgboss.job where state < 'completed' and data ? 'job' and ${where} order by created_on limit ${limit}`,
  );
}

export const HAS_FAILED = sql`(state = 'retry' and output is not null or name = ${GIVEN_UP})`;

/** Makes the present try of a running job its last. */
export async function spendRetries(db: Db, lane: string, id: string): Promise<void> {
  await db.execute(sql`update pgboss.job set retry_limit = retry_count where name = ${lane} and id = ${id}`);
}

/** Says whether there was such a job among those given up. */
export async function discardJob(tx: Db, id: string): Promise<boolean> {
  return (
    (await rowsOf(tx, sql`delete from pgboss.job where name = ${GIVEN_UP} and id = ${id} returning id`)).length > 0
  );
}

export function countJobs(db: Db): Promise<{ lane: string; state: string; count: number }[]> {
  return rowsOf(
    db,
    sql`select name as lane, state::text, count(*)::int from pgboss.job
        where state < 'completed' and data ? 'job' group by name, state`,
  );
}

/** pg-boss has no heartbeat, so a running job puts off its own expiry. */
export async function renewClaim(db: Db, lane: Lane, id: string): Promise<void> {
  await db.execute(
    sql`update pgboss.job set started_on = now() where name = ${lane} and id = ${id} and state = 'active'`,
  );
}

/** Hands out again every job that is running. Only for when no other process can be running it. */
export async function releaseClaims(db: Db): Promise<void> {
  await db.execute(sql`update pgboss.job set state = 'retry' where state = 'active'`);
}

/** Removes one failed job, or all of them, to be queued afresh. */
export async function takeFailed(tx: Db, id?: string): Promise<Payload[]> {
  const taken = sql`delete from pgboss.job where ${HAS_FAILED} and ${id ? sql`id = ${id}` : sql`true`} returning data`;
  return (await rowsOf<{ data: Payload }>(tx, taken)).map(({ data }) => data);
}

export async function replaceJobs(boss: PgBoss, tx: Db, jobs: StoredJob[]): Promise<void> {
  await tx.execute(sql`delete from pgboss.job`);
  for (const { lane, payload } of jobs) await enqueue(boss, tx, lane, payload);
}
