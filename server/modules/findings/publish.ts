import { eq, sql } from 'drizzle-orm';
import { addDays, dateIn } from '@contract/dates';
import { raiseAlert } from '../../access/alerts';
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
import { setStatus } from './status';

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
  await db
    .update(findingLocations)
    .set({ published: sql`${findingLocations.inDraft}` })
    .where(eq(findingLocations.findingId, finding.id));

  const { timeZone, settings } = await loadFirm(db);
  const firstPublishedOn = finding.publishedAt ? dateIn(timeZone, finding.publishedAt) : actor.today;
  const dueOn = severity === 'info' ? null : addDays(firstPublishedOn, settings.fixDeadlineDays[severity]);
  const changes = { writing, dueOn, publishedRevisionId: currentRevisionId, publishedAt: finding.publishedAt ?? now };
  await db.update(findingRevisions).set({ publishedAt: now, dueOn }).where(eq(findingRevisions.id, currentRevisionId));
  const wasCritical = allOf(
    eq(findingRevisions.id, finding.publishedRevisionId ?? currentRevisionId),
    eq(findingRevisions.severity, 'critical'),
  );
  const isNews = !finding.publishedAt || (severity === 'critical' && !(await db.$count(findingRevisions, wasCritical)));
  const saved = await findingResource.save(work, finding, changes, finding.publishedAt ? 'republished' : 'published');
  if (isNews && finding.status !== 'false-positive') await raiseAlert(work, saved, 'published');
  const { findingId, published, status } = findingLocations;
  const unfixed = allOf(eq(findingId, finding.id), eq(published, true), eq(status, 'open'));
  if (saved.status !== 'fixed' || !(await db.$count(findingLocations, unfixed))) return saved;
  return setStatus(work, saved, 'open', { action: 'reopened', note: 'It was found in a further location.' });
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
