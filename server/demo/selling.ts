import { lt } from 'drizzle-orm';
import { addDays } from '@contract/dates';
import { orderResource } from '../modules/subscriptions';
import { orders } from '../schema/orders';
import type { World } from './world';

/** All but the last month's sales have been invoiced. */
export async function invoiceOlderSales(world: World): Promise<void> {
  const work = world.as('sales', -25);
  for (const order of await work.db
    .select()
    .from(orders)
    .where(lt(orders.soldOn, world.date(-25)))) {
    await orderResource.save(work, order, { invoicedOn: addDays(order.soldOn, 1) }, 'updated');
  }
}
