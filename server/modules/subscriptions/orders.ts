import { desc, eq, isNotNull, sql, sum, type SQL, type SQLWrapper } from 'drizzle-orm';
import { z } from 'zod';
import { SELLERS } from '@contract/roles';
import { CalendarDate } from '@contract/schemas/common';
import { InvoiceLine, StatementLine, StatementMonth } from '@contract/schemas/orders';
import { vendorScope } from '../../access/companies';
import { orderScope } from '../../access/sales';
import { allOf, lookUp } from '../../platform/database/sql';
import { read, type Route } from '../../platform/http/route';
import { defineResource } from '../../platform/resource/resource';
import { resourceRoutes } from '../../platform/resource/routes';
import { customers, vendors } from '../../schema/companies';
import { orders } from '../../schema/orders';
import { subscriptions } from '../../schema/subscriptions';

const ofSeller = eq(vendors.id, orders.sellerId);
const month = sql<string>`to_char(${orders.soldOn}, 'YYYY-MM')`;
const margin = sql<number>`(${orders.resold} - ${orders.bought})`;

const ifDirect = <Value>(direct: SQLWrapper, resold: SQLWrapper): SQL<Value> =>
  sql`(case when ${lookUp(vendors.isHouse, vendors, ofSeller)} then ${direct} else ${resold} end)`;
/** A detail of whoever the firm bills. */
const billed = (detail: (company: typeof customers | typeof vendors) => SQLWrapper): SQL<string> =>
  ifDirect(
    lookUp(detail(customers), customers, eq(customers.id, orders.customerId)),
    lookUp(detail(vendors), vendors, ofSeller),
  );
const tax = ifDirect<number>(orders.resaleTax, sql`0`);

export const orderResource = defineResource({
  name: 'order',
  plural: 'orders',
  scope: orderScope,
  readers: SELLERS,
  computed: () => ({
    month,
    margin,
    tax,
    amountDue: sql<number>`(${orders.bought} + ${tax})`,
    invoiced: sql<boolean>`(${isNotNull(orders.invoicedOn)})`,
    subscriptionStatus: lookUp(subscriptions.status, subscriptions, eq(subscriptions.id, orders.subscriptionId)),
    billTo: billed(({ legalName, name }) => sql`coalesce(nullif(${legalName}, ''), ${name})`),
    billingAddress: billed(({ address }) => address),
    billingEmail: billed(
      ({ billingEmail, contactEmail }) => sql`coalesce(nullif(${billingEmail}, ''), ${contactEmail})`,
    ),
    taxId: billed(({ taxId }) => taxId),
  }),
  views: [StatementLine, InvoiceLine],
  viewFor: (actor) => (actor.accountType === 'staff' ? InvoiceLine : StatementLine),
  search: ['name', 'customerName', 'billTo', 'purchaseOrder'],
  filters: ['invoiced', 'sellerId', 'month', 'currency'],
  sort: ['-soldOn', 'customerName', 'billTo', 'amountDue', 'bought', 'resold', 'margin', 'invoicedOn'],
  exported: [
    ...['soldOn', 'name', 'customerName', 'billTo', 'billingAddress', 'billingEmail', 'taxId', 'purchaseOrder'],
    ...['currency', 'bought', 'tax', 'amountDue', 'resold', 'margin', 'subscriptionStatus', 'invoicedOn'],
  ],
  writes: { sales: z.object({ invoicedOn: CalendarDate.nullable() }) },
});

export const orderRoutes: Route[] = [
  ...resourceRoutes(orderResource, { path: 'vendors', scope: vendorScope, link: orders.sellerId }),
  read(
    '/vendors/:id/statement',
    {
      summary: 'What a partner bought and resold, by month and currency',
      roles: SELLERS,
      subject: vendorScope,
      reply: { months: z.array(StatementMonth) },
    },
    async ({ context, params }) => {
      const { id } = await vendorScope.load(context, params.id);
      const total = (amount: SQLWrapper): SQL<number> => sum(amount).mapWith(Number);
      const months = await context.db
        .select({
          month,
          currency: orders.currency,
          bought: total(orders.bought),
          resold: total(orders.resold),
          margin: total(margin),
        })
        .from(orders)
        .where(allOf(eq(orders.sellerId, id), orderScope.where(context.actor)))
        .groupBy(month, orders.currency)
        .orderBy(desc(month), orders.currency);
      return { months };
    },
  ),
];
