import { z } from 'zod';
import { ScheduleInput } from '@contract/schemas/assessments';
import { Reference, Warnings } from '@contract/schemas/common';
import { assessmentScope } from '../access/assessments';
import { projectScope } from '../access/projects';
import { assessmentResource, setDates, termWarnings } from '../modules/assessments';
import { availabilityFor, bookTesting, clashesOf, lockCalendar, testersOf } from '../modules/bookings';
import { joinTeam, placeWarnings, stayWarnings } from '../modules/projects';
import type { Context, Work } from '../platform/context';
import { notFound } from '../platform/errors';
import { command, post } from '../platform/http/route';
import type { Module } from '../platform/module';

/** What a manager should know about these dates. None of it blocks the booking. */
async function scheduleWarnings(context: Context, projectId: string, input: ScheduleInput): Promise<string[]> {
  const { assessmentId, engineerIds, endsOn } = input;
  if ((await assessmentScope.load(context, assessmentId)).projectId !== projectId) throw notFound('assessment');
  const replaced = (await testersOf(context, assessmentId)).filter((id) => !engineerIds.includes(id));
  return [
    ...(await clashesOf(context, engineerIds, input)),
    ...(await placeWarnings(context, projectId, engineerIds, endsOn)),
    ...(await stayWarnings(context, projectId, replaced)),
    ...(await termWarnings(context, assessmentId, endsOn)),
  ];
}

/** Sets an assessment's dates and engineers, who join the project's team. Returns the warnings. */
export async function schedule(work: Work, projectId: string, input: ScheduleInput): Promise<string[]> {
  const project = await projectScope.load(work, projectId);
  await lockCalendar(work);
  const warnings = await scheduleWarnings(work, projectId, input);
  await bookTesting(work, await setDates(work, input), input);
  await joinTeam(work, project, input.engineerIds);
  return warnings;
}

const call = { roles: ['manager'], subject: projectScope, body: ScheduleInput } as const;

export const scheduleFlow: Module = {
  routes: [
    command(
      '/projects/:id/schedule',
      {
        ...call,
        summary: 'Schedule an assessment',
        reply: { assessment: assessmentResource.schema, warnings: Warnings },
      },
      async ({ work, params, body }) => ({
        warnings: await schedule(work, params.id, body),
        assessment: await assessmentResource.show(work, body.assessmentId),
      }),
    ),
    post(
      '/projects/:id/schedule/preview',
      {
        ...call,
        summary: 'The warnings that this schedule would give, and who is free. Changes nothing',
        reply: { warnings: Warnings, free: z.array(Reference) },
      },
      async ({ context, params, body }) => ({
        warnings: await scheduleWarnings(context, params.id, body),
        free: (await availabilityFor(context, body)).filter(({ warnings }) => warnings.length === 0),
      }),
    ),
  ],
};
