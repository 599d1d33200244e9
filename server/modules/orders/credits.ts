import { eq } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { apportion, formatMoney, sumOf } from '@contract/money';
import type { Credit } from '@contract/schemas/orders';
import { orderScope } from '../../access/sales';
import type { Work } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import { vendors } from '../../schema/companies';
import { instalments, orders, type InstalmentRow, type OrderRow } from '../../schema/orders';
import { instalmentResource } from './instalments';
import { orderResource } from './resource';

export interface Ledger {
  order: OrderRow;
  rows: InstalmentRow[];
}

/** Whatever the actor's role: a manager's cancellation and a proofreader's approval reach the books too. */
export async function lockLedger({ db }: Work, orderId: string): Promise<Ledger> {
  const order = theRow(await db.select().from(orders).where(eq(orders.id, orderId)).for('no key update'));
  const ofOrder = eq(instalments.orderId, orderId);
  const rows = await db.select().from(instalments).where(ofOrder).orderBy(instalments.id).for('no key update');
  return { order, rows };
}

interface NewCredit extends Credit {
  resaleCredit: number;
  /** The rounds that it cancels, whose own instalments it takes first. */
  cancels?: string[];
}

/** Takes an amount off what is not invoiced yet, latest first, and only then off what is. It stops at what is left. */
export async function writeCredit(work: Work, { order, rows }: Ledger, credit: NewCredit): Promise<void> {
  const { reason, cancels } = credit;
  const rank = ({ assessmentId, invoicedOn }: InstalmentRow): number =>
    invoicedOn ? 2 : assessmentId && cancels?.includes(assessmentId) ? 0 : 1;
  const targets = rows
    .filter(({ kind }) => kind !== 'credit')
    .toSorted((a, b) => rank(a) - rank(b) || b.position - a.position);
  let [wanted, position] = [credit.amount, rows.length];
  let resaleCredit = Math.min(credit.resaleCredit, order.resold - sumOf(rows.map((row) => row.resaleCredit)));

  for (const target of targets) {
    const related = rows.filter(({ id, againstId }) => id === target.id || againstId === target.id);
    const left = sumOf(related.map((row) => row.amount));
    const amount = Math.min(wanted, left);
    // A partner's own charge costs it nothing, and still leaves its statement.
    if (amount === 0 && !(resaleCredit > 0 && target === targets.at(-1))) continue;
    const [tax = 0] = apportion(sumOf(related.map((row) => row.tax)), [amount, left - amount]);
    const isDeducted = !target.invoicedOn;
    await instalmentResource.insert(work, {
      ...{ orderId: order.id, customerId: order.customerId, againstId: target.id, position, isDeducted },
      ...{ amount: 0 - amount, tax: 0 - tax, resaleCredit, reason, isCancellation: cancels !== undefined },
      ...{ kind: 'credit', name: t('Credit'), dueOn: work.actor.today },
    });
    // Whoever has the old amount on screen is stopped from marking it as invoiced.
    if (isDeducted) await instalmentResource.save(work, target, {}, 'reduced');
    [wanted, position, resaleCredit] = [wanted - amount, position + 1, 0];
  }
  await orderResource.save(work, order, {}, 'credited');
}

export async function creditOrder(work: Work, id: string, credit: Credit): Promise<OrderRow> {
  const ledger = await lockLedger(work, (await orderScope.load(work, id)).id);
  const { order, rows } = ledger;
  const left = sumOf(rows.map(({ amount }) => amount));
  if (credit.amount > left)
    throw invalid({
      amount: t('Only {left} of this order is left to credit, before tax.', {
        left: formatMoney(left, order.currency),
      }),
    });
  const { isHouse } = theRow(await work.db.select().from(vendors).where(eq(vendors.id, order.sellerId)));
  // What a partner charges its customer is the partner's own affair.
  await writeCredit(work, ledger, { ...credit, resaleCredit: isHouse ? credit.amount : 0 });
  return order;
}
