import { inOneLine } from '@contract/contacts';
import { eq, inArray, type SQL } from 'drizzle-orm';
import { formatDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { assessmentLifecycle } from '@contract/lifecycles/assessments';
import type { AuthorizationInput, PaperAuthorizationInput, TargetEntry } from '@contract/schemas/assessments';
import { lockAssessmentFor } from '../../access/assessments';
import { contactsFor } from '../../access/contacts';
import { uploadScope } from '../../access/files';
import type { Context, Work } from '../../platform/context';
import { allOf, among, theRow } from '../../platform/database/sql';
import { ApiError, conflict, invalid, notFound } from '../../platform/errors';
import { justMade } from '../../platform/repeats';
import { assessments, authorizations, type AssessmentRow } from '../../schema/assessments';
import { assets } from '../../schema/assets';
import { contacts } from '../../schema/contacts';
import { projectAssets } from '../../schema/projects';
import { isAuthorized, mayStartOn } from './coverage';
import { assessmentResource } from './resource';

function presentTargets({ db }: Context, projectId: string): Promise<TargetEntry[]> {
  return db
    .select({ assetId: assets.id, type: assets.type, address: assets.address })
    .from(assets)
    .where(among(assets.id, projectAssets.assetId, eq(projectAssets.projectId, projectId)))
    .orderBy(assets.type, assets.address);
}

async function sign(
  work: Work,
  assessment: AssessmentRow,
  input: AuthorizationInput,
  paper?: { paperUploadId: string; paperSignedOn: string },
): Promise<AssessmentRow> {
  const { id, customerId, startsOn, endsOn, sourceAddresses } = assessment;
  const scope = await presentTargets(work, assessment.projectId);
  if (scope.length === 0 || !startsOn || !endsOn)
    throw conflict(t('This project has nothing in scope yet, so there is nothing to authorize.'));
  const { name: signerName, exclusions } = input;
  const emergencyContact =
    input.emergencyContact ??
    inOneLine(await work.db.select().from(contacts).where(contactsFor(customerId, 'emergency')).orderBy(contacts.name));
  const values = {
    ...{ customerId, startsOn, endsOn, sourceAddresses, scope, signerName, exclusions, emergencyContact, ...paper },
    assessmentId: id,
    createdById: work.actor.userId,
  };
  if (await justMade(work, authorizations, values)) return assessment;

  await assessmentResource.requireVersion(work, assessment, input.version);
  const shown = input.assetIds && new Set(input.assetIds);
  if (shown && (shown.size !== scope.length || !scope.every(({ assetId }) => shown.has(assetId)))) {
    throw new ApiError(
      409,
      'stale-scope',
      t('The scope changed while you had it open. Read it again before you sign.'),
    );
  }
  const signed = await work.db
    .insert(authorizations)
    .values({ ...values, createdAt: work.now })
    .returning();
  await work.record('authorization.signed', theRow(signed));
  return assessmentResource.save(work, assessment, {}, 'authorized');
}

export async function authorizeAssessment(work: Work, id: string, input: AuthorizationInput): Promise<AssessmentRow> {
  return sign(work, (await lockAssessmentFor(work, id, 'authorize')).assessment, input);
}

export async function recordPaper(work: Work, id: string, input: PaperAuthorizationInput): Promise<AssessmentRow> {
  const { assessment } = await lockAssessmentFor(work, id, 'recordPaper');
  const { today } = work.actor;
  const { uploadId, signedOn = today } = input;
  if ((await uploadScope.lock(work, uploadId)).assessmentId !== id) throw notFound('file');
  if (signedOn > today) throw invalid({ signedOn: t('The day of signing cannot be in the future.') });
  return sign(work, assessment, input, { paperUploadId: uploadId, paperSignedOn: signedOn });
}

export async function requireAuthorizedToday({ db, actor: { today } }: Context, id: string): Promise<void> {
  const holds = async (rule: SQL): Promise<boolean> =>
    (await db.$count(assessments, allOf(eq(assessments.id, id), rule))) > 0;
  const refusal = (reason: string): ApiError => conflict(t('This assessment stays “scheduled”: {reason}.', { reason }));
  if (await holds(mayStartOn(today))) return;
  if (await holds(isAuthorized))
    throw refusal(t('no signed authorization covers today, {today}', { today: formatDate(today) }));
  if (await db.$count(authorizations, eq(authorizations.assessmentId, id)))
    throw refusal(t('its scope or dates have changed since the customer signed, so it must be authorized again'));
  throw refusal(t('the customer has not signed the authorization'));
}

/** Refuses any signature from a form that was opened before this asset's address changed. */
export async function noteTargetChange(work: Work, assetId: string): Promise<void> {
  const namesIt = among(assessments.projectId, projectAssets.projectId, eq(projectAssets.assetId, assetId));
  const canBeSigned = inArray(assessments.stage, assessmentLifecycle.moves.authorize.from);
  await assessmentResource.saveAll(work, allOf(namesIt, canBeSigned), {}, 'target-corrected');
}
