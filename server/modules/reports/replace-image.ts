import { eq, inArray, sql } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { actsAs } from '@contract/roles';
import { REPORT_FORMATS } from '@contract/schemas/files';
import type { Work } from '../../platform/context';
import { allOf, among } from '../../platform/database/sql';
import { ApiError, conflict, forbidden } from '../../platform/errors';
import { reportDocuments, reports, type UploadRow } from '../../schema/files';
import { reportResource } from './resource';

const withdrawn = (): string => t('Withdrawn, because a screenshot in it was changed.');

/**
 * Points frozen documents at an image's new file, and withdraws the files that hold the old pixels: delivered ones only
 * if a manager agrees. A draft that awaits its proofreader is made again. Returns the files to remove after the commit.
 */
export async function replaceReportImage(
  work: Work,
  { storageKey, customerId }: UploadRow,
  newKey: string,
  mayWithdraw: boolean,
): Promise<string[]> {
  const { content } = reportDocuments;
  const showsIt = allOf(eq(reportDocuments.customerId, customerId), sql`strpos(${content}::text, ${storageKey}) > 0`);
  // Unfinished ones too: a render takes this lock before it checks that its images are still the document's.
  const showing = await work.db
    .select()
    .from(reports)
    .where(allOf(among(reports.documentId, reportDocuments.id, showsIt), inArray(reports.format, REPORT_FORMATS)))
    .for('no key update');
  const delivered = showing.filter(({ kind, status }) => kind === 'final' && status !== 'failed');
  if (delivered.some(({ status }) => status !== 'done'))
    throw conflict(t('A report with this image is being made. Try again in a minute.'));
  if (delivered.length > 0 && !actsAs(work.actor, 'manager'))
    throw forbidden(
      t('This image is in a delivered report. Only a manager can change it, which withdraws that report.'),
    );
  if (delivered.length > 0 && !mayWithdraw) {
    const message = t('This image is in a delivered report. Changing it withdraws that report until it is corrected.');
    throw new ApiError(409, 'in-delivered-report', message);
  }
  const made = showing.filter(({ status }) => status === 'done');
  for (const report of made) {
    if (report.kind === 'submitted' && !report.reviewId)
      await reportResource.save(work, report, { storageKey: null, status: 'queued', progress: 0 }, 'queued');
    else
      await reportResource.save(work, report, { storageKey: null, status: 'failed', error: withdrawn() }, 'withdrawn');
  }
  await work.db
    .update(reportDocuments)
    .set({ content: sql`replace(${content}::text, ${storageKey}, ${newKey})::jsonb` })
    .where(showsIt);
  return made.flatMap((report) => report.storageKey ?? []);
}
