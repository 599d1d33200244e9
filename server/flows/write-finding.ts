import { eq } from 'drizzle-orm';
import { TEAM } from '@contract/roles';
import { FindingChanges, NewFinding } from '@contract/schemas/findings';
import { assessmentScope, lockAssessmentFor } from '../access/assessments';
import { findingScope } from '../access/findings';
import { noteTextChange } from '../modules/assessments';
import { createFinding, findingResource, reviseFinding } from '../modules/findings';
import type { Work } from '../platform/context';
import { among } from '../platform/database/sql';
import type { Module } from '../platform/module';
import { recordCommand } from '../platform/resource/routes';
import { assessments } from '../schema/assessments';
import { assessmentFindings, type FindingRow } from '../schema/findings';

export async function addFinding(work: Work, assessmentId: string, input: NewFinding): Promise<FindingRow> {
  const { assessment } = await lockAssessmentFor(work, assessmentId, 'addFinding');
  const finding = await createFinding(work, assessment, input);
  await noteTextChange(work, [assessmentId]);
  return finding;
}

export async function changeFinding(work: Work, id: string, changes: FindingChanges): Promise<FindingRow> {
  await findingScope.load(work, id);
  // Assessments before findings, as in an approval, so that the two cannot deadlock.
  const holders = await work.db
    .select({ id: assessments.id })
    .from(assessments)
    .where(among(assessments.id, assessmentFindings.assessmentId, eq(assessmentFindings.findingId, id)))
    .orderBy(assessments.id)
    .for('no key update');
  const finding = await findingScope.lock(work, id);
  if (await reviseFinding(work, finding, changes))
    await noteTextChange(
      work,
      holders.map((holder) => holder.id),
    );
  return finding;
}

export const writeFindingFlow: Module = {
  routes: [
    recordCommand(
      findingResource,
      '/assessments/:id/findings',
      { summary: 'Write a finding', roles: TEAM, subject: assessmentScope, body: NewFinding },
      addFinding,
    ),
    recordCommand(
      findingResource,
      '/findings/:id',
      {
        summary: 'Change a finding, which makes an unpublished revision',
        roles: [...TEAM, 'proofreader'],
        body: FindingChanges,
      },
      changeFinding,
    ),
  ],
};
