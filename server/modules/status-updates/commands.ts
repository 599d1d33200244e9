import { eq, type SQL } from 'drizzle-orm';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { statusUpdateLifecycle } from '@contract/lifecycles/status-updates';
import type { Attachment, NewStatusUpdate } from '@contract/schemas/status-updates';
import { lockAssessmentFor } from '../../access/assessments';
import { statusUpdateScope } from '../../access/collaboration';
import { requireOwnImages } from '../../access/files';
import { findingScope } from '../../access/findings';
import type { Work } from '../../platform/context';
import { allOf, among, theRow } from '../../platform/database/sql';
import { notFound } from '../../platform/errors';
import { nextState } from '../../platform/moves';
import { justMade } from '../../platform/repeats';
import { findings, type FindingRow } from '../../schema/findings';
import { statusUpdateFindings, statusUpdates, type StatusUpdateRow } from '../../schema/status-updates';
import { statusUpdateResource } from './resource';

export async function openStatusUpdate(
  work: Work,
  assessmentId: string,
  input: NewStatusUpdate,
): Promise<StatusUpdateRow> {
  const { projectId, customerId } = (await lockAssessmentFor(work, assessmentId, 'postUpdate')).assessment;
  await requireOwnImages(work, projectId, input, ['summary']);
  const { title = t('Update of {today}', { today: formatDate(work.actor.today) }), summary = '' } = input;
  const values = {
    ...{ assessmentId, projectId, customerId, title, summary },
    status: 'open' as const,
    createdById: work.actor.userId,
  };
  return (await justMade(work, statusUpdates, values)) ?? statusUpdateResource.insert(work, values, 'opened');
}

async function lockFor(
  work: Work,
  id: string,
  move: 'edit' | 'delete' | 'end',
  version?: number,
): Promise<StatusUpdateRow> {
  const update = await statusUpdateScope.lock(work, id);
  nextState(statusUpdateLifecycle, move, update.status, work.actor);
  await statusUpdateResource.requireVersion(work, update, version);
  return update;
}

const attachment = (id: string, findingId: string): SQL =>
  allOf(eq(statusUpdateFindings.statusUpdateId, id), eq(statusUpdateFindings.findingId, findingId));

/** Attaching one twice keeps its place, and its details unless new ones are given. Returns the details. */
export async function attachFinding(work: Work, id: string, { findingId, details }: Attachment): Promise<string> {
  const update = await lockFor(work, id, 'edit');
  if ((await findingScope.load(work, findingId)).projectId !== update.projectId) throw notFound('finding');
  await requireOwnImages(work, update.projectId, { details }, ['details']);
  const attached = theRow(
    await work.db
      .insert(statusUpdateFindings)
      .values({ statusUpdateId: id, customerId: update.customerId, findingId, details })
      .onConflictDoUpdate({
        target: [statusUpdateFindings.statusUpdateId, statusUpdateFindings.findingId],
        set: details ? { details } : { findingId },
      })
      .returning(),
  );
  await statusUpdateResource.save(work, update, {}, 'finding-attached');
  return attached.details;
}

export async function describeAttachment(
  work: Work,
  id: string,
  { findingId, details, version }: Attachment & { version?: number },
): Promise<void> {
  const update = await lockFor(work, id, 'edit', version);
  await requireOwnImages(work, update.projectId, { details }, ['details']);
  const changed = await work.db
    .update(statusUpdateFindings)
    .set({ details })
    .where(attachment(id, findingId))
    .returning();
  if (changed.length === 0) throw notFound('finding');
  await statusUpdateResource.save(work, update, {}, 'finding-described');
}

export async function detachFinding(work: Work, id: string, findingId: string): Promise<void> {
  const update = await lockFor(work, id, 'edit');
  const removed = await work.db.delete(statusUpdateFindings).where(attachment(id, findingId)).returning();
  if (removed.length === 0) throw notFound('finding');
  await statusUpdateResource.save(work, update, {}, 'finding-detached');
}

export async function deleteStatusUpdate(work: Work, id: string): Promise<void> {
  const update = await lockFor(work, id, 'delete');
  await statusUpdateResource.remove(work, update);
  await work.record('assessment.status-update-deleted', { ...update, id: update.assessmentId });
}

/** Ends it, and returns its findings, locked, for the caller to publish. */
export async function markEnded(work: Work, id: string, version?: number): Promise<FindingRow[]> {
  await lockAssessmentFor(work, (await statusUpdateScope.load(work, id)).assessmentId, 'postUpdate');
  const update = await lockFor(work, id, 'end', version);
  await statusUpdateResource.save(work, update, { status: 'ended', endedAt: work.now }, 'ended');
  return work.db
    .select()
    .from(findings)
    .where(among(findings.id, statusUpdateFindings.findingId, eq(statusUpdateFindings.statusUpdateId, id)))
    .orderBy(findings.number)
    .for('no key update');
}
