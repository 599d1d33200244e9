import type PgBoss from 'pg-boss';
import { language } from '@contract/i18n';
import { SOURCE_LANGUAGE } from '@contract/languages';
import { systemContext, type Runtime } from '../context';
import type { Database } from '../database/database';
import { loggable, messageOf } from '../errors';
import { inLanguage } from '../language';
import { FinalFailure, type Job, type Routine } from './job';
import type { JobQueue, Lane } from './publishing';
import {
  enqueue,
  LANE_NAMES,
  openBoss,
  releaseClaims,
  renewClaim,
  ROUTINES,
  spendRetries,
  takeFailed,
  type Payload,
} from './store';
import { startWorker, type Worker } from './worker';

const ROUTINE_CRON = '*/10 * * * *';
const RENEW_MS = 4000;

export interface QueueOptions {
  database: Database;
  jobs: Job[];
  routines: Routine[];
  /** A function, since the runtime holds this queue. */
  runtime: () => Runtime;
}

export async function openJobQueue({ database, jobs, routines, runtime }: QueueOptions): Promise<JobQueue> {
  const report = (error: unknown, job?: string): void =>
    runtime().log.error({ err: loggable(error), job }, 'Background work failed');
  const boss = await openBoss(database, report);
  const workers = new Map<string, Worker>();
  const published = new Set<Lane>();

  async function attempt(claimed: PgBoss.JobWithMetadata<Payload>): Promise<void> {
    const job = jobs.find(({ name }) => name === claimed.data.job);
    const context = await systemContext(runtime());
    try {
      if (!job) throw new Error(`No job is named ${claimed.data.job}.`);
      await job.run(context, claimed.data.event);
      await boss.complete(claimed.name, claimed.id);
    } catch (error) {
      report(error, claimed.data.job);
      if (error instanceof FinalFailure) await spendRetries(database.db, claimed.name, claimed.id);
      if (error instanceof FinalFailure || claimed.retryCount >= claimed.retryLimit)
        await job?.giveUp?.(context, claimed.data.event, messageOf(loggable(error)));
      await boss.fail(claimed.name, claimed.id, { message: messageOf(loggable(error)) });
    }
  }

  async function runNext(lane: Lane): Promise<boolean> {
    const [claimed] = await boss.fetch<Payload>(lane, { includeMetadata: true });
    if (!claimed) return false;
    const renewal = setInterval(() => void renewClaim(database.db, lane, claimed.id).catch(report), RENEW_MS);
    await inLanguage(claimed.data.language ?? SOURCE_LANGUAGE, () => attempt(claimed)).finally(() =>
      clearInterval(renewal),
    );
    return true;
  }

  async function runRoutines(): Promise<void> {
    for (const routine of routines) {
      await routine.run(await systemContext(runtime())).catch((error: unknown) => report(error, routine.name));
    }
  }

  async function runDueRoutines(): Promise<boolean> {
    const [tick] = await boss.fetch(ROUTINES);
    if (!tick) return false;
    await boss.complete(ROUTINES, tick.id);
    await runRoutines();
    return true;
  }

  // No other process can have the embedded database open, so a running job is one that a crash cut short.
  if (database.kind === 'embedded') await releaseClaims(database.db);

  return {
    async publish(tx, event) {
      for (const { name, lane } of jobs.filter(({ on }) => on.includes(event.action))) {
        await enqueue(boss, tx, lane, { job: name, event, language: language() });
        published.add(lane);
      }
    },
    async retry(tx, id) {
      const failed = await takeFailed(tx, id);
      for (const data of failed) {
        const lane = jobs.find(({ name }) => name === data.job)?.lane ?? 'general';
        await enqueue(boss, tx, lane, data);
        published.add(lane);
      }
      return failed.length;
    },
    wake() {
      for (const lane of published) workers.get(lane)?.wake();
      published.clear();
    },
    async drain(lanes = LANE_NAMES) {
      for (let busy = true; busy;) {
        busy = false;
        for (const lane of lanes) while (await runNext(lane)) busy = true;
      }
    },
    runRoutines,
    async startWorkers() {
      await boss.schedule(ROUTINES, ROUTINE_CRON);
      await boss.send(ROUTINES, {});
      for (const lane of LANE_NAMES)
        workers.set(
          lane,
          startWorker(() => runNext(lane), report),
        );
      workers.set(ROUTINES, startWorker(runDueRoutines, report));
    },
    async stop() {
      await Promise.all([...workers.values()].map((worker) => worker.stop()));
      await boss.stop({ graceful: false });
    },
  };
}
