import { assessmentCalls } from '@contract/calls/assessments';
import { ScheduleInput } from '@contract/schemas/assessments';
import { assessmentScope, lockAssessmentFor } from '../../access/assessments';
import { projectScope } from '../../access/projects';
import { assessmentResource, setDates, termWarnings } from '../../modules/assessments';
import {
  availabilityFor,
  bookTesting,
  clashesOf,
  daysOfStints,
  lockCalendar,
  planTesting,
  releaseHolds,
  type TestingPlan,
} from '../../modules/bookings';
import { joinTeam, placeWarnings, stayWarnings } from '../../modules/projects';
import type { Context, Work } from '../../platform/context';
import { notFound } from '../../platform/errors';
import { command, post } from '../../platform/http/route';
import type { Module } from '../../platform/module';

async function planFor(context: Context, projectId: string, input: ScheduleInput): Promise<TestingPlan> {
  const assessment = await assessmentScope.load(context, input.assessmentId);
  if (assessment.projectId !== projectId) throw notFound('assessment');
  return planTesting(context, assessment, input);
}

/** What a manager should know about these dates. None of it blocks the booking. */
async function scheduleWarnings(
  context: Context,
  projectId: string,
  input: ScheduleInput,
  { booked, coming }: TestingPlan,
): Promise<string[]> {
  const { assessmentId, engineerIds, endsOn } = input;
  const replaced = booked.map(({ userId }) => userId).filter((id) => !engineerIds.includes(id));
  const clashes = [];
  for (const { userId, startsOn, endsOn, isHalfDay } of coming)
    clashes.push(...(await clashesOf(context, [userId], { startsOn, endsOn, isHalfDay, assessmentId })));
  return [
    ...new Set(clashes),
    ...(await placeWarnings(context, projectId, engineerIds, endsOn)),
    ...(await stayWarnings(context, projectId, replaced)),
    ...(await termWarnings(context, assessmentId, input)),
  ];
}

/** Sets an assessment's dates and engineers, who join the project's team. Returns the warnings. */
export async function schedule(work: Work, projectId: string, input: ScheduleInput): Promise<string[]> {
  const project = await projectScope.load(work, projectId);
  await lockCalendar(work);
  const { assessment } = await lockAssessmentFor(work, input.assessmentId, 'schedule');
  const plan = await planFor(work, projectId, input);
  const warnings = await scheduleWarnings(work, projectId, input, plan);
  await setDates(work, { ...input, ...(await bookTesting(work, assessment, input, plan)) });
  await releaseHolds(work);
  // Whoever only worked its past days may have been taken off the team on purpose.
  await joinTeam(
    work,
    project,
    plan.coming.map(({ userId }) => userId),
  );
  return warnings;
}

const call = { roles: ['manager'], subject: projectScope } as const;

export const scheduleFlow: Module = {
  routes: [
    command(
      assessmentCalls['POST /projects/:id/schedule'],
      {
        ...call,
      },
      async ({ work, params, body }) => ({
        warnings: await schedule(work, params.id, body),
        assessment: await assessmentResource.show(work, body.assessmentId),
      }),
    ),
    post(
      assessmentCalls['POST /projects/:id/schedule/preview'],
      {
        ...call,
      },
      async ({ context, params, body }) => {
        const plan = await planFor(context, params.id, body);
        const { days: bookedDays, holidays } = await daysOfStints(context, [...plan.worked, ...plan.coming]);
        return {
          ...{ bookedDays, holidays },
          warnings: await scheduleWarnings(context, params.id, body, plan),
          free: (await availabilityFor(context, body)).filter(({ warnings }) => warnings.length === 0),
        };
      },
    ),
  ],
};
