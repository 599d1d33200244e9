import { eq, inArray, type SQL, type SQLWrapper } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { assessmentLifecycle, stagesUpTo, type AssessmentMove, type Stage } from '@contract/lifecycles/assessments';
import { holdsRole, type RoleHolder } from '@contract/roles';
import type { Actor } from '../platform/actor';
import type { Context, Work } from '../platform/context';
import { allOf, among, anyOf, NO_ROWS, selectable, theRow } from '../platform/database/sql';
import { forbidden } from '../platform/errors';
import { nextState } from '../platform/moves';
import { assessments, authorizations, reviews, type AssessmentRow } from '../schema/assessments';
import { defineOwnedScope } from './deletions';
import { isInsider } from './projects';
import { isEngineerOn, isOnTeam, seesProgress } from './standing';

/** A proofreader reads what is in `draft`, and what they have reviewed. */
function proofreadBy(actor: Actor): SQL {
  if (!holdsRole(actor, 'proofreader')) return NO_ROWS;
  return anyOf(
    eq(assessments.stage, 'draft'),
    among(assessments.id, reviews.assessmentId, eq(reviews.reviewerId, actor.userId)),
  );
}

export function proofreads(actor: Actor, assessmentId: SQLWrapper): SQL {
  return holdsRole(actor, 'proofreader') ? among(assessmentId, assessments.id, proofreadBy(actor)) : NO_ROWS;
}

export const assessmentScope = defineOwnedScope('assessment', assessments, (actor) =>
  anyOf(
    seesProgress(actor, assessments),
    proofreadBy(actor),
    holdsRole(actor, 'proofreader') && inArray(assessments.stage, stagesUpTo('draft')),
  ),
);

/** The assessments whose unpublished text the actor may read. */
export const assessmentContentScope = defineOwnedScope('assessment', assessments, (actor) =>
  anyOf(isOnTeam(actor, assessments.projectId), proofreadBy(actor)),
);

export const authorizationScope = defineOwnedScope('authorization', authorizations, (actor) =>
  among(authorizations.assessmentId, assessments.id, isInsider(actor, assessments)),
);

/** An assessment whose content the actor may read. One whose row alone they see is refused with 403. */
export async function loadAssessmentContent(context: Context, id: string): Promise<AssessmentRow> {
  const assessment = await assessmentScope.load(context, id);
  if (await context.db.$count(assessments, allOf(eq(assessments.id, id), assessmentContentScope.where(context.actor))))
    return assessment;
  throw forbidden(t("This assessment's content is not open to you at this stage."));
}

/** An assessment for its team or its customer's own people. Anyone else who sees its row is refused with 403. */
export async function loadAssessmentAsInsider(context: Context, id: string): Promise<AssessmentRow> {
  const assessment = await assessmentScope.load(context, id);
  if (await context.db.$count(assessments, allOf(eq(assessments.id, id), isInsider(context.actor, assessments))))
    return assessment;
  throw forbidden(t("This is open only to the project's team and the customer's confirmed users."));
}

/** An assessment for its team, at any stage. Anyone else who sees its row is refused with 403. */
export async function loadAssessmentAsTeam(context: Context, id: string): Promise<AssessmentRow> {
  const assessment = await assessmentScope.load(context, id);
  if (
    await context.db.$count(assessments, allOf(eq(assessments.id, id), isOnTeam(context.actor, assessments.projectId)))
  )
    return assessment;
  throw forbidden(t("This is open only to the project's team."));
}

/**
 * The roles that count for a move on one assessment: an engineer's only on their own team, and a proofreader's for
 * writing only while it is in `draft`.
 */
export function moverOf(
  actor: Actor,
  move: string,
  { stage, isEngineer }: { stage: Stage; isEngineer: boolean },
): RoleHolder {
  const proofreaderCounts = stage === 'draft' || ['approve', 'reject'].includes(move);
  return {
    roles: actor.roles.filter(
      (role) => (role !== 'engineer' || isEngineer) && (role !== 'proofreader' || proofreaderCounts),
    ),
  };
}

/** Locks an assessment for a move, refusing with 404, 403 or 409 in that order. */
export async function lockAssessmentFor(
  work: Work,
  id: string,
  move: AssessmentMove,
): Promise<{ assessment: AssessmentRow; stage: Stage }> {
  const assessment = await assessmentScope.lock(work, id);
  const standing = theRow(
    await work.db
      .select({ stage: assessments.stage, isEngineer: selectable(isEngineerOn(work.actor, assessments.projectId)) })
      .from(assessments)
      .where(eq(assessments.id, id)),
  );
  return {
    assessment,
    stage: nextState(assessmentLifecycle, move, assessment.stage, moverOf(work.actor, move, standing)),
  };
}
