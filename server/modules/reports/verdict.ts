import { desc, eq } from 'drizzle-orm';
import { reportScope } from '../../access/files';
import type { Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { conflict, notFound } from '../../platform/errors';
import type { ReviewRow } from '../../schema/assessments';
import { reports } from '../../schema/files';
import { reportResource } from './resource';

/** Files a review with the report that it names, or else with the one last submitted. */
export async function fileReview(work: Work, review: ReviewRow, reportId?: string): Promise<void> {
  const [submitted] = await work.db
    .select()
    .from(reports)
    .where(allOf(eq(reports.assessmentId, review.assessmentId), eq(reports.kind, 'submitted')))
    .orderBy(desc(reports.sequence))
    .limit(1);
  const report = reportId ? await reportScope.lock(work, reportId) : submitted;
  if (!report) return;
  if (report.assessmentId !== review.assessmentId) throw notFound('report');
  if (reportId && (report.kind === 'final' || report.reviewId))
    throw conflict('This report has already been reviewed. Reject the one that was last submitted.');
  await reportResource.save(work, report, { reviewId: review.id }, review.approved ? 'approved' : 'rejected');
}
