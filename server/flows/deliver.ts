import { assessmentLifecycle } from '@contract/lifecycles/assessments';
import { Reason, Review, ReviewInput } from '@contract/schemas/assessments';
import { Version } from '@contract/schemas/common';
import { assessmentScope } from '../access/assessments';
import { assessmentResource, markSubmitted, recordReview } from '../modules/assessments';
import { approveFindings, readyFindings } from '../modules/findings';
import { deliverReport, fileReview, submitReport } from '../modules/reports';
import type { Work } from '../platform/context';
import { command } from '../platform/http/route';
import type { Module } from '../platform/module';
import { recordCommand } from '../platform/resource/routes';
import type { AssessmentRow, ReviewRow } from '../schema/assessments';

export async function submitAssessment(work: Work, id: string): Promise<AssessmentRow> {
  const assessment = await markSubmitted(work, id);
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
    await approveFindings(work, id);
    await deliverReport(work, assessment, judged);
  }
  return review;
}

const { submit, approve } = assessmentLifecycle.moves;
const asReviewer = {
  roles: approve.who,
  subject: assessmentScope,
  reply: { review: Review, assessment: assessmentResource.schema },
};

export const deliverFlow: Module = {
  routes: [
    recordCommand(
      assessmentResource,
      '/assessments/:id/submit',
      { summary: 'Submit the report for proofreading', roles: submit.who },
      submitAssessment,
    ),
    command(
      '/assessments/:id/reports/:uploadId/reject',
      { ...asReviewer, summary: 'Send a report back to its authors', body: Reason.extend({ version: Version }) },
      async ({ work, params, body }) => ({
        review: await reviewAssessment(work, params.id, { ...body, approve: false }, params.uploadId),
        assessment: await assessmentResource.show(work, params.id),
      }),
    ),
    command(
      '/assessments/:id/review',
      { ...asReviewer, summary: 'Approve the report, which delivers it, or send it back', body: ReviewInput },
      async ({ work, params, body }) => ({
        review: await reviewAssessment(work, params.id, body),
        assessment: await assessmentResource.show(work, params.id),
      }),
    ),
  ],
};
