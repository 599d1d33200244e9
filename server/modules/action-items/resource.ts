import { sql } from 'drizzle-orm';
import { CUSTOMER_ROLES, TEAM } from '@contract/roles';
import { ActionItem } from '@contract/schemas/action-items';
import { actionItemScope } from '../../access/collaboration';
import type { Actor } from '../../platform/actor';
import { referenceTo } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { actionItems, type ActionItemRow } from '../../schema/action-items';
import { assessments } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { users } from '../../schema/users';

export const PARTICIPANTS = [...TEAM, ...CUSTOMER_ROLES];

// Staff who see an item are its team.
export const mayComplete = (item: ActionItemRow, actor: Actor): boolean =>
  actor.accountType === 'staff' || item.side === 'customer';
export const mayChange = (item: ActionItemRow, actor: Actor): boolean =>
  actor.accountType === 'staff' || item.createdById === actor.userId;

export const actionItemResource = defineResource({
  name: 'actionItem',
  plural: 'actionItems',
  scope: actionItemScope,
  readers: PARTICIPANTS,
  computed: ({ today }) => ({
    assessment: referenceTo(assessments, actionItems.assessmentId),
    customer: referenceTo(customers, actionItems.customerId),
    owner: referenceTo(users, actionItems.ownerId),
    createdBy: referenceTo(users, actionItems.createdById),
    completedBy: referenceTo(users, actionItems.completedById),
    completed: sql<boolean>`(${actionItems.completedAt} is not null)`,
    overdue: sql<boolean>`coalesce(${actionItems.completedAt} is null and ${actionItems.dueOn} < ${today}, false)`,
  }),
  views: [ActionItem],
  search: ['title', 'details', 'owner'],
  filters: ['completed', 'overdue', 'side', 'ownerId', 'assessmentId', 'projectId', 'customerId'],
  sort: ['dueOn', 'title', 'owner', 'completedAt'],
  can: (item, actor) => [
    ...(!item.completedAt && mayComplete(item, actor) ? ['complete'] : []),
    ...(!item.completedAt && mayChange(item, actor) ? ['edit'] : []),
    ...(mayChange(item, actor) ? ['delete'] : []),
  ],
});
