import { firmCalls } from '@contract/calls/firm';
import { LIMITS } from '@contract/limits';
import { notFound } from '../../platform/errors';
import { command, read, removal, type Route } from '../../platform/http/route';
import { discardJob, GIVEN_UP, HAS_FAILED, unfinishedJobs } from '../../platform/jobs/store';
import { namesOfRecords } from './audit-log';

const instantOf = (time: string): string => new Date(time).toISOString();

export const jobRoutes: Route[] = [
  read(
    firmCalls['GET /jobs'],
    {
      roles: ['admin'],
    },
    async ({ context }) => {
      const failed = await unfinishedJobs(context.db, HAS_FAILED, LIMITS.listRows);
      const ids = failed.map(({ payload }) => payload.event.id).filter(Boolean);
      const names = await namesOfRecords(context, ids);
      const jobs = failed.map(({ id, lane, payload, problem, createdAt, nextTryAt }) => ({
        ...{ id, problem, name: payload.job, action: payload.event.action, createdAt: instantOf(createdAt) },
        about: names.get(payload.event.id) ?? null,
        nextTryAt: lane === GIVEN_UP ? null : instantOf(nextTryAt),
      }));
      return { count: jobs.length, jobs };
    },
  ),
  command(firmCalls['POST /jobs/:id/retry'], { roles: ['admin'] }, async ({ work, params: { id } }) => {
    if ((await work.runtime.jobs.retry(work.db, id)) === 0) throw notFound('failed job');
    await work.record('job.retried', { id });
    return {};
  }),
  removal(firmCalls['DELETE /jobs/:id'], { roles: ['admin'] }, async ({ work, params: { id } }) => {
    if (!(await discardJob(work.db, id))) throw notFound('failed job');
    await work.record('job.discarded', { id });
    return {};
  }),
  command(firmCalls['POST /jobs/retry'], { roles: ['admin'] }, async ({ work }) => {
    await work.record('job.retried', null);
    return { count: await work.runtime.jobs.retry(work.db) };
  }),
];
