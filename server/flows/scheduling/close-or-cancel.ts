import { assessmentCalls } from '@contract/calls/assessments';
import { assessmentLifecycle } from '@contract/lifecycles/assessments';
import type { Cancellation } from '@contract/schemas/assessments';
import { assessmentResource, markCancelled, markClosed } from '../../modules/assessments';
import { lockCalendar, releaseBookings } from '../../modules/bookings';
import { eraseCredentials } from '../../modules/credentials';
import type { Work } from '../../platform/context';
import type { Module } from '../../platform/module';
import { recordCommand } from '../../platform/resource/routes';
import type { AssessmentRow } from '../../schema/assessments';
import { settleCancelledRound } from '../selling/cancel-sold-work';

export async function closeAssessment(work: Work, id: string): Promise<AssessmentRow> {
  const assessment = await markClosed(work, id);
  await eraseCredentials(work, id);
  return assessment;
}

async function cancelAssessment(work: Work, id: string, { reason, forfeit }: Cancellation): Promise<AssessmentRow> {
  await lockCalendar(work);
  const assessment = await markCancelled(work, id, reason);
  await eraseCredentials(work, id);
  await releaseBookings(work, id);
  await settleCancelledRound(work, assessment, forfeit);
  return assessment;
}

const { close, cancel } = assessmentLifecycle.moves;

export const finishFlow: Module = {
  routes: [
    recordCommand(
      assessmentResource,
      assessmentCalls['POST /assessments/:id/close'],
      { roles: close.who },
      closeAssessment,
    ),
    recordCommand(
      assessmentResource,
      assessmentCalls['POST /assessments/:id/cancel'],
      {
        roles: cancel.who,
      },
      cancelAssessment,
    ),
  ],
};
