import { eq, sql } from 'drizzle-orm';
import { apportion, sumOf } from '@contract/money';
import { paymentsOf } from '@contract/payments';
import type { Buyer, PaymentStep } from '@contract/schemas/orders';
import type { Work } from '../../platform/context';
import { inBatches, selectable, theRow } from '../../platform/database/sql';
import { customers, vendors } from '../../schema/companies';
import { orderItems, type OrderRow } from '../../schema/orders';
import type { SubscriptionLineRow, SubscriptionRow } from '../../schema/subscriptions';
import { buyerToday } from './buyer';
import { instalmentResource } from './instalments';
import { orderResource } from './resource';

/** A line with the assessments that it pays for. A free-text line has none. */
export interface SoldLine {
  line: SubscriptionLineRow;
  assessmentIds: string[];
}

export interface OrderTerms extends Pick<OrderRow, 'quoteId' | 'quoteName' | 'purchaseOrder' | 'resaleTax'> {
  schedule: PaymentStep[];
}

type NewItem = Omit<typeof orderItems.$inferInsert, 'orderId'>;

function itemsOf({ line, assessmentIds }: SoldLine): NewItem[] {
  const { id: lineId, customerId, serviceId, name, days } = line;
  const rounds = serviceId ? assessmentIds : [null];
  const evenly = rounds.map(() => 1);
  const [bought, resold] = [apportion(line.wholesalePrice, evenly), apportion(line.resalePrice, evenly)];
  return rounds.map((assessmentId, round) => ({
    ...{ lineId, customerId, serviceId, name, days, assessmentId, roundKey: assessmentId },
    bought: bought[round] ?? 0,
    resold: resold[round] ?? 0,
  }));
}

/** Enters a sale in the books: the order, an item for each round of each line, and its instalments. */
export async function bookOrder(
  work: Work,
  { id: subscriptionId, customerId, sellerId, currency, startsOn, endsOn }: SubscriptionRow,
  { schedule, ...terms }: OrderTerms,
  sold: SoldLine[],
): Promise<OrderRow> {
  const soldOn = work.actor.today;
  const items = sold.flatMap(itemsOf);
  const { customerName, buyer } = theRow(
    await work.db
      .select({ customerName: customers.name, buyer: selectable(buyerToday(sql`${sellerId}`, sql`${customerId}`)) })
      .from(customers)
      .where(eq(customers.id, customerId)),
  );
  const { isHouse } = theRow(await work.db.select().from(vendors).where(eq(vendors.id, sellerId)));
  const order = await orderResource.insert(work, {
    ...{ ...terms, customerId, sellerId, subscriptionId, customerName, currency, soldOn },
    ...{ termStartsOn: startsOn, termEndsOn: endsOn, buyer: buyer as Buyer },
    name: sold.map(({ line }) => line.name).join(', '),
    bought: sumOf(items.map(({ bought }) => bought)),
    resold: sumOf(items.map(({ resold }) => resold)),
  });

  const rounds = [...new Set(sold.flatMap(({ assessmentIds }) => assessmentIds))].map((assessmentId) => ({
    assessmentId,
    amount: sumOf(items.flatMap((item) => (item.assessmentId === assessmentId ? item.bought : []))),
  }));
  const earnedOn = rounds.length > 0 ? null : soldOn;
  await inBatches(items, (batch) =>
    work.db.insert(orderItems).values(batch.map((item) => ({ ...item, orderId: order.id, earnedOn }))),
  );
  // A partner is billed without the tax that it charges its customer.
  const billed = { amount: order.bought, tax: isHouse ? order.resaleTax : 0 };
  const payments = paymentsOf(schedule, { ...billed, soldOn, startsOn, endsOn, rounds });
  await instalmentResource.insertAll(
    work,
    payments.map((payment, position) => ({ ...payment, position, customerId, orderId: order.id })),
  );
  return order;
}
