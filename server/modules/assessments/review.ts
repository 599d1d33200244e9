import { desc, eq, gt } from 'drizzle-orm';
import { DAY_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import type { ReviewInput } from '@contract/schemas/assessments';
import { lockAssessmentFor } from '../../access/assessments';
import { loadFirm } from '../../access/firm';
import type { Work } from '../../platform/context';
import { allOf, theRow } from '../../platform/database/sql';
import { ApiError, conflict, forbidden } from '../../platform/errors';
import { assessments, reviews, type AssessmentRow, type ReviewRow } from '../../schema/assessments';
import { users } from '../../schema/users';
import { requireNotHeld } from './holds';
import { assessmentResource } from './resource';
import { othersChangesSince } from './text-changes';

export async function markSubmitted(work: Work, id: string): Promise<AssessmentRow> {
  const { assessment, stage } = await lockAssessmentFor(work, id, 'submit');
  requireNotHeld(assessment, t('submitted::move'));
  return assessmentResource.save(work, assessment, { stage, submittedById: work.actor.userId }, 'submitted');
}

/** A verdict takes a report out of another proofreader's sight, who would be told that there is no such thing. */
async function requireUnjudged(work: Work, id: string): Promise<void> {
  const [assessment] = await work.db.select().from(assessments).where(eq(assessments.id, id)).for('no key update');
  if (!assessment || assessment.stage === 'draft') return;
  const [last] = await work.db
    .select({ approved: reviews.approved, reviewer: users.name })
    .from(reviews)
    .innerJoin(users, eq(users.id, reviews.reviewerId))
    .where(allOf(eq(reviews.assessmentId, id), gt(reviews.createdAt, addMilliseconds(work.now, -DAY_MS))))
    .orderBy(desc(reviews.createdAt));
  const { stage } = assessment;
  if (last?.approved && stage === 'delivered')
    throw conflict(t('{reviewer} has already approved this report. It is now in the state “delivered”.', last));
  if (last && !last.approved && stage === 'testing')
    throw conflict(t('{reviewer} has already sent this report back. It is now in the state “testing”.', last));
}

export async function recordReview(
  work: Work,
  id: string,
  { approve, reason, version }: ReviewInput,
): Promise<{ assessment: AssessmentRow; review: ReviewRow }> {
  await requireUnjudged(work, id);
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
