import { eq, isNull } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { REPORT_FORMATS, type ReportFormat } from '@contract/schemas/files';
import { lockAssessmentFor } from '../../access/assessments';
import { reportScope } from '../../access/files';
import type { Work } from '../../platform/context';
import { allOf, anyOf } from '../../platform/database/sql';
import { conflict, notFound } from '../../platform/errors';
import type { AssessmentRow, ReviewRow } from '../../schema/assessments';
import { reports, type ReportRow } from '../../schema/files';
import { freezeReport } from './freeze';
import { fileName, queueFile, storeDocument } from './queue';
import { reportResource } from './resource';
import { waitingUploads } from './uploaded';

async function queueDraft(
  work: Work,
  assessment: AssessmentRow,
  kind: 'preview' | 'submitted',
  format: ReportFormat,
): Promise<ReportRow> {
  const document = await storeDocument(work, assessment, await freezeReport(work, assessment, true));
  return queueFile(work, assessment, document, { kind, format });
}

export async function previewReport(work: Work, id: string, { format }: { format: ReportFormat }): Promise<ReportRow> {
  return queueDraft(work, (await lockAssessmentFor(work, id, 'preview')).assessment, 'preview', format);
}

/** Hands the proofreader what the team uploaded, or else a report made from the assessment. */
export async function submitReport(work: Work, assessment: AssessmentRow): Promise<void> {
  const uploaded = await waitingUploads(work, assessment.id);
  for (const report of uploaded) await reportResource.save(work, report, { kind: 'submitted' }, 'submitted');
  if (uploaded.length === 0) await queueDraft(work, assessment, 'submitted', 'pdf');
}

/** Files a review with the report that it names and with whatever awaits one, and returns those. */
export async function fileReview(work: Work, review: ReviewRow, reportId?: string): Promise<ReportRow[]> {
  const named = reportId ? await reportScope.lock(work, reportId) : undefined;
  if (named && named.assessmentId !== review.assessmentId) throw notFound('report');
  if (named && (named.kind === 'final' || named.reviewId))
    throw conflict(t('This report has already been reviewed. Reject the one that was last submitted.'));
  const isJudged = anyOf(eq(reports.kind, 'submitted'), named && eq(reports.id, named.id));
  const judged = await work.db
    .select()
    .from(reports)
    .where(allOf(eq(reports.assessmentId, review.assessmentId), isNull(reports.reviewId), isJudged));
  for (const report of judged)
    await reportResource.save(work, report, { reviewId: review.id }, review.approved ? 'approved' : 'rejected');
  return judged;
}

/** Freezes the next version. A file that was uploaded and approved is itself the final report. */
export async function deliverReport(work: Work, assessment: AssessmentRow, approved: ReportRow[]): Promise<void> {
  const content = await freezeReport(work, assessment, false);
  const edition = content.editions.length;
  const document = await storeDocument(work, assessment, content, edition);
  const uploaded = approved.filter((report) => report.uploaded);
  for (const report of uploaded)
    await reportResource.save(
      work,
      report,
      { kind: 'final', edition, name: fileName(content, 'report', report.format) },
      'delivered',
    );
  if (uploaded.length === 0)
    for (const format of REPORT_FORMATS) await queueFile(work, assessment, document, { kind: 'final', format });
}
