import { eq } from 'drizzle-orm';
import { lockAssessmentFor } from '../../access/assessments';
import type { Work } from '../../platform/context';
import { among } from '../../platform/database/sql';
import { assessments, type AssessmentRow } from '../../schema/assessments';
import { services } from '../../schema/catalogue';
import { projectServices, type ProjectRow } from '../../schema/projects';
import { requireAuthorizedToday } from './authorization';
import { carryFindingsInto } from './carry-over';
import { makeChecklist } from './checklist';
import { NOT_HELD, requireNotHeld } from './holds';
import { assessmentResource } from './resource';

/** Each takes its methodology and its checklist from the project's services as they read now. */
export async function addAssessments(
  work: Work,
  project: ProjectRow,
  count: number,
  subscriptionLineId: string | null,
  name?: string,
): Promise<AssessmentRow[]> {
  const earlier = await work.db.$count(assessments, eq(assessments.projectId, project.id));
  const tested = await work.db
    .select()
    .from(services)
    .where(among(services.id, projectServices.serviceId, eq(projectServices.projectId, project.id)))
    .orderBy(services.order);
  const shared = {
    customerId: project.customerId,
    projectId: project.id,
    subscriptionLineId,
    methodology: tested.map(({ description, methodology }) => `${description}\n\n${methodology}`.trim()).join('\n\n'),
  };
  const added: AssessmentRow[] = [];
  for (let number = earlier + 1; number <= earlier + count; number += 1) {
    const usualName = earlier + count > 1 ? `${project.name}, round ${number}` : project.name;
    const assessment = await assessmentResource.insert(work, { ...shared, number, name: name ?? usualName });
    await makeChecklist(work, assessment, tested);
    added.push(assessment);
  }
  return added;
}

export async function startAssessment(work: Work, id: string): Promise<AssessmentRow> {
  const { assessment, stage } = await lockAssessmentFor(work, id, 'start');
  requireNotHeld(assessment, 'started');
  await requireAuthorizedToday(work, id);
  await carryFindingsInto(work, assessment);
  return assessmentResource.save(work, assessment, { stage }, 'started');
}

export async function markClosed(work: Work, id: string): Promise<AssessmentRow> {
  const { assessment, stage } = await lockAssessmentFor(work, id, 'close');
  return assessmentResource.save(work, assessment, { stage }, 'closed');
}

export async function markCancelled(work: Work, id: string, cancelReason: string): Promise<AssessmentRow> {
  const { assessment, stage } = await lockAssessmentFor(work, id, 'cancel');
  return assessmentResource.save(work, assessment, { ...NOT_HELD, stage, cancelReason }, 'cancelled');
}

/** The customer keeps the last report, and the findings as published, until the next report is approved. */
export async function correctAssessment(
  work: Work,
  id: string,
  { reason }: { reason: string },
): Promise<AssessmentRow> {
  const { assessment, stage } = await lockAssessmentFor(work, id, 'correct');
  return assessmentResource.save(work, assessment, { stage, correctionReason: reason }, 'reopened');
}
