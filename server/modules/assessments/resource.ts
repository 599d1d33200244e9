import { desc, eq, inArray, isNotNull, isNull, sql } from 'drizzle-orm';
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
import { Id } from '@contract/schemas/common';
import { assessmentContentScope, assessmentScope, lockAssessmentFor, moverOf } from '../../access/assessments';
import { actionItemScope, statusUpdateScope } from '../../access/collaboration';
import { requireOwnImages } from '../../access/files';
import { checklistShareOf, isInsider } from '../../access/projects';
import { isEngineerOn } from '../../access/standing';
import type { Actor } from '../../platform/actor';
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
} from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { actionItems } from '../../schema/action-items';
import { assessments, bookings, REPORT_TEXTS, reviews, type AssessmentRow } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { assessmentFindings } from '../../schema/findings';
import { credentials } from '../../schema/preparation';
import { projects } from '../../schema/projects';
import { statusUpdates } from '../../schema/status-updates';
import { users } from '../../schema/users';
import { isAuthorized, latestAuthorization, signatures, unauthorizedAssetIds } from './coverage';
import { isLate } from './lateness';
import { logEdits } from './text-changes';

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
const isHeld = isNotNull(assessments.heldAt);
const hold = jsonObject({
  reason: assessments.holdReason,
  since: assessments.heldAt,
  by: referenceTo(users, assessments.heldById),
  byCustomer: assessments.heldByCustomer,
});
const MOVES = Object.keys(assessmentLifecycle.moves) as AssessmentMove[];

function barredByHold({ heldAt, heldByCustomer }: AssessmentRow, actor: Actor): AssessmentMove[] {
  if (!heldAt) return ['resume'];
  return actor.accountType === 'customer' && !heldByCustomer ? [] : ['start', 'submit', 'hold'];
}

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
      authorized: isAuthorized,
      authorization: onlyWhere(isInside, latestAuthorization),
      signatures: onlyWhere(isInside, signatures),
      unauthorizedAssetIds: onlyWhere(isInside, unauthorizedAssetIds),
      onHold: sql<boolean>`(${isHeld})`,
      hold: onlyWhere(allOf(isInside, isHeld), hold),
      cancelReason: onlyWhere(isInside, assessments.cancelReason),
      correctionReason: onlyWhere(readsContent, assessments.correctionReason),
      checklist: checklistShareOf(assessments.id),
      late: onlyWhere(readsContent, isLate(actor.today)),
      unbilled: sql<boolean>`(${isNull(assessments.subscriptionLineId)})`,
      credentialCount: onlyWhere(
        isInsider(actor, assessments),
        countRows(credentials, eq(credentials.assessmentId, assessments.id)),
      ),
      openActionItems: countRows(
        actionItems,
        allOf(
          eq(actionItems.assessmentId, assessments.id),
          isNull(actionItems.completedAt),
          actionItemScope.where(actor),
        ),
      ),
      statusUpdateCount: countRows(
        statusUpdates,
        allOf(eq(statusUpdates.assessmentId, assessments.id), statusUpdateScope.where(actor)),
      ),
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
  filters: ['stage', 'customerId', 'projectId', 'proofreaderId', 'authorized', 'onHold', 'late'],
  namedFilters: {
    engineerId: {
      value: z.union([Id, z.array(Id)]),
      where: (ids: string | string[], actor) =>
        allOf(
          isInsider(actor, assessments),
          among(assessments.id, bookings.assessmentId, inArray(bookings.userId, [ids].flat())),
        ),
    },
    maxStage: { value: z.enum(STAGES), where: (last: Stage) => inArray(assessments.stage, stagesUpTo(last)) },
  },
  sort: ['number', 'name', 'customer', 'project', 'stage', 'startsOn', 'endsOn', 'deliveredAt', 'proofreadingDueAt'],
  writes: { manager: AssessmentChanges, engineer: AssessmentChanges, proofreader: ReportTextChanges },
  async beforeUpdate(work, assessment, changes) {
    await lockAssessmentFor(work, assessment.id, 'edit');
    await requireOwnImages(work, assessment.projectId, changes, REPORT_TEXTS);
    // It describes the write, and is no field of the assessment.
    const byModel = Reflect.get(changes, 'byModel') === true;
    Reflect.deleteProperty(changes, 'byModel');
    const edits = (['name', ...REPORT_TEXTS] as const).map((field) => ({
      field,
      before: assessment[field],
      after: changes[field] ?? assessment[field],
      byModel,
    }));
    await logEdits(
      work,
      assessment,
      edits.filter(({ before, after }) => before !== after),
    );
  },
  can: (assessment, actor) =>
    MOVES.filter(
      (move) =>
        !barredByHold(assessment, actor).includes(move) &&
        assessmentLifecycle.open(assessment.stage, moverOf(actor, move, assessment)).includes(move),
    ),
});
