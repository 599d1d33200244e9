import { assessmentCalls } from '@contract/calls/assessments';
import { assessmentLifecycle } from '@contract/lifecycles/assessments';
import { ReviewInput } from '@contract/schemas/assessments';
import { assessmentScope } from '../../access/assessments';
import { assessmentResource, markSubmitted, recordReview } from '../../modules/assessments';
import { requireComplete } from '../../modules/checks';
import { approveFindings, readyFindings } from '../../modules/findings';
import { earnRound } from '../../modules/orders';
import { deliverReport, fileReview, submitReport } from '../../modules/reports';
import type { Work } from '../../platform/context';
import { command } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand } from '../../platform/resource/routes';
import type { AssessmentRow, ReviewRow } from '../../schema/assessments';

export async function submitAssessment(work: Work, id: string): Promise<AssessmentRow> {
  const assessment = await markSubmitted(work, id);
  await requireComplete(work, assessment, 'submitted');
  await readyFindings(work, id);
  await submitReport(work, assessment);
  return assessment;
}

/** An approval publishes the findings and freezes the report's text in one transaction, so the two cannot differ. */
export async function reviewAssessment(
  work: Work,
  id: string,
  input: ReviewInput,
  reportId?: string,
): Promise<ReviewRow> {
  const { assessment, review } = await recordReview(work, id, input);
  const judged = await fileReview(work, review, reportId);
  if (review.approved) {
    await requireComplete(work, assessment, 'approved');
    await approveFindings(work, id);
    await deliverReport(work, assessment, judged);
    await earnRound(work, id);
  }
  return review;
}

const { submit, approve } = assessmentLifecycle.moves;
const asReviewer = {
  roles: approve.who,
  subject: assessmentScope,
};

export const deliverFlow: Module = {
  routes: [
    recordCommand(
      assessmentResource,
      assessmentCalls['POST /assessments/:id/submit'],
      { roles: submit.who },
      submitAssessment,
    ),
    command(
      assessmentCalls['POST /assessments/:id/reports/:uploadId/reject'],
      { ...asReviewer },
      async ({ work, params, body }) => ({
        review: await reviewAssessment(work, params.id, { ...body, approve: false }, params.uploadId),
        assessment: await assessmentResource.show(work, params.id),
      }),
    ),
    command(assessmentCalls['POST /assessments/:id/review'], { ...asReviewer }, async ({ work, params, body }) => ({
      review: await reviewAssessment(work, params.id, body),
      assessment: await assessmentResource.show(work, params.id),
    })),
  ],
};
