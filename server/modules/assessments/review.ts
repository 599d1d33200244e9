import { t } from '@contract/i18n';
import type { ReviewInput } from '@contract/schemas/assessments';
import { lockAssessmentFor } from '../../access/assessments';
import { loadFirm } from '../../access/firm';
import type { Work } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import { ApiError, forbidden } from '../../platform/errors';
import { reviews, type AssessmentRow, type ReviewRow } from '../../schema/assessments';
import { requireNotHeld } from './holds';
import { assessmentResource } from './resource';
import { othersChangesSince } from './text-changes';

export async function markSubmitted(work: Work, id: string): Promise<AssessmentRow> {
  const { assessment, stage } = await lockAssessmentFor(work, id, 'submit');
  requireNotHeld(assessment, 'submitted');
  return assessmentResource.save(work, assessment, { stage, submittedById: work.actor.userId }, 'submitted');
}

export async function recordReview(
  work: Work,
  id: string,
  { approve, reason, version }: ReviewInput,
): Promise<{ assessment: AssessmentRow; review: ReviewRow }> {
  const { assessment, stage } = await lockAssessmentFor(work, id, approve ? 'approve' : 'reject');
  if (approve && assessment.submittedById === work.actor.userId && (await loadFirm(work.db)).settings.twoPersonRule) {
    throw forbidden(t('You submitted this report, so someone else must approve it.'));
  }
  if (version !== undefined && version !== assessment.version) {
    throw new ApiError(409, 'stale-version', t('Someone changed this report while you were reading it.'), {
      assessment: await assessmentResource.show(work, id),
      changes: await othersChangesSince(work, id, version),
    });
  }
  const values = {
    assessmentId: id,
    customerId: assessment.customerId,
    reviewerId: work.actor.userId,
    approved: approve,
    reason,
    createdAt: work.now,
  };
  const review = theRow(await work.db.insert(reviews).values(values).returning());
  const changes = approve ? { stage, deliveredAt: work.now, correctionReason: '' } : { stage };
  return {
    review,
    assessment: await assessmentResource.save(work, assessment, changes, approve ? 'approved' : 'rejected'),
  };
}
