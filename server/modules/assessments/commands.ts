import { eq, gte, lte, sql } from 'drizzle-orm';
import { formatDate } from '@contract/dates';
import type { AuthorizationInput, ScopeEntry } from '@contract/schemas/assessments';
import { lockAssessmentFor } from '../../access/assessments';
import type { Context, Work } from '../../platform/context';
import { allOf, among } from '../../platform/database/sql';
import { ApiError, conflict } from '../../platform/errors';
import { assessments, authorizations, type AssessmentRow } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { services } from '../../schema/catalogue';
import { projectAssets, projectServices, type ProjectRow } from '../../schema/projects';
import { assessmentResource } from './resource';

async function methodologyOf({ db }: Context, project: ProjectRow): Promise<string> {
  const tested = await db
    .select()
    .from(services)
    .where(among(services.id, projectServices.serviceId, eq(projectServices.projectId, project.id)))
    .orderBy(services.order);
  return tested.map(({ description, methodology }) => `${description}\n\n${methodology}`.trim()).join('\n\n');
}

export async function addAssessments(
  work: Work,
  project: ProjectRow,
  count: number,
  subscriptionLineId: string | null,
): Promise<AssessmentRow[]> {
  const earlier = await work.db.$count(assessments, eq(assessments.projectId, project.id));
  const shared = {
    customerId: project.customerId,
    projectId: project.id,
    subscriptionLineId,
    methodology: await methodologyOf(work, project),
  };
  const added: AssessmentRow[] = [];
  for (let number = earlier + 1; number <= earlier + count; number += 1) {
    const name = earlier + count > 1 ? `${project.name}, round ${number}` : project.name;
    added.push(await assessmentResource.insert(work, { ...shared, number, name }));
  }
  return added;
}

function presentScope({ db }: Context, projectId: string): Promise<ScopeEntry[]> {
  return db
    .select({ assetId: assets.id, type: assets.type, address: assets.address })
    .from(assets)
    .where(among(assets.id, projectAssets.assetId, eq(projectAssets.projectId, projectId)))
    .orderBy(assets.type, assets.address);
}

export async function authorizeAssessment(work: Work, id: string, input: AuthorizationInput): Promise<AssessmentRow> {
  const { assessment } = await lockAssessmentFor(work, id, 'authorize');
  await assessmentResource.requireVersion(work, assessment, input.version);
  const { customerId, startsOn, endsOn, sourceAddresses } = assessment;
  const scope = await presentScope(work, assessment.projectId);
  if (scope.length === 0 || !startsOn || !endsOn)
    throw conflict('This project has nothing in scope yet, so there is nothing to authorize.');
  const shown = input.assetIds && new Set(input.assetIds);
  if (shown && (shown.size !== scope.length || !scope.every(({ assetId }) => shown.has(assetId)))) {
    throw new ApiError(409, 'stale-scope', 'The scope changed while you had it open. Read it again before you sign.');
  }
  await work.db.insert(authorizations).values({
    ...{ customerId, startsOn, endsOn, sourceAddresses, scope },
    assessmentId: id,
    exclusions: input.exclusions,
    emergencyContact: input.emergencyContact,
    signerName: input.name,
    createdById: work.actor.userId,
    createdAt: work.now,
  });
  return assessmentResource.save(work, assessment, {}, 'authorized');
}

export async function startAssessment(work: Work, id: string): Promise<AssessmentRow> {
  const { assessment, stage } = await lockAssessmentFor(work, id, 'start');
  const { today } = work.actor;
  const signed = eq(authorizations.assessmentId, id);
  if (
    !(await work.db.$count(
      authorizations,
      allOf(signed, lte(authorizations.startsOn, today), gte(authorizations.endsOn, today)),
    ))
  ) {
    const reason = (await work.db.$count(authorizations, signed))
      ? `no signed authorization covers today, ${formatDate(today)}`
      : 'the customer has not signed the authorization';
    throw conflict(`This assessment stays “scheduled”: ${reason}.`);
  }
  return assessmentResource.save(work, assessment, { stage }, 'started');
}

export async function closeAssessment(work: Work, id: string): Promise<AssessmentRow> {
  const { assessment, stage } = await lockAssessmentFor(work, id, 'close');
  return assessmentResource.save(work, assessment, { stage }, 'closed');
}

/** Raises the version of those that are being proofread, so that an approval of the older text is refused. */
export async function noteTextChange({ db }: Work, assessmentIds: string[]): Promise<void> {
  for (const id of assessmentIds) {
    await db
      .update(assessments)
      .set({ version: sql`version + 1` })
      .where(allOf(eq(assessments.id, id), eq(assessments.stage, 'draft')));
  }
}
