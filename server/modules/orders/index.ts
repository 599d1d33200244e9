import { desc, eq, isNotNull, isNull, sum, type SQL, type SQLWrapper } from 'drizzle-orm';
import { orderCalls } from '@contract/calls/orders';
import type { CalendarDate } from '@contract/dates';
import { SELLERS } from '@contract/roles';
import type { StatementMonth } from '@contract/schemas/orders';
import { vendorScope } from '../../access/companies';
import { orderScope } from '../../access/sales';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { read } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { recordCommand, resourceRoutes, updateRecord } from '../../platform/resource/routes';
import { instalments, orders, type OrderRow } from '../../schema/orders';
import { accountingRoute } from './accounting';
import { creditOrder } from './credits';
import { instalmentResource, isUnbilled } from './instalments';
import { orderFigures, orderResource } from './resource';

export { bookOrder, type OrderTerms, type SoldLine } from './booking';
export { creditRounds, earnRound, itemsOfRounds, moveRound } from './rounds';
export { instalmentResource };

async function invoiceOrder(
  work: Work,
  id: string,
  { invoicedOn, version }: { invoicedOn: CalendarDate | null; version?: number },
): Promise<OrderRow> {
  const order = await orderScope.lock(work, id);
  await orderResource.requireVersion(work, order, version);
  const isUnpaid = allOf(isNotNull(instalments.invoicedOn), isNull(instalments.paidOn));
  const toMark = allOf(eq(instalments.orderId, id), invoicedOn ? isUnbilled : isUnpaid);
  for (const row of await work.db.select().from(instalments).where(toMark).orderBy(instalments.id))
    await updateRecord(work, instalmentResource, row.id, { invoicedOn });
  return order;
}

async function statementOf(context: Context, vendorId: string): Promise<StatementMonth[]> {
  const { id } = await vendorScope.load(context, vendorId);
  const { month, credited, netBought, netResold, netMargin } = orderFigures;
  const total = (amount: SQLWrapper): SQL<number> => sum(amount).mapWith(Number);
  return context.db
    .select({
      ...{ month, currency: orders.currency, credited: total(credited) },
      ...{ bought: total(netBought), resold: total(netResold), margin: total(netMargin) },
    })
    .from(orders)
    .where(allOf(eq(orders.sellerId, id), orderScope.where(context.actor)))
    .groupBy(month, orders.currency)
    .orderBy(desc(month), orders.currency);
}

export default {
  routes: [
    ...resourceRoutes(orderResource, { path: 'vendors', scope: vendorScope, link: orders.sellerId }),
    ...resourceRoutes(instalmentResource),
    accountingRoute,
    recordCommand(orderResource, orderCalls['POST /orders/:id'], { roles: ['sales'] }, invoiceOrder),
    recordCommand(orderResource, orderCalls['POST /orders/:id/credit'], { roles: ['sales'] }, creditOrder),
    read(
      orderCalls['GET /vendors/:id/statement'],
      { roles: SELLERS, subject: vendorScope },
      async ({ context, params }) => ({
        months: await statementOf(context, params.id),
      }),
    ),
  ],
} satisfies Module;
