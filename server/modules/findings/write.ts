import { isDeepStrictEqual } from 'node:util';
import { eq, inArray, max } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import type { FindingChanges, LocationInput, NewFinding } from '@contract/schemas/findings';
import { requireOwnImages } from '../../access/files';
import { changedValues, loadFields, valuesFor } from '../../access/finding-fields';
import { editsFinding } from '../../access/findings';
import { loadType } from '../../access/report-types';
import { isOnTeam } from '../../access/standing';
import { userIdOf } from '../../platform/actor';
import type { Context, Work } from '../../platform/context';
import { allOf, lockName, theRow } from '../../platform/database/sql';
import { conflict, forbidden } from '../../platform/errors';
import { changedFields } from '../../platform/resource/writer';
import type { AssessmentRow } from '../../schema/assessments';
import {
  assessmentFindings,
  findingRevisions,
  findings,
  findingStatusEvents,
  type FieldRow,
  type FindingRow,
} from '../../schema/findings';
import { addLocations, setLocations } from './locations';
import { rate } from './rating';
import { findingResource } from './resource';
import { extendRevision, revisionOf, textsOf } from './revisions';

function requireFindingImages(
  context: Context,
  projectId: string,
  finding: Parameters<typeof textsOf>[0],
): Promise<void> {
  const texts = textsOf(finding);
  return requireOwnImages(context, projectId, texts, Object.keys(texts));
}

/** Freezes the finding's wording as its newest revision. */
export async function addRevision(
  work: Work,
  finding: FindingRow,
  marks?: Pick<FindingRow, 'publishedAt' | 'dueOn'> | { byModel: boolean },
  publicFields?: FieldRow[],
): Promise<FindingRow> {
  const values = {
    ...(await revisionOf(work, finding, publicFields)),
    ...marks,
    findingId: finding.id,
    customerId: finding.customerId,
    createdById: userIdOf(work.actor),
    createdAt: work.now,
  };
  const revision = theRow(await work.db.insert(findingRevisions).values(values).returning({ id: findingRevisions.id }));
  await findingResource.touch(work.db, eq(findings.id, finding.id), { currentRevisionId: revision.id });
  return { ...finding, currentRevisionId: revision.id };
}

/** Passes over a reference that an imported finding brought with it, or that one is about to bring. */
export async function nextNumbers(
  { db, actor }: Work,
  { customerId, reportTypeId }: AssessmentRow,
  count: number,
  reserved = new Set<string | undefined>(),
): Promise<Pick<FindingRow, 'number' | 'reference'>[]> {
  await lockName(db, `finding-number:${customerId}`);
  const ofCustomer = eq(findings.customerId, customerId);
  const { last } = theRow(
    await db
      .select({ last: max(findings.number) })
      .from(findings)
      .where(ofCustomer),
  );
  const pattern = (await loadType(db, reportTypeId)).look.referencePattern.replaceAll(
    '{{year}}',
    actor.today.slice(0, 4),
  );
  const free: Pick<FindingRow, 'number' | 'reference'>[] = [];
  for (let first = (last ?? 0) + 1; free.length < count; first += count) {
    const tried = Array.from({ length: count }, (_, index) => ({
      number: first + index,
      reference: pattern.replace('{{number}}', String(first + index).padStart(3, '0')),
    }));
    const isTried = inArray(
      findings.reference,
      tried.map(({ reference }) => reference),
    );
    const rows = await db.select({ reference: findings.reference }).from(findings).where(allOf(ofCustomer, isTried));
    const taken = new Set(rows.map(({ reference }) => reference));
    free.push(...tried.filter(({ reference }) => !taken.has(reference) && !reserved.has(reference)));
  }
  return free.slice(0, count);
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
    throw conflict(
      t('A report holds at most {findingsPerReport, plural, one {# finding} other {# findings}}.', {
        findingsPerReport: LIMITS.findingsPerReport,
      }),
    );
  const rating = rate(input);
  const custom = changedValues(await loadFields(work.db), {}, input.custom);
  await requireFindingImages(work, projectId, input);

  const finding = await findingResource.insert(work, {
    ...{ ...input, ...rating, custom, customerId, projectId },
    ...theRow(await nextNumbers(work, assessment, 1)),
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
  registry: FieldRow[],
): Promise<FindingRow | undefined> {
  if (!(await work.db.$count(findings, allOf(eq(findings.id, finding.id), editsFinding(work.actor))))) {
    throw forbidden(t('A proofreader can change a finding only while its report is being proofread.'));
  }
  const { version, autosave, byModel = false, locations, ...fields } = input;
  await findingResource.requireVersion(work, finding, version);
  const changes = { ...fields, ...rate(input, finding), custom: changedValues(registry, finding.custom, input.custom) };
  await requireFindingImages(work, finding.projectId, input);
  const printed = registry.filter(({ internal }) => !internal);
  const isPrinted = (field: string): boolean =>
    field === 'custom'
      ? !isDeepStrictEqual(valuesFor(printed, finding.custom), valuesFor(printed, changes.custom))
      : field !== 'internalNotes';

  const changed = changedFields(finding, changes);
  const hasMoved = locations !== undefined && (await setLocations(work, finding, locations));
  const isReworded = hasMoved || changed.some(isPrinted);
  if (!isReworded && changed.length === 0) return undefined;
  const writing = isReworded && finding.writing === 'approved' ? 'draft' : finding.writing;
  const saved = await findingResource.save(work, finding, { ...changes, writing }, 'updated');
  if (isReworded && !(autosave && !byModel && (await extendRevision(work, saved))))
    await addRevision(work, saved, { byModel }, printed);
  return isReworded ? saved : undefined;
}

/** Adds a scanner's further locations to a locked finding, with the rating that they call for. */
export async function extendFinding(
  work: Work,
  finding: FindingRow,
  locations: LocationInput[],
  rating?: Pick<NewFinding, 'severity' | 'cvssVector'>,
): Promise<FindingRow> {
  if (!(await addLocations(work, finding, locations)) && !rating) return finding;
  const writing = finding.writing === 'approved' ? 'draft' : finding.writing;
  return addRevision(
    work,
    await findingResource.save(work, finding, { writing, ...(rating && rate(rating)) }, 'updated'),
  );
}

/** Deletes a locked finding with all that hangs on it. What a customer has seen is never deleted. */
export async function deleteDraft(work: Work, finding: FindingRow): Promise<void> {
  const isIt = eq(findings.id, finding.id);
  if (!(await work.db.$count(findings, allOf(isIt, isOnTeam(work.actor, findings.projectId)))))
    throw forbidden(t("Only the project's team can delete a finding."));
  if (finding.publishedAt)
    throw conflict(
      t('{reference} is published, so it cannot be deleted. Mark it as a false positive instead.', {
        reference: finding.reference,
      }),
    );
  await findingResource.remove(work, finding);
}
