import { z } from 'zod';
import { LIMITS } from '@contract/limits';
import { FailedJob } from '@contract/schemas/jobs';
import { notFound } from '../../platform/errors';
import { command, read, type Route } from '../../platform/http/route';
import { GIVEN_UP, HAS_FAILED, unfinishedJobs } from '../../platform/jobs/store';
import { namesOfRecords } from './audit-log';

const instantOf = (time: string): string => new Date(time).toISOString();

export const jobRoutes: Route[] = [
  read(
    '/jobs',
    {
      summary: 'The oldest background jobs whose last try failed',
      roles: ['admin'],
      reply: { count: z.int(), jobs: z.array(FailedJob) },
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
  command(
    '/jobs/:id/retry',
    { summary: 'Try a failed job again now', roles: ['admin'], reply: {} },
    async ({ work, params: { id } }) => {
      if ((await work.runtime.jobs.retry(work.db, id)) === 0) throw notFound('failed job');
      await work.record('job.retried', { id });
      return {};
    },
  ),
  command(
    '/jobs/retry',
    { summary: 'Try every failed job again now', roles: ['admin'], reply: { count: z.int() } },
    async ({ work }) => {
      await work.record('job.retried', null);
      return { count: await work.runtime.jobs.retry(work.db) };
    },
  ),
];
