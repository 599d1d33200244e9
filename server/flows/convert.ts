import { eq } from 'drizzle-orm';
import { addDays, addMonths } from '@contract/dates';
import { quoteLifecycle } from '@contract/lifecycles/quotes';
import { planScope } from '../access/catalogue';
import { quoteScope } from '../access/sales';
import { addAssessments } from '../modules/assessments';
import { makeLive } from '../modules/customers';
import { createProject } from '../modules/projects';
import { linesOf, markConverted } from '../modules/quotes';
import { addSubscriptionLine, subscriptionResource } from '../modules/subscriptions';
import type { Work } from '../platform/context';
import type { Module } from '../platform/module';
import { recordCommand } from '../platform/resource/routes';
import { subscriptions, type SubscriptionRow } from '../schema/subscriptions';

/** Turns an accepted quote into a subscription, a project for each service and the term's assessments. */
export async function convertQuote(work: Work, quoteId: string): Promise<SubscriptionRow> {
  // The lock makes a second conversion wait for the first, and then find its subscription.
  const quote = await quoteScope.lock(work, quoteId);
  const [existing] = await work.db.select().from(subscriptions).where(eq(subscriptions.quoteId, quoteId));
  if (existing) return existing;
  await markConverted(work, quote);

  const { customerId, sellerId, planId, currency, purchaseOrder } = quote;
  const startsOn = work.actor.today;
  const subscription = await subscriptionResource.insert(work, {
    ...{ customerId, sellerId, planId, currency, purchaseOrder, quoteId, startsOn },
    name: `${(await planScope.load(work, planId)).name}, ${startsOn.slice(0, 4)}`,
    endsOn: addDays(addMonths(startsOn, quote.termMonths), -1),
  });
  for (const line of await linesOf(work, quote)) {
    const { serviceId, name, answers } = line;
    const project = serviceId ? await createProject(work, { customerId, name }, [{ serviceId, answers }]) : undefined;
    const lineId = await addSubscriptionLine(work, {
      ...line,
      id: undefined,
      subscriptionId: subscription.id,
      projectId: project?.id,
    });
    if (project) await addAssessments(work, project, line.assessmentsPerTerm, lineId);
  }
  await makeLive(work, customerId);
  return subscription;
}

export const convertFlow: Module = {
  routes: [
    recordCommand(
      subscriptionResource,
      '/quotes/:id/subscription',
      {
        summary: 'Convert a quote. A repeat returns the same subscription',
        roles: quoteLifecycle.moves.convert.who,
        subject: quoteScope,
      },
      convertQuote,
    ),
  ],
};
