import { customerScope } from '../../access/companies';
import type { Work } from '../../platform/context';
import { theRow } from '../../platform/database/sql';
import type { Module } from '../../platform/module';
import { resourceRoutes } from '../../platform/resource/routes';
import { subscriptionLines, subscriptions, type SubscriptionLineRow } from '../../schema/subscriptions';
import { subscriptionResource } from './resource';
import { followTerms, mailReminder } from './term';

export { subscriptionResource };

export async function addSubscriptionLine(
  { db }: Work,
  line: typeof subscriptionLines.$inferInsert,
): Promise<SubscriptionLineRow> {
  return theRow(await db.insert(subscriptionLines).values(line).returning());
}

export default {
  routes: [
    ...resourceRoutes(subscriptionResource, {
      path: 'customers',
      scope: customerScope,
      link: subscriptions.customerId,
    }),
  ],
  jobs: [mailReminder],
  routines: [followTerms],
} satisfies Module;
