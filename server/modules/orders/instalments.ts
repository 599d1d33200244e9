import { eq, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { CalendarDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { instalmentRecords } from '@contract/records/orders';
import { actsAs } from '@contract/roles';
import { BilledInstalment, OwedInstalment, type Instalment } from '@contract/schemas/orders';
import { instalmentScope } from '../../access/sales';
import type { Work } from '../../platform/context';
import { lookUp, selectable, theRow } from '../../platform/database/sql';
import { conflict, invalid } from '../../platform/errors';
import { defineResource } from '../../platform/resource/resource';
import { instalments, orders, type InstalmentRow } from '../../schema/orders';
import { subscriptions } from '../../schema/subscriptions';
import { buyerToBill, fieldsOfBuyer } from './buyer';

const ofOrder = <Value>(value: SQLWrapper): SQL<Value> => lookUp(value, orders, eq(orders.id, instalments.orderId));

const afterDeductions = (column: 'amount' | 'tax'): SQL<number> =>
  sql`(case when ${instalments.isDeducted} then 0 else ${instalments[column]} + (
    select coalesce(sum(credit.${sql.identifier(column)}), 0) from ${instalments} credit
    where credit.against_id = ${instalments.id} and credit.is_deducted) end)`;
const [netAmount, netTax] = [afterDeductions('amount'), afterDeductions('tax')];

/** Whether a row of `instalments` has something to invoice, now or later. */
export const isUnbilled = sql<boolean>`(${instalments.invoicedOn} is null and ${netAmount} <> 0)`;

const stateOn = (today: CalendarDate): SQL<Instalment['state']> => sql`(case
  when ${instalments.isDeducted} then 'deducted'
  when ${instalments.paidOn} is not null then 'paid'
  when ${instalments.invoicedOn} is not null then 'invoiced'
  when ${netAmount} = 0 then 'void'
  when ${instalments.dueOn} <= ${today} then 'due'
  else 'upcoming' end)`;

/** Checks a mark, and fixes the buyer's details as they are on the day of invoicing. */
async function prepareMarks({ db }: Work, row: InstalmentRow, changes: Partial<InstalmentRow>): Promise<void> {
  const { invoicedOn, paidOn } = { ...row, ...changes };
  if (paidOn && !invoicedOn) throw invalid({ paidOn: t('Only what is invoiced can be marked as paid.') });
  if (!invoicedOn && row.invoicedOn) Object.assign(changes, { buyer: null, invoiceNumber: '' });
  if (!invoicedOn || row.invoicedOn) return;
  const { buyer, isOwed } = theRow(
    await db
      .select({ buyer: selectable(ofOrder<InstalmentRow['buyer']>(buyerToBill)), isOwed: selectable(isUnbilled) })
      .from(instalments)
      .where(eq(instalments.id, row.id)),
  );
  if (!isOwed) throw conflict(t('There is nothing to invoice for this row.'));
  changes.buyer = buyer;
}

const MARKS: Partial<Record<Instalment['state'], string[]>> = {
  upcoming: ['invoice'],
  due: ['invoice'],
  invoiced: ['edit', 'pay'],
  paid: ['edit'],
};

export const instalmentResource = defineResource(instalmentRecords, {
  scope: instalmentScope,
  computed: ({ today }) => ({
    ...fieldsOfBuyer(sql`coalesce(${instalments.buyer}, ${ofOrder(buyerToBill)})`),
    ...{ netAmount, netTax },
    amountDue: sql<number>`(${netAmount} + ${netTax})`,
    state: stateOn(today),
    reference: ofOrder(
      sql`coalesce(nullif(${orders.quoteName}, ''), 'S-' || upper(left(${orders.id}::text, 8))) || '-' || ${instalments.position} + 1`,
    ),
    services: ofOrder(orders.name),
    subscriptionStatus: ofOrder(
      lookUp(subscriptions.status, subscriptions, eq(subscriptions.id, orders.subscriptionId)),
    ),
    sellerId: ofOrder(orders.sellerId),
    customerName: ofOrder(orders.customerName),
    quoteName: ofOrder(orders.quoteName),
    termStartsOn: ofOrder(orders.termStartsOn),
    termEndsOn: ofOrder(orders.termEndsOn),
    currency: ofOrder(orders.currency),
    purchaseOrder: ofOrder(orders.purchaseOrder),
  }),
  viewFor: (actor) => (actor.accountType === 'staff' ? BilledInstalment : OwedInstalment),
  exported: [
    'dueOn',
    'reference',
    'name',
    'reason',
    'services',
    'customerName',
    'quoteName',
    'termStartsOn',
    'termEndsOn',
    'billTo',
    'billingAddress',
    'billingEmail',
    'taxId',
    'purchaseOrder',
    'currency',
    'netAmount',
    'netTax',
    'amountDue',
    'state',
    'subscriptionStatus',
    'invoicedOn',
    'invoiceNumber',
    'paidOn',
  ],
  bulk: ['invoicedOn', 'paidOn'],
  beforeUpdate: prepareMarks,
  can: ({ state }, actor) => (actsAs(actor, 'sales') ? (MARKS[state] ?? []) : []),
});
