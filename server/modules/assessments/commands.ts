import { t } from '@contract/i18n';
import { lockAssessmentFor } from '../../access/assessments';
import type { Work } from '../../platform/context';
import { type AssessmentRow } from '../../schema/assessments';
import { requireAuthorizedToday } from './authorization';
import { carryFindingsInto, carryTextsInto } from './carry-over';
import { NOT_HELD, requireNotHeld } from './holds';
import { assessmentResource } from './resource';

export async function startAssessment(work: Work, id: string): Promise<AssessmentRow> {
  const { assessment, stage } = await lockAssessmentFor(work, id, 'start');
  requireNotHeld(assessment, t('started::move'));
  await requireAuthorizedToday(work, id);
  await carryFindingsInto(work, assessment);
  return assessmentResource.save(work, assessment, { ...(await carryTextsInto(work, assessment)), stage }, 'started');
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
