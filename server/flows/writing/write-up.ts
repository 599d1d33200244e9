import { notebookCalls, type WriteUp } from '@contract/calls/notebook';
import { t } from '@contract/i18n';
import { TEAM } from '@contract/roles';
import { eq, inArray } from 'drizzle-orm';
import { assessmentScope, lockAssessmentFor } from '../../access/assessments';
import { checklistScope, noteScope } from '../../access/collaboration';
import { tickStep } from '../../modules/assessments';
import { assetsAt } from '../../modules/assets';
import { findingResource } from '../../modules/findings';
import type { Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { invalid, notFound } from '../../platform/errors';
import type { Module } from '../../platform/module';
import { recordCommand } from '../../platform/resource/routes';
import { assets } from '../../schema/assets';
import { findings, type FindingRow } from '../../schema/findings';
import { addFinding, wordingFrom } from './write-finding';

/** The note stays as it is. Its images become the finding's too, so blacking one out does so in both. */
async function writeUp(work: Work, assessmentId: string, input: WriteUp): Promise<FindingRow> {
  const { assessment } = await lockAssessmentFor(work, assessmentId, 'addFinding');
  const note = input.noteId ? await noteScope.load(work, input.noteId) : undefined;
  const step = input.stepId ? await checklistScope.lock(work, input.stepId) : undefined;
  if (note && note.projectId !== assessment.projectId) throw notFound('note');
  if (step && step.assessmentId !== assessmentId) throw notFound('checklist step');

  const failedOn = Object.entries(step?.results ?? {}).flatMap(([address, state]) =>
    state === 'failed' ? address : [],
  );
  const assetIds = [
    ...new Set([
      ...(failedOn.length > 0 ? await assetsAt(work, assessment.customerId, failedOn) : []).map(({ id }) => id),
      ...(note ? await ownAssets(work, assessment.customerId, note.assetIds) : []),
    ]),
  ];
  const worded = input.templateId
    ? await wordingFrom(work, assessment, { templateId: input.templateId, assetId: assetIds[0] })
    : undefined;
  const title = worded?.title ?? input.title;
  if (!title) throw invalid({ title: t('Give a title, or choose a template.') });
  const finding = await addFinding(work, assessmentId, {
    ...(worded ?? { severity: input.severity }),
    title,
    evidence: [worded?.evidence, input.text ?? note?.text].filter(Boolean).join('\n\n'),
    locations: assetIds.map((assetId) => ({ assetId, place: '' })),
  });
  if (step)
    await tickStep(work, step.id, {
      state: 'failed',
      findingIds: [...(await stillThere(work, step.findingIds)), finding.id],
    });
  return finding;
}

async function ownAssets({ db }: Work, customerId: string, ids: string[]): Promise<string[]> {
  const rows = await db
    .select({ id: assets.id })
    .from(assets)
    .where(allOf(inArray(assets.id, ids), eq(assets.customerId, customerId)));
  return rows.map(({ id }) => id);
}

async function stillThere({ db }: Work, ids: string[]): Promise<string[]> {
  return (await db.select({ id: findings.id }).from(findings).where(inArray(findings.id, ids))).map(({ id }) => id);
}

export const writeUpFlow: Module = {
  routes: [
    recordCommand(
      findingResource,
      notebookCalls['POST /assessments/:id/findings/writeup'],
      { roles: TEAM, subject: assessmentScope },
      writeUp,
    ),
  ],
};
