import { eq, max } from 'drizzle-orm';
import { FINDING_SECTIONS } from '@contract/lifecycles/findings';
import { LIMITS } from '@contract/limits';
import type { FindingChanges, LocationInput, NewFinding } from '@contract/schemas/findings';
import { countOf } from '@contract/text';
import { requireOwnImages } from '../../access/files';
import { editsFinding } from '../../access/findings';
import { isOnTeam } from '../../access/standing';
import { userIdOf } from '../../platform/actor';
import type { Work } from '../../platform/context';
import { allOf, lockName, theRow } from '../../platform/database/sql';
import { conflict, forbidden } from '../../platform/errors';
import { changedFields } from '../../platform/resource/resource';
import type { AssessmentRow } from '../../schema/assessments';
import {
  assessmentFindings,
  findingRevisions,
  findings,
  findingStatusEvents,
  wordingOf,
  type FindingRow,
} from '../../schema/findings';
import { addLocations, setLocations } from './locations';
import { rate } from './rating';
import { findingResource } from './resource';
import { extendRevision, imageIdsOf } from './revisions';

/** Freezes the finding's wording as its newest revision. */
export async function addRevision(
  work: Work,
  finding: FindingRow,
  marks?: Pick<FindingRow, 'publishedAt' | 'dueOn'> | { byModel: boolean },
): Promise<FindingRow> {
  const imageIds = imageIdsOf(finding);
  const values = {
    ...wordingOf(finding),
    ...marks,
    imageIds,
    findingId: finding.id,
    customerId: finding.customerId,
    createdById: userIdOf(work.actor),
    createdAt: work.now,
  };
  const revision = theRow(await work.db.insert(findingRevisions).values(values).returning({ id: findingRevisions.id }));
  await work.db.update(findings).set({ currentRevisionId: revision.id }).where(eq(findings.id, finding.id));
  return { ...finding, currentRevisionId: revision.id };
}

/** Passes over a reference that an imported finding brought with it. */
export async function nextNumber({ db }: Work, customerId: string): Promise<Pick<FindingRow, 'number' | 'reference'>> {
  await lockName(db, `finding-number:${customerId}`);
  const { last } = theRow(
    await db
      .select({ last: max(findings.number) })
      .from(findings)
      .where(eq(findings.customerId, customerId)),
  );
  for (let number = (last ?? 0) + 1; ; number += 1) {
    const reference = `F-${String(number).padStart(3, '0')}`;
    if (!(await db.$count(findings, allOf(eq(findings.customerId, customerId), eq(findings.reference, reference)))))
      return { number, reference };
  }
}

/** Adds a finding to an assessment that the caller has locked. `scanned` is what a promotion knows beside the text. */
export async function createFinding(
  work: Work,
  assessment: AssessmentRow,
  { locations = [], ...input }: NewFinding,
  scanned?: { rule: string; locations: LocationInput[] },
): Promise<FindingRow> {
  const { id: assessmentId, customerId, projectId } = assessment;
  const position = await work.db.$count(assessmentFindings, eq(assessmentFindings.assessmentId, assessmentId));
  if (position >= LIMITS.findingsPerReport)
    throw conflict(`A report holds at most ${countOf(LIMITS.findingsPerReport, 'finding')}.`);
  const rating = rate(input);
  await requireOwnImages(work, projectId, input, FINDING_SECTIONS);

  const finding = await findingResource.insert(work, {
    ...{ ...input, ...rating, customerId, projectId },
    ...(await nextNumber(work, customerId)),
    writing: assessment.stage === 'draft' ? 'ready' : 'draft',
    scannerRule: scanned?.rule,
  });
  const owner = { findingId: finding.id, customerId };
  await work.db.insert(assessmentFindings).values({ ...owner, assessmentId, position });
  await work.db
    .insert(findingStatusEvents)
    .values({ ...owner, status: 'open', createdById: userIdOf(work.actor), createdAt: work.now });
  if (scanned) await addLocations(work, finding, scanned.locations);
  else if (locations.length > 0) await setLocations(work, finding, locations);
  return addRevision(work, finding);
}

/** Saves changes to a locked finding. Returns it, if they change what a report would print. */
export async function reviseFinding(
  work: Work,
  finding: FindingRow,
  input: FindingChanges,
): Promise<FindingRow | undefined> {
  if (!(await work.db.$count(findings, allOf(eq(findings.id, finding.id), editsFinding(work.actor))))) {
    throw forbidden('A proofreader can change a finding only while its report is being proofread.');
  }
  const { version, autosave, byModel = false, locations, ...fields } = input;
  await findingResource.requireVersion(work, finding, version);
  const changes = { ...fields, ...rate(input, finding) };
  await requireOwnImages(work, finding.projectId, changes, FINDING_SECTIONS);

  const changed = changedFields(finding, changes);
  const hasMoved = locations !== undefined && (await setLocations(work, finding, locations));
  const isReworded = hasMoved || changed.some((field) => field !== 'internalNotes');
  if (!isReworded && changed.length === 0) return undefined;
  const writing = isReworded && finding.writing === 'approved' ? 'draft' : finding.writing;
  const saved = await findingResource.save(work, finding, { ...changes, writing }, 'updated');
  if (isReworded && !(autosave && !byModel && (await extendRevision(work, saved))))
    await addRevision(work, saved, { byModel });
  return isReworded ? saved : undefined;
}

/** Adds a scanner's further locations to a locked finding. */
export async function extendFinding(work: Work, finding: FindingRow, locations: LocationInput[]): Promise<void> {
  if (!(await addLocations(work, finding, locations))) return;
  const writing = finding.writing === 'approved' ? 'draft' : finding.writing;
  await addRevision(work, await findingResource.save(work, finding, { writing }, 'updated'));
}

/** Deletes a locked finding with all that hangs on it. What a customer has seen is never deleted. */
export async function deleteDraft(work: Work, finding: FindingRow): Promise<void> {
  const isIt = eq(findings.id, finding.id);
  if (!(await work.db.$count(findings, allOf(isIt, isOnTeam(work.actor, findings.projectId)))))
    throw forbidden("Only the project's team can delete a finding.");
  if (finding.publishedAt)
    throw conflict(`${finding.reference} is published, so it cannot be deleted. Mark it as a false positive instead.`);
  await work.db.delete(findings).where(isIt);
  await work.record('finding.deleted', finding);
}
