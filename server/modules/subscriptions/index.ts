import { eq, lt } from 'drizzle-orm';
import { customerScope } from '../../access/companies';
import type { Work } from '../../platform/context';
import { allOf, theRow } from '../../platform/database/sql';
import type { Routine } from '../../platform/jobs/job';
import type { Module } from '../../platform/module';
import { resourceRoutes } from '../../platform/resource/routes';
import { subscriptionLines, subscriptions } from '../../schema/subscriptions';
import { subscriptionResource } from './resource';

export { subscriptionResource };

export async function addSubscriptionLine({ db }: Work, line: typeof subscriptionLines.$inferInsert): Promise<string> {
  return theRow(await db.insert(subscriptionLines).values(line).returning()).id;
}

const expireSubscriptions: Routine = {
  name: 'expire-subscriptions',
  run: (context) =>
    context.transact(async (work) => {
      const ended = allOf(eq(subscriptions.status, 'active'), lt(subscriptions.endsOn, work.actor.today));
      for (const subscription of await work.db.select().from(subscriptions).where(ended).for('no key update')) {
        await subscriptionResource.save(work, subscription, { status: 'expired' }, 'expired');
      }
    }),
};

export const subscriptionsModule: Module = {
  routes: resourceRoutes(subscriptionResource, {
    path: 'customers',
    scope: customerScope,
    link: subscriptions.customerId,
  }),
  routines: [expireSubscriptions],
};
