import { eq, isNull, type SQL } from 'drizzle-orm';
import { t } from '@contract/i18n';
import type { ActionItemChanges, NewActionItem, Participant, Side } from '@contract/schemas/action-items';
import { loadAssessmentAsInsider } from '../../access/assessments';
import { actionItemScope } from '../../access/collaboration';
import { clientsOf, engineersOf, teamOf, withAccessOn } from '../../access/people';
import { userIdOf } from '../../platform/actor';
import type { Context, Work } from '../../platform/context';
import { allOf, alphabetical, anyOf } from '../../platform/database/sql';
import { conflict, forbidden, invalid, notFound } from '../../platform/errors';
import { justMade } from '../../platform/repeats';
import { actionItems, type ActionItemRow } from '../../schema/action-items';
import { users } from '../../schema/users';
import { actionItemResource, mayChange, mayComplete } from './resource';

type Place = Pick<ActionItemRow, 'projectId' | 'customerId'>;
type Ownership = Pick<ActionItemRow, 'side' | 'ownerId' | 'shared'>;

/** Those whom the actor can give an item to. Of the firm, a customer knows the project's engineers. */
export async function participantsOf({ db, actor }: Context, place: Place): Promise<Participant[]> {
  const staff = (actor.accountType === 'staff' ? teamOf : engineersOf)(place, actor.today);
  const found = await db
    .select()
    .from(users)
    .where(allOf(withAccessOn(actor.today), anyOf(staff, clientsOf(place))))
    .orderBy(alphabetical(users.name));
  return found.map(({ id, name, accountType }) => ({ id, name, side: accountType === 'staff' ? 'firm' : 'customer' }));
}

async function ownership(work: Work, place: Place, wanted: Ownership): Promise<Ownership> {
  const { ownerId } = wanted;
  const side = ownerId ? (await participantsOf(work, place)).find(({ id }) => id === ownerId)?.side : wanted.side;
  if (!side) throw invalid({ ownerId: t('Choose someone who works on this project.') });
  return { side, ownerId, shared: wanted.shared || side === 'customer' || work.actor.accountType === 'customer' };
}

export async function createActionItem(work: Work, assessmentId: string, input: NewActionItem): Promise<ActionItemRow> {
  const { projectId, customerId, stage } = await loadAssessmentAsInsider(work, assessmentId);
  if (stage === 'cancelled')
    throw conflict(t('This assessment is in the state “cancelled”, so it takes no action items.'));
  const otherSide: Side = work.actor.accountType === 'staff' ? 'customer' : 'firm';
  const { title, details = '', dueOn = null, side = otherSide, ownerId = null, shared = false } = input;
  const values = {
    ...{ assessmentId, projectId, customerId, title, details, dueOn },
    ...(await ownership(work, { projectId, customerId }, { side, ownerId, shared })),
    createdById: userIdOf(work.actor),
    completedAt: null,
  };
  return (await justMade(work, actionItems, values)) ?? actionItemResource.insert(work, values);
}

async function lockItem(work: Work, assessmentId: string, id: string): Promise<ActionItemRow> {
  const item = await actionItemScope.lock(work, id);
  if (item.assessmentId !== assessmentId) throw notFound('action item');
  return item;
}

function requireOpen(item: ActionItemRow, done: string): void {
  if (item.completedAt)
    throw conflict(t('This action item is in the state “completed”, so it cannot be {done}.', { done }));
}

export async function changeActionItem(
  work: Work,
  assessmentId: string,
  id: string,
  { version, ...changes }: ActionItemChanges,
): Promise<ActionItemRow> {
  const item = await lockItem(work, assessmentId, id);
  if (!mayChange(item, work.actor))
    throw forbidden(t('Only its author or the testing team can change this action item.'));
  requireOpen(item, 'changed');
  await actionItemResource.requireVersion(work, item, version);
  const wanted = { ...item, ...changes };
  const remindedOn = wanted.dueOn === item.dueOn && wanted.ownerId === item.ownerId ? item.remindedOn : null;
  const saved = { ...changes, ...(await ownership(work, item, wanted)), remindedOn };
  const isHandedOn = saved.ownerId !== item.ownerId || saved.side !== item.side;
  return actionItemResource.save(work, item, saved, isHandedOn ? 'reassigned' : 'updated');
}

export async function completeActionItem(work: Work, assessmentId: string, id: string): Promise<ActionItemRow> {
  const item = await lockItem(work, assessmentId, id);
  if (!mayComplete(item, work.actor)) throw forbidden(t("This action item is the testing team's to complete."));
  requireOpen(item, t('completed again'));
  const done = { completedAt: work.now, completedById: userIdOf(work.actor) };
  return actionItemResource.save(work, item, done, 'completed');
}

export async function reopenActionItem(work: Work, assessmentId: string, id: string): Promise<ActionItemRow> {
  const item = await lockItem(work, assessmentId, id);
  if (!mayComplete(item, work.actor)) throw forbidden(t("This action item is the testing team's to reopen."));
  if (!item.completedAt) throw conflict(t('This action item is in the state “open”, so it cannot be reopened.'));
  return actionItemResource.save(work, item, { completedAt: null, completedById: null }, 'reopened');
}

export async function deleteActionItem(work: Work, assessmentId: string, id: string): Promise<void> {
  const item = await lockItem(work, assessmentId, id);
  if (!mayChange(item, work.actor))
    throw forbidden(t('Only its author or the testing team can delete this action item.'));
  await actionItemResource.remove(work, item);
  // A row that is gone is in nobody's scope, so open pages hear of it through its assessment.
  await work.record('assessment.action-item-deleted', { id: assessmentId, customerId: item.customerId });
}

export const openItemsOf = (userId: string): SQL =>
  allOf(eq(actionItems.ownerId, userId), isNull(actionItems.completedAt));

/** Gives items to a successor who works on their project, and otherwise to their whole side. */
export async function handOverActionItems(work: Work, held: SQL, toId: string | null): Promise<void> {
  for (const item of await work.db.select().from(actionItems).where(held).for('no key update')) {
    const takesPart = toId && (await participantsOf(work, item)).some(({ id }) => id === toId);
    await actionItemResource.save(work, item, { ownerId: takesPart ? toId : null, remindedOn: null }, 'reassigned');
  }
}
