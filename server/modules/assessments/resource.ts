import { desc, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import {
  assessmentLifecycle,
  STAGES,
  stagesUpTo,
  type AssessmentMove,
  type Stage,
} from '@contract/lifecycles/assessments';
import { actsAs, ROLES, TEAM } from '@contract/roles';
import {
  AssessmentChanges,
  AssessmentProgress,
  CustomerAssessment,
  ReportTextChanges,
  StaffAssessment,
} from '@contract/schemas/assessments';
import { assessmentContentScope, assessmentScope, lockAssessmentFor, moverOf } from '../../access/assessments';
import { requireOwnImages } from '../../access/files';
import { isInsider } from '../../access/projects';
import { isEngineerOn } from '../../access/standing';
import {
  allOf,
  among,
  anyOf,
  countRows,
  jsonObject,
  jsonRows,
  lookUp,
  onlyWhere,
  referenceTo,
  someRow,
} from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { assessments, authorizations, bookings, REPORT_TEXTS, reviews } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { assessmentFindings } from '../../schema/findings';
import { projectAssets, projects } from '../../schema/projects';
import { users } from '../../schema/users';

function ofLatestAuthorization<Value>(value: SQL): SQL<Value> {
  return lookUp(value, authorizations, eq(authorizations.assessmentId, assessments.id), desc(authorizations.sequence));
}

const { id, scope, exclusions, sourceAddresses, emergencyContact, startsOn, endsOn, signerName, createdAt } =
  authorizations;
const authorization = ofLatestAuthorization(
  jsonObject({
    id,
    scope,
    exclusions,
    sourceAddresses,
    emergencyContact,
    startsOn,
    endsOn,
    signerName,
    signedAt: createdAt,
  }),
);

const signedAssetIds = sql`(select (entry ->> 'assetId')::uuid from jsonb_array_elements(${scope}) entry)`;
const hasUnsignedAsset = someRow(
  projectAssets,
  allOf(eq(projectAssets.projectId, assessments.projectId), sql`${projectAssets.assetId} not in ${signedAssetIds}`),
);
// Once testing is over, what the project's scope has become since does not matter.
const coversThePlan = anyOf(
  sql`${assessments.stage} not in ('scheduled', 'testing')`,
  sql`${startsOn} <= ${assessments.startsOn} and ${endsOn} >= ${assessments.endsOn} and not ${hasUnsignedAsset}`,
);

const engineers = jsonRows(
  users,
  { id: users.id, name: users.name },
  among(users.id, bookings.userId, eq(bookings.assessmentId, assessments.id)),
  users.name,
);
const lastReason = lookUp(
  sql`case when not ${reviews.approved} then ${reviews.reason} end`,
  reviews,
  eq(reviews.assessmentId, assessments.id),
  desc(reviews.sequence),
);
const MOVES = Object.keys(assessmentLifecycle.moves) as AssessmentMove[];

export const assessmentResource = defineResource({
  name: 'assessment',
  plural: 'assessments',
  scope: assessmentScope,
  readers: ROLES,
  computed(actor) {
    const readsContent = assessmentContentScope.where(actor);
    const isInside = anyOf(isInsider(actor, assessments), readsContent);
    return {
      customer: referenceTo(customers, assessments.customerId),
      project: referenceTo(projects, assessments.projectId),
      proofreader: referenceTo(users, assessments.proofreaderId),
      submittedBy: referenceTo(users, assessments.submittedById),
      authorized: sql<boolean>`coalesce(${ofLatestAuthorization(coversThePlan)}, false)`,
      authorization: onlyWhere(isInside, authorization),
      engineers: onlyWhere(isInside, engineers),
      sourceAddresses: onlyWhere(isInside, assessments.sourceAddresses),
      executiveSummary: onlyWhere(readsContent, assessments.executiveSummary),
      scope: onlyWhere(readsContent, assessments.scope),
      methodology: onlyWhere(readsContent, assessments.methodology),
      limitations: onlyWhere(readsContent, assessments.limitations),
      findingCount: onlyWhere(
        readsContent,
        countRows(
          assessmentFindings,
          allOf(eq(assessmentFindings.assessmentId, assessments.id), eq(assessmentFindings.included, true)),
        ),
      ),
      rejectionReason: onlyWhere(allOf(readsContent, eq(assessments.stage, 'testing')), lastReason),
      isEngineer: isEngineerOn(actor, assessments.projectId),
    };
  },
  views: [AssessmentProgress, CustomerAssessment, StaffAssessment],
  viewFor(actor) {
    if (actsAs(actor, ...TEAM, 'proofreader')) return StaffAssessment;
    return actor.accountType === 'customer' ? CustomerAssessment : AssessmentProgress;
  },
  search: ['name', 'customer', 'project'],
  filters: ['stage', 'customerId', 'projectId', 'proofreaderId', 'authorized'],
  namedFilters: {
    maxStage: { value: z.enum(STAGES), where: (last: Stage) => inArray(assessments.stage, stagesUpTo(last)) },
  },
  sort: ['number', 'name', 'customer', 'project', 'stage', 'startsOn', 'endsOn', 'deliveredAt', 'proofreadingDueAt'],
  writes: { manager: AssessmentChanges, engineer: AssessmentChanges, proofreader: ReportTextChanges },
  async beforeUpdate(work, assessment, changes) {
    await lockAssessmentFor(work, assessment.id, 'edit');
    await requireOwnImages(work, assessment.projectId, changes, REPORT_TEXTS);
  },
  can: (assessment, actor) =>
    MOVES.filter((move) => assessmentLifecycle.open(assessment.stage, moverOf(actor, move, assessment)).includes(move)),
});
