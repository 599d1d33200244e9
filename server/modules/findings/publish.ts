import { eq, sql } from 'drizzle-orm';
import { dateIn } from '@contract/dates';
import { t } from '@contract/i18n';
import { deadlinesOf } from '../../access/deadlines';
import { raiseAlert } from '../../access/alerts';
import { loadFirm } from '../../access/firm';
import type { Work } from '../../platform/context';
import { allOf, among, theRow } from '../../platform/database/sql';
import { changedFields } from '../../platform/resource/writer';
import {
  assessmentFindings,
  findingLocations,
  findingRevisions,
  findings,
  type FindingRow,
} from '../../schema/findings';
import { daysToFix, nextDueOn } from './deadlines';
import { findingResource } from './resource';
import { holdsPlaceholders, revisionOf } from './revisions';
import { setStatus } from './status';
import { addRevision } from './write';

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

/** What a placeholder stands for may have changed since the finding was last saved. */
async function refilled(work: Work, finding: FindingRow): Promise<FindingRow> {
  if (!finding.currentRevisionId || !holdsPlaceholders(finding)) return finding;
  const last = theRow(
    await work.db.select().from(findingRevisions).where(eq(findingRevisions.id, finding.currentRevisionId)),
  );
  return changedFields(last, await revisionOf(work, finding)).length > 0 ? addRevision(work, finding) : finding;
}

/** Shows a locked finding's current revision to the customer. The first publication starts the fix deadline. */
export async function publishFinding(work: Work, locked: FindingRow, writing = locked.writing): Promise<FindingRow> {
  const finding = await refilled(work, locked);
  const { db, now, actor } = work;
  const { currentRevisionId, severity } = finding;
  if (!currentRevisionId || currentRevisionId === finding.publishedRevisionId) {
    return writing === finding.writing ? finding : findingResource.save(work, finding, { writing }, 'approved');
  }
  const deadlines = await deadlinesOf(work, finding.customerId);
  const daysBefore = await daysToFix(work, deadlines, finding.id, finding.publishedRevisionId);
  await db
    .update(findingLocations)
    .set({ published: sql`${findingLocations.inDraft}` })
    .where(eq(findingLocations.findingId, finding.id));

  const { timeZone } = await loadFirm(db);
  const firstPublishedOn = finding.publishedAt ? dateIn(timeZone, finding.publishedAt) : actor.today;
  const days = await daysToFix(work, deadlines, finding.id, currentRevisionId);
  const dueOn = nextDueOn(finding.dueOn, firstPublishedOn, daysBefore, days);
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
  return setStatus(work, saved, 'open', { action: 'reopened', note: t('It was found in a further location.') });
}

/** Publishes an approved report's findings, and records each as it was reported. */
export async function approveFindings(work: Work, assessmentId: string): Promise<void> {
  for (const finding of await lockIncludedFindings(work, assessmentId)) {
    const { currentRevisionId } = await publishFinding(work, finding, 'approved');
    await work.db
      .update(assessmentFindings)
      .set({ reportedRevisionId: currentRevisionId, reportedStatus: finding.status })
      .where(allOf(eq(assessmentFindings.assessmentId, assessmentId), eq(assessmentFindings.findingId, finding.id)));
  }
}
