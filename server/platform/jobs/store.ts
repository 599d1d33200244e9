import { sql } from 'drizzle-orm';
import PgBoss from 'pg-boss';
import { sqlRunnerOf, type Database, type Db } from '../database/database';
import { hasTable, lockName, rowsOf, withoutTransaction } from '../database/sql';
import { LANES, type Lane, type RecordedEvent } from './job';

export const ROUTINES = 'routines';
/** Where a job lies once its last retry has failed, until an admin retries it. */
export const GIVEN_UP = 'given-up';
export const LANE_NAMES = Object.keys(LANES) as Lane[];
// A running job renews its claim. One whose process died is handed out again once the claim has lapsed.
const CLAIM_SECONDS = 20;

export interface Payload {
  job: string;
  event: RecordedEvent;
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

export function countJobs(db: Db): Promise<{ lane: string; state: string; count: number }[]> {
  return rowsOf(
    db,
    sql`select name as lane, state::text, count(*)::int from pgboss.job
        where state < 'completed' and data ? 'job' group by name, state`,
  );
}
