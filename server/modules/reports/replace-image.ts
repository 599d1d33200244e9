import { eq, inArray, ne, sql } from 'drizzle-orm';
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
 * Points frozen documents at an image's new file. A delivered report is never altered, so those that hold the old
 * pixels are withdrawn, if a manager agrees. Returns the files to remove after the commit.
 */
export async function replaceReportImage(
  work: Work,
  { storageKey, customerId }: UploadRow,
  newKey: string,
  mayWithdraw: boolean,
): Promise<string[]> {
  const { content } = reportDocuments;
  const showsIt = allOf(eq(reportDocuments.customerId, customerId), sql`strpos(${content}::text, ${storageKey}) > 0`);
  const delivered = await work.db
    .select()
    .from(reports)
    .where(
      allOf(
        among(reports.documentId, reportDocuments.id, showsIt),
        eq(reports.kind, 'final'),
        inArray(reports.format, REPORT_FORMATS),
        ne(reports.status, 'failed'),
      ),
    )
    .for('no key update');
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
  for (const report of delivered) {
    await reportResource.save(work, report, { status: 'failed', error: withdrawn(), storageKey: null }, 'withdrawn');
  }
  await work.db
    .update(reportDocuments)
    .set({ content: sql`replace(${content}::text, ${storageKey}, ${newKey})::jsonb` })
    .where(showsIt);
  return delivered.flatMap((report) => report.storageKey ?? []);
}
