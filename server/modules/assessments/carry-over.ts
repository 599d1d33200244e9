import { eq, inArray, isNotNull, not } from 'drizzle-orm';
import { OPEN_STATUSES } from '@contract/lifecycles/findings';
import { LIMITS } from '@contract/limits';
import type { Work } from '../../platform/context';
import { allOf, among, inBatches } from '../../platform/database/sql';
import type { AssessmentRow } from '../../schema/assessments';
import { assessmentFindings, findings } from '../../schema/findings';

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
