import { assessmentLifecycle } from '@contract/lifecycles/assessments';
import { OptionalReason } from '@contract/schemas/assessments';
import { assessmentResource, markCancelled, markClosed } from '../modules/assessments';
import { lockCalendar, releaseBookings } from '../modules/bookings';
import { eraseCredentials } from '../modules/credentials';
import type { Work } from '../platform/context';
import type { Module } from '../platform/module';
import { recordCommand } from '../platform/resource/routes';
import type { AssessmentRow } from '../schema/assessments';

export async function closeAssessment(work: Work, id: string): Promise<AssessmentRow> {
  const assessment = await markClosed(work, id);
  await eraseCredentials(work, id);
  return assessment;
}

async function cancelAssessment(work: Work, id: string, { reason }: { reason: string }): Promise<AssessmentRow> {
  await lockCalendar(work);
  const assessment = await markCancelled(work, id, reason);
  await eraseCredentials(work, id);
  await releaseBookings(work, id);
  return assessment;
}

const { close, cancel } = assessmentLifecycle.moves;

export const finishFlow: Module = {
  routes: [
    recordCommand(
      assessmentResource,
      '/assessments/:id/close',
      { summary: 'Close a delivered assessment, which erases its credentials', roles: close.who },
      closeAssessment,
    ),
    recordCommand(
      assessmentResource,
      '/assessments/:id/cancel',
      {
        summary: 'Cancel an assessment, which frees its engineers and erases its credentials',
        roles: cancel.who,
        body: OptionalReason,
      },
      cancelAssessment,
    ),
  ],
};
