import { eq } from 'drizzle-orm';
import { assessmentCalls } from '@contract/calls/assessments';
import { subscriptionCalls } from '@contract/calls/subscriptions';
import { t } from '@contract/i18n';
import { assessmentLifecycle } from '@contract/lifecycles/assessments';
import { subscriptionLifecycle } from '@contract/lifecycles/subscriptions';
import { lockAssessmentFor } from '../../access/assessments';
import { projectScope } from '../../access/projects';
import { subscriptionScope } from '../../access/sales';
import { addAssessments, assessmentResource } from '../../modules/assessments';
import { lockCalendar } from '../../modules/bookings';
import { eraseCredentials } from '../../modules/credentials';
import { creditRounds, earnRound, moveRound } from '../../modules/orders';
import { withdrawChangesToEndedTerms } from '../../modules/quotes';
import { requestResource } from '../../modules/requests';
import { subscriptionResource } from '../../modules/subscriptions';
import type { Work } from '../../platform/context';
import { allOf, among, theRow } from '../../platform/database/sql';
import { conflict } from '../../platform/errors';
import type { Module } from '../../platform/module';
import { nextState } from '../../platform/moves';
import { recordCommand } from '../../platform/resource/routes';
import { assessments, type AssessmentRow } from '../../schema/assessments';
import { orderItems } from '../../schema/orders';
import { requests } from '../../schema/requests';
import { subscriptionLines, type SubscriptionLineRow, type SubscriptionRow } from '../../schema/subscriptions';

const creditReason = (): string => t('The subscription was cancelled.');

interface Payer {
  lines: SubscriptionLineRow[];
  term: SubscriptionRow;
}

async function payerOf(work: Work, assessmentId: string): Promise<Payer | undefined> {
  const lines = await work.db
    .select()
    .from(subscriptionLines)
    .where(among(subscriptionLines.id, orderItems.lineId, eq(orderItems.assessmentId, assessmentId)))
    .orderBy(subscriptionLines.position);
  return lines[0] && { lines, term: await subscriptionScope.load(work, lines[0].subscriptionId) };
}

async function replace(work: Work, cancelled: AssessmentRow, { lines }: Payer): Promise<AssessmentRow> {
  const project = await projectScope.lock(work, cancelled.projectId);
  const replacement = theRow(await addAssessments(work, project, [{ lines, name: cancelled.name }]));
  await moveRound(work, cancelled.id, replacement.id);
  await requestResource.saveAll(
    work,
    eq(requests.roundId, cancelled.id),
    { roundId: replacement.id },
    'round-replaced',
  );
  return replacement;
}

/** A paid round is offered again, unless the customer gives it up. With its subscription cancelled, it is credited. */
export async function settleCancelledRound(work: Work, cancelled: AssessmentRow, isForfeit: boolean): Promise<void> {
  const payer = await payerOf(work, cancelled.id);
  // One that was delivered, and is cancelled while it is being corrected, has been used.
  if (!payer || cancelled.deliveredAt) return;
  if (isForfeit) await earnRound(work, cancelled.id);
  else if (payer.term.status === 'cancelled') await creditRounds(work, [cancelled.id], creditReason());
  else await replace(work, cancelled, payer);
  await work.record('subscription.round-cancelled', payer.term);
}

async function giveRoundBack(work: Work, id: string): Promise<AssessmentRow> {
  await lockCalendar(work);
  const { assessment } = await lockAssessmentFor(work, id, 'replace');
  const payer = await payerOf(work, id);
  if (!payer || payer.term.status === 'cancelled' || assessment.deliveredAt)
    throw conflict(t('No paid round is left on this assessment.'));
  await assessmentResource.save(work, assessment, {}, 'replaced');
  return replace(work, assessment, payer);
}

/** Unscheduled assessments are cancelled and credited. Those that are booked or under way stay, for a manager to decide. */
async function cancelSubscription(work: Work, id: string, cancelReason: string): Promise<SubscriptionRow> {
  // So that no round is scheduled or replaced meanwhile.
  await lockCalendar(work);
  const subscription = await subscriptionScope.lock(work, id);
  const status = nextState(subscriptionLifecycle, 'cancel', subscription.status, work.actor);
  const isUnused = allOf(
    eq(assessments.stage, 'unscheduled'),
    among(assessments.subscriptionLineId, subscriptionLines.id, eq(subscriptionLines.subscriptionId, id)),
  );
  const unused = (await assessmentResource.saveAll(work, isUnused, { stage: 'cancelled' }, 'cancelled')).map(
    (each) => each.id,
  );
  for (const assessmentId of unused) await eraseCredentials(work, assessmentId);
  await creditRounds(work, unused, creditReason());
  const changes = { status, cancelReason, cancelledOn: work.actor.today };
  const cancelled = await subscriptionResource.save(work, subscription, changes, status);
  await withdrawChangesToEndedTerms(work);
  return cancelled;
}

export const cancelFlow: Module = {
  routes: [
    recordCommand(
      subscriptionResource,
      subscriptionCalls['POST /subscriptions/:id/cancel'],
      { roles: subscriptionLifecycle.moves.cancel.who },
      (work, id, { reason }) => cancelSubscription(work, id, reason),
    ),
    recordCommand(
      assessmentResource,
      assessmentCalls['POST /assessments/:id/replace'],
      { roles: assessmentLifecycle.moves.replace.who },
      giveRoundBack,
    ),
  ],
};
