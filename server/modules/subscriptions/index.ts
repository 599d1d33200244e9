import { customerScope } from '../../access/companies';
import type { Work } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import type { Module } from '../../platform/module';
import { resourceRoutes } from '../../platform/resource/routes';
import { subscriptionLines, subscriptions } from '../../schema/subscriptions';
import { orderResource, orderRoutes } from './orders';
import { subscriptionResource } from './resource';
import { followTerms, mailReminder } from './term';

export { orderResource, subscriptionResource };

export async function addSubscriptionLine({ db }: Work, line: typeof subscriptionLines.$inferInsert): Promise<string> {
  return theRow(await db.insert(subscriptionLines).values(line).returning()).id;
}

export const subscriptionsModule: Module = {
  routes: [
    ...resourceRoutes(subscriptionResource, {
      path: 'customers',
      scope: customerScope,
      link: subscriptions.customerId,
    }),
    ...orderRoutes,
  ],
  jobs: [mailReminder],
  routines: [followTerms],
};
