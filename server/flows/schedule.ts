import { ScheduleInput } from '@contract/schemas/assessments';
import { Warnings } from '@contract/schemas/common';
import { projectScope } from '../access/projects';
import { assessmentResource, bookAssessment, scheduleWarnings } from '../modules/assessments';
import { joinTeam } from '../modules/projects';
import type { Work } from '../platform/context';
import { command, post } from '../platform/http/route';
import type { Module } from '../platform/module';

/** Sets an assessment's dates and engineers, who join the project's team. Returns the warnings. */
export async function schedule(work: Work, projectId: string, input: ScheduleInput): Promise<string[]> {
  const project = await projectScope.load(work, projectId);
  const warnings = await scheduleWarnings(work, projectId, input);
  await bookAssessment(work, input);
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
        summary: 'The warnings that this schedule would give. Changes nothing',
        reply: { warnings: Warnings },
      },
      async ({ context, params, body }) => ({ warnings: await scheduleWarnings(context, params.id, body) }),
    ),
  ],
};
