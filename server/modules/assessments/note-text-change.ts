import { inArray } from 'drizzle-orm';
import type { Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { assessments } from '../../schema/assessments';
import { assessmentResource } from './resource';
import { logEdits, type Edit } from './text-changes';

/** Logs a change to what these reports hold, and raises the version of those being proofread, so that an approval of the older text is refused. */
export async function noteTextChange(work: Work, assessmentIds: string[], edits: Edit[]): Promise<void> {
  const { db } = work;
  const isUnderWay = allOf(inArray(assessments.id, assessmentIds), inArray(assessments.stage, ['testing', 'draft']));
  for (const assessment of await db.select().from(assessments).where(isUnderWay)) {
    if (assessment.submittedById) await logEdits(work, assessment, edits);
    if (assessment.stage === 'draft') await assessmentResource.save(work, assessment, {}, 'text-changed');
  }
}
