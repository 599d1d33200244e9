import { desc, eq, inArray, isNotNull, isNull, sql } from 'drizzle-orm';
import { LANGUAGE_NAMES } from '@contract/languages';
import { assessmentLifecycle, stagesUpTo, type AssessmentMove, type Stage } from '@contract/lifecycles/assessments';
import { assessmentRecords } from '@contract/records/assessments';
import { actsAs, TEAM } from '@contract/roles';
import { AssessmentProgress, CustomerAssessment, StaffAssessment } from '@contract/schemas/assessments';
import { assessmentContentScope, assessmentScope, lockAssessmentFor, moverOf } from '../../access/assessments';
import { actionItemScope, statusUpdateScope } from '../../access/collaboration';
import { requireOwnImages } from '../../access/files';
import { checklistShareOf, isInsider } from '../../access/projects';
import { loadType, requireType, typeIdOfAssessment } from '../../access/report-types';
import { isEngineerOn } from '../../access/standing';
import type { Actor } from '../../platform/actor';
import {
  ALL_ROWS,
  allOf,
  among,
  anyOf,
  countRows,
  jsonObject,
  lookUp,
  NO_ROWS,
  onlyWhere,
  referenceTo,
  someRow,
} from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { actionItems } from '../../schema/action-items';
import { assessments, bookings, REPORT_TEXTS, reviews, type AssessmentRow } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { assessmentFindings } from '../../schema/findings';
import { credentials } from '../../schema/preparation';
import { projects } from '../../schema/projects';
import { reportTypes } from '../../schema/report-types';
import { statusUpdates } from '../../schema/status-updates';
import { users } from '../../schema/users';
import { isAuthorized, latestAuthorization, mayStartOn, signatures, unauthorizedAssetIds } from './coverage';
import { isLate } from './lateness';
import { methodologyIn } from './methodology';
import { forgetOrder } from './section-resource';
import { isPaidFor, soldServices } from './sold';
import { engineers, engineersOnLeave, isBookedFor } from './staffing';
import { logEdits } from './text-changes';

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

/** Only an import closes an assessment that was never scheduled here. It was billed wherever it came from. */
const isImported = sql`(${eq(assessments.stage, 'closed')} and ${isNull(assessments.proofreadingDueAt)})`;

export const assessmentResource = defineResource(assessmentRecords, {
  scope: assessmentScope,
  computed(actor) {
    const readsContent = assessmentContentScope.where(actor);
    const isInside = anyOf(isInsider(actor, assessments), readsContent);
    return {
      customer: referenceTo(customers, assessments.customerId),
      project: referenceTo(projects, assessments.projectId),
      reportTypeId: typeIdOfAssessment,
      reportType: referenceTo(reportTypes, typeIdOfAssessment),
      proofreader: referenceTo(users, assessments.proofreaderId),
      submittedBy: referenceTo(users, assessments.submittedById),
      authorized: isAuthorized,
      mayStart: allOf(eq(assessments.stage, 'scheduled'), mayStartOn(actor.today)),
      onLeave: onlyWhere(actsAs(actor, 'manager') ? ALL_ROWS : NO_ROWS, engineersOnLeave(actor.today)),
      customerArchived: onlyWhere(
        actor.accountType === 'staff' ? ALL_ROWS : NO_ROWS,
        someRow(customers, allOf(eq(customers.id, assessments.customerId), eq(customers.status, 'archived'))),
      ),
      authorization: onlyWhere(isInside, latestAuthorization),
      signatures: onlyWhere(isInside, signatures),
      unauthorizedAssetIds: onlyWhere(isInside, unauthorizedAssetIds),
      onHold: sql<boolean>`(${isHeld})`,
      hold: onlyWhere(allOf(isInside, isHeld), hold),
      cancelReason: onlyWhere(isInside, assessments.cancelReason),
      correctionReason: onlyWhere(readsContent, assessments.correctionReason),
      checklist: checklistShareOf(assessments.id),
      late: onlyWhere(readsContent, isLate(actor.today)),
      services: onlyWhere(isInside, soldServices),
      isPaidFor: allOf(eq(assessments.stage, 'cancelled'), isNull(assessments.deliveredAt), isPaidFor),
      endsAtNoon: someRow(
        bookings,
        allOf(
          eq(bookings.assessmentId, assessments.id),
          eq(bookings.kind, 'testing'),
          eq(bookings.isHalfDay, true),
          eq(bookings.startsOn, assessments.endsOn),
        ),
      ),
      unbilled: sql<boolean>`(${isNull(assessments.subscriptionLineId)} and not ${isImported})`,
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
  viewFor(actor) {
    if (actsAs(actor, ...TEAM, 'proofreader')) return StaffAssessment;
    return actor.accountType === 'customer' ? CustomerAssessment : AssessmentProgress;
  },
  filterBy: {
    engineerId: (ids: string | string[], actor) =>
      allOf(
        isInsider(actor, assessments),
        among(assessments.id, bookings.assessmentId, inArray(bookings.userId, [ids].flat())),
      ),
    bookedFor: (userId: string, actor) => allOf(isInsider(actor, assessments), isBookedFor(userId, actor.today)),
    maxStage: (last: Stage) => inArray(assessments.stage, stagesUpTo(last)),
  },
  async beforeUpdate(work, assessment, changes) {
    await lockAssessmentFor(work, assessment.id, 'edit');
    await requireOwnImages(work, assessment.projectId, changes, REPORT_TEXTS);
    if (changes.language && changes.language !== assessment.language) {
      changes.methodology ??= await methodologyIn(work, assessment, changes.language);
      const [before, after] = [LANGUAGE_NAMES[assessment.language], LANGUAGE_NAMES[changes.language]];
      await logEdits(work, assessment, [{ field: 'language', before, after }]);
    }
    // It describes the write, and is no field of the assessment.
    const byModel = Reflect.get(changes, 'byModel') === true;
    Reflect.deleteProperty(changes, 'byModel');
    const edits = (['name', ...REPORT_TEXTS] as const).map((field) => ({
      field,
      before: assessment[field],
      after: changes[field] ?? assessment[field],
      byModel,
    }));
    await requireType(work.db, changes.reportTypeId);
    if (changes.reportTypeId) {
      const [before, after] = [
        await loadType(work.db, assessment.reportTypeId),
        await loadType(work.db, changes.reportTypeId),
      ];
      if (before.id !== after.id) {
        await forgetOrder(work, assessment.id);
        await logEdits(work, assessment, [{ field: 'reportType', before: before.name, after: after.name }]);
      }
    }
    await logEdits(
      work,
      assessment,
      edits.filter(({ before, after }) => before !== after),
    );
  },
  can: (assessment, actor) =>
    MOVES.filter(
      (move) =>
        (move !== 'start' || assessment.mayStart) &&
        (move !== 'replace' || assessment.isPaidFor) &&
        !barredByHold(assessment, actor).includes(move) &&
        assessmentLifecycle.open(assessment.stage, moverOf(actor, move, assessment)).includes(move),
    ),
});
