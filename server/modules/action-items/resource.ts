import { eq, isNull, ne, sql, type SQL } from 'drizzle-orm';
import { actionItemRecords } from '@contract/records/action-items';
import { actionItemScope } from '../../access/collaboration';
import { holderOf, whileOnProject } from '../../access/people';
import { isEngineerOn } from '../../access/standing';
import type { Actor } from '../../platform/actor';
import { allOf, among, anyOf, referenceTo } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { actionItems, type ActionItemRow } from '../../schema/action-items';
import { assessments } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { users } from '../../schema/users';

// Staff who see an item are its team.
export const mayComplete = (item: ActionItemRow, actor: Actor): boolean =>
  actor.accountType === 'staff' || item.side === 'customer';
export const mayChange = (item: ActionItemRow, actor: Actor): boolean =>
  actor.accountType === 'staff' || item.createdById === actor.userId;

/** Open, and the actor's own or their whole side's. */
function waitsFor(actor: Actor): SQL {
  const ownerId = whileOnProject(actionItems.ownerId, actionItems, actor.today);
  const isOwnSide =
    actor.accountType === 'staff'
      ? allOf(eq(actionItems.side, 'firm'), isEngineerOn(actor, actionItems.projectId))
      : eq(actionItems.side, 'customer');
  return allOf(
    isNull(actionItems.completedAt),
    among(actionItems.assessmentId, assessments.id, ne(assessments.stage, 'cancelled')),
    anyOf(eq(ownerId, actor.userId), allOf(isNull(ownerId), isOwnSide)),
  );
}

export const actionItemResource = defineResource(actionItemRecords, {
  scope: actionItemScope,
  computed: ({ today }) => ({
    assessment: referenceTo(assessments, actionItems.assessmentId),
    customer: referenceTo(customers, actionItems.customerId),
    ownerId: whileOnProject(actionItems.ownerId, actionItems, today),
    owner: holderOf(actionItems.ownerId, actionItems, today),
    createdBy: referenceTo(users, actionItems.createdById),
    completedBy: referenceTo(users, actionItems.completedById),
    completed: sql<boolean>`(${actionItems.completedAt} is not null)`,
    overdue: sql<boolean>`coalesce(${actionItems.completedAt} is null and ${actionItems.dueOn} < ${today}, false)`,
  }),
  filterBy: { mine: (_: 'true', actor) => waitsFor(actor) },
  unversioned: ['remindedOn'],
  can: (item, actor) => [
    ...(mayComplete(item, actor) ? [item.completedAt ? 'reopen' : 'complete'] : []),
    ...(!item.completedAt && mayChange(item, actor) ? ['edit'] : []),
    ...(mayChange(item, actor) ? ['delete'] : []),
  ],
});
