import { eq, inArray, isNotNull, isNull, not } from 'drizzle-orm';
import { OPEN_STATUSES } from '@contract/lifecycles/findings';
import { LIMITS } from '@contract/limits';
import { sectionIdOf } from '../../access/outline';
import { loadType } from '../../access/report-types';
import { previousRound } from '../../access/report-values';
import type { Work } from '../../platform/context';
import { allOf, among, inBatches } from '../../platform/database/sql';
import { REPORT_TEXTS, type AssessmentRow } from '../../schema/assessments';
import { reportSections, textChanges } from '../../schema/desk';
import { assessmentFindings, findings } from '../../schema/findings';
import { sectionResource } from './section-resource';

/** Gives the project's unfixed findings a place in a round that starts. They stay the same records, so references hold. */
export async function carryFindingsInto(
  { db }: Work,
  { id: assessmentId, projectId, customerId }: AssessmentRow,
): Promise<void> {
  const placed = eq(assessmentFindings.assessmentId, assessmentId);
  const taken = await db.$count(assessmentFindings, placed);
  const unfixed = await db
    .select({ findingId: findings.id })
    .from(findings)
    .where(
      allOf(
        eq(findings.projectId, projectId),
        isNotNull(findings.publishedAt),
        inArray(findings.status, [...OPEN_STATUSES, 'accepted']),
        not(among(findings.id, assessmentFindings.findingId, placed)),
      ),
    )
    .orderBy(findings.number)
    .limit(LIMITS.findingsPerReport - taken);
  await inBatches(
    unfixed.map((finding, index) => ({ ...finding, assessmentId, customerId, position: taken + index })),
    (batch) => db.insert(assessmentFindings).values(batch),
  );
}

/** Starts a round from the last one's texts and outline. What someone has already written in it stays. */
export async function carryTextsInto(work: Work, assessment: AssessmentRow): Promise<Partial<AssessmentRow>> {
  const { db } = work;
  const previous = await previousRound(db, assessment);
  if (!previous) return {};
  const editedIn = async ({ id }: AssessmentRow): Promise<string[]> =>
    (
      await db
        .selectDistinct({ field: textChanges.field })
        .from(textChanges)
        .where(allOf(eq(textChanges.assessmentId, id), isNull(textChanges.findingId)))
    ).map(({ field }) => field);
  const [ours, theirs] = [await editedIn(assessment), await editedIn(previous)];
  if (!ours.some((field) => field.startsWith('section'))) {
    const isSameType =
      (await loadType(db, previous.reportTypeId)).id === (await loadType(db, assessment.reportTypeId)).id;
    const rows = await db.select().from(reportSections).where(eq(reportSections.assessmentId, previous.id));
    await sectionResource.removeAll(work, eq(reportSections.assessmentId, assessment.id));
    await sectionResource.insertAll(
      work,
      rows.map((row) => ({
        ...row,
        id: sectionIdOf(assessment.id, row.key),
        assessmentId: assessment.id,
        position: isSameType ? row.position : null,
      })),
    );
  }
  // A methodology that nobody changed is the service's, which this round has as it reads now.
  const carried = REPORT_TEXTS.filter(
    (field) => !ours.includes(field) && (field !== 'methodology' || theirs.includes(field)),
  );
  return Object.fromEntries(carried.map((field) => [field, previous[field]]));
}
