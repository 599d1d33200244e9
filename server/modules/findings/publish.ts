import { eq, sql } from 'drizzle-orm';
import { addDays, dateIn } from '@contract/dates';
import { loadFirm } from '../../access/firm';
import type { Work } from '../../platform/context';
import { allOf, among } from '../../platform/database/sql';
import {
  assessmentFindings,
  findingLocations,
  findingRevisions,
  findings,
  type FindingRow,
} from '../../schema/findings';
import { findingResource } from './resource';

/** The findings that an assessment's report holds, locked. */
export function lockIncludedFindings({ db }: Work, assessmentId: string): Promise<FindingRow[]> {
  const included = allOf(eq(assessmentFindings.assessmentId, assessmentId), eq(assessmentFindings.included, true));
  return db
    .select()
    .from(findings)
    .where(among(findings.id, assessmentFindings.findingId, included))
    .orderBy(findings.number)
    .for('no key update');
}

export async function readyFindings(work: Work, assessmentId: string): Promise<void> {
  for (const finding of await lockIncludedFindings(work, assessmentId)) {
    if (finding.writing === 'draft') await findingResource.save(work, finding, { writing: 'ready' }, 'readied');
  }
}

/** Shows a locked finding's current revision to the customer. The first publication starts the fix deadline. */
export async function publishFinding(work: Work, finding: FindingRow, writing = finding.writing): Promise<FindingRow> {
  const { db, now, actor } = work;
  const { currentRevisionId, severity } = finding;
  if (!currentRevisionId || currentRevisionId === finding.publishedRevisionId) {
    return writing === finding.writing ? finding : findingResource.save(work, finding, { writing }, 'approved');
  }
  await db.update(findingRevisions).set({ publishedAt: now }).where(eq(findingRevisions.id, currentRevisionId));
  await db
    .update(findingLocations)
    .set({ published: sql`${findingLocations.inDraft}` })
    .where(eq(findingLocations.findingId, finding.id));

  const { timeZone, settings } = await loadFirm(db);
  const firstPublishedOn = finding.publishedAt ? dateIn(timeZone, finding.publishedAt) : actor.today;
  const dueOn = severity === 'info' ? null : addDays(firstPublishedOn, settings.fixDeadlineDays[severity]);
  const changes = { writing, dueOn, publishedRevisionId: currentRevisionId, publishedAt: finding.publishedAt ?? now };
  return findingResource.save(work, finding, changes, finding.publishedAt ? 'republished' : 'published');
}

/** Publishes an approved report's findings, and records each as it was reported. */
export async function approveFindings(work: Work, assessmentId: string): Promise<void> {
  for (const finding of await lockIncludedFindings(work, assessmentId)) {
    await publishFinding(work, finding, 'approved');
    await work.db
      .update(assessmentFindings)
      .set({ reportedRevisionId: finding.currentRevisionId, reportedStatus: finding.status })
      .where(allOf(eq(assessmentFindings.assessmentId, assessmentId), eq(assessmentFindings.findingId, finding.id)));
  }
}
