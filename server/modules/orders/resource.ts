import { desc, eq, isNotNull, not, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { orderRecords } from '@contract/records/orders';
import { actsAs } from '@contract/roles';
import { InvoiceLine, StatementLine } from '@contract/schemas/orders';
import { orderScope } from '../../access/sales';
import { allOf, lookUp, onlyWhere, someRow } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { instalments, orders } from '../../schema/orders';
import { subscriptions } from '../../schema/subscriptions';
import { buyerToBill, fieldsOfBuyer } from './buyer';
import { isUnbilled } from './instalments';

const ofOrder = eq(instalments.orderId, orders.id);
const total = (amount: SQLWrapper): SQL<number> => lookUp(sql`coalesce(sum(${amount}), 0)`, instalments, ofOrder);
const netBought = total(instalments.amount);
const netResold = sql<number>`(${orders.resold} - ${total(instalments.resaleCredit)})`;

export const orderFigures = {
  ...{ netBought, netResold },
  month: sql<string>`to_char(${orders.soldOn}, 'YYYY-MM')`,
  credited: sql<number>`(${orders.bought} - ${netBought})`,
  netMargin: sql<number>`(${netResold} - ${netBought})`,
};

const invoiced = sql<boolean>`(${not(someRow(instalments, allOf(ofOrder, isUnbilled)))})`;
const lastInvoiced = (value: SQLWrapper): SQL =>
  onlyWhere(
    invoiced,
    lookUp(value, instalments, allOf(ofOrder, isNotNull(instalments.invoicedOn)), desc(instalments.invoicedOn)),
  );

export const orderResource = defineResource(orderRecords, {
  scope: orderScope,
  computed: () => ({
    ...orderFigures,
    ...fieldsOfBuyer(sql`coalesce(${lastInvoiced(instalments.buyer)}, ${buyerToBill})`),
    margin: sql<number>`(${orders.resold} - ${orders.bought})`,
    tax: total(instalments.tax),
    amountDue: total(sql`${instalments.amount} + ${instalments.tax}`),
    invoiced,
    invoicedOn: lastInvoiced(instalments.invoicedOn),
    subscriptionStatus: lookUp(subscriptions.status, subscriptions, eq(subscriptions.id, orders.subscriptionId)),
  }),
  viewFor: (actor) => (actor.accountType === 'staff' ? InvoiceLine : StatementLine),
  exported: [
    'soldOn',
    'name',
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
    'bought',
    'credited',
    'netBought',
    'tax',
    'amountDue',
    'resold',
    'margin',
    'netResold',
    'netMargin',
    'subscriptionStatus',
    'invoicedOn',
  ],
  can: ({ netBought: left }, actor) => (actsAs(actor, 'sales') && left > 0 ? ['credit'] : []),
});
