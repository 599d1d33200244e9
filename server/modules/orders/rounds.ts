import { eq, inArray, isNull } from 'drizzle-orm';
import { sumOf } from '@contract/money';
import type { Context, Work } from '../../platform/context';
import { allOf, anyOf } from '../../platform/database/sql';
import { instalments, orderItems, type OrderItemRow } from '../../schema/orders';
import { lockLedger, writeCredit } from './credits';
import { instalmentResource } from './instalments';

// What becomes of a paid round, in the books. All items of one assessment are of one order.

export function itemsOfRounds({ db }: Context, assessmentIds: string[]): Promise<OrderItemRow[]> {
  return db.select().from(orderItems).where(inArray(orderItems.assessmentId, assessmentIds));
}

async function stopWaitingFor(work: Work, assessmentIds: string[]): Promise<void> {
  const waits = allOf(inArray(instalments.assessmentId, assessmentIds), isNull(instalments.dueOn));
  await instalmentResource.saveAll(work, waits, { dueOn: work.actor.today }, 'fell-due');
}

/** The round was delivered or given up: its price is earned, and what waited for it falls due. A repeat changes nothing. */
export async function earnRound(work: Work, assessmentId: string): Promise<void> {
  const [item] = await itemsOfRounds(work, [assessmentId]);
  if (!item) return;
  await lockLedger(work, item.orderId);
  const isFreeText = allOf(eq(orderItems.orderId, item.orderId), isNull(orderItems.serviceId));
  await work.db
    .update(orderItems)
    .set({ earnedOn: work.actor.today })
    .where(allOf(anyOf(eq(orderItems.assessmentId, assessmentId), isFreeText), isNull(orderItems.earnedOn)));
  await stopWaitingFor(work, [assessmentId]);
}

/** Another assessment takes a cancelled one's place. What is not invoiced yet waits for that one. */
export async function moveRound(work: Work, fromId: string, assessmentId: string): Promise<void> {
  await work.db
    .update(orderItems)
    .set({ assessmentId, roundKey: assessmentId, earnedOn: null })
    .where(eq(orderItems.assessmentId, fromId));
  const waits = allOf(eq(instalments.assessmentId, fromId), isNull(instalments.invoicedOn));
  await instalmentResource.saveAll(work, waits, { assessmentId, dueOn: null }, 'put-off');
}

/** Credits rounds that will not be tested. With an order's last round go its free-text lines, such as travel. */
export async function creditRounds(work: Work, assessmentIds: string[], reason: string): Promise<void> {
  const orderIds = new Set((await itemsOfRounds(work, assessmentIds)).map(({ orderId }) => orderId));
  for (const orderId of [...orderIds].toSorted()) {
    const ledger = await lockLedger(work, orderId);
    const standing = await work.db
      .select()
      .from(orderItems)
      .where(allOf(eq(orderItems.orderId, orderId), eq(orderItems.isCredited, false)));
    const isCancelled = ({ assessmentId }: OrderItemRow): boolean => assessmentIds.includes(assessmentId ?? '');
    const isWhole = standing.every((item) => !item.serviceId || isCancelled(item));
    const items = isWhole ? standing : standing.filter(isCancelled);
    const ids = items.map(({ id }) => id);
    await work.db.update(orderItems).set({ isCredited: true, earnedOn: null }).where(inArray(orderItems.id, ids));
    const [amount, resaleCredit] = [sumOf(items.map(({ bought }) => bought)), sumOf(items.map(({ resold }) => resold))];
    await writeCredit(work, ledger, { amount, resaleCredit, reason, cancels: assessmentIds });
  }
  await stopWaitingFor(work, assessmentIds);
}
