import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { addDays, addMonths, type CalendarDate } from '@contract/dates';
import { quoteLifecycle } from '@contract/lifecycles/quotes';
import { subscriptionLifecycle } from '@contract/lifecycles/subscriptions';
import { totalsOf } from '@contract/quoting';
import { ShortText } from '@contract/schemas/common';
import { Conversion, DirectSale } from '@contract/schemas/quotes';
import { customerScope } from '../access/companies';
import { quoteScope, subscriptionScope } from '../access/sales';
import { assessmentResource } from '../modules/assessments';
import { makeLive } from '../modules/customers';
import { linesOf, markConverted, priceSale, type PlacedLine } from '../modules/quotes';
import { orderResource, subscriptionResource } from '../modules/subscriptions';
import type { Work } from '../platform/context';
import { allOf, among } from '../platform/database/sql';
import { conflict, invalid } from '../platform/errors';
import type { Module } from '../platform/module';
import { nextState } from '../platform/moves';
import { recordCommand } from '../platform/resource/routes';
import { assessments } from '../schema/assessments';
import { orders } from '../schema/orders';
import type { QuoteRow } from '../schema/quotes';
import { subscriptionLines, subscriptions, type SubscriptionRow } from '../schema/subscriptions';
import { fulfil } from './fulfil';

/** What was agreed, on a quote or without one. */
type Deal = Pick<
  QuoteRow,
  'customerId' | 'sellerId' | 'planId' | 'planName' | 'termMonths' | 'currency' | 'taxRate' | 'purchaseOrder'
> & {
  quoteId: string | null;
};

function openTerm(work: Work, deal: Deal, startsOn: CalendarDate, renewsId?: string): Promise<SubscriptionRow> {
  const { customerId, sellerId, planId, currency, taxRate, purchaseOrder, quoteId } = deal;
  const endsOn = addDays(addMonths(startsOn, deal.termMonths), -1);
  if (endsOn < work.actor.today) throw invalid({ startsOn: 'A term that starts then would be over already.' });
  return subscriptionResource.insert(work, {
    ...{ customerId, sellerId, planId, currency, taxRate, purchaseOrder, quoteId, startsOn, endsOn, renewsId },
    name: `${deal.planName}, ${startsOn.slice(0, 4)}`,
  });
}

/** The subscription that a quote's lines go into: a new one, the next term of one, or for a change the running one. */
async function termFor(work: Work, quote: QuoteRow, startsOn?: CalendarDate | null): Promise<SubscriptionRow> {
  const deal = { ...quote, quoteId: quote.id };
  const { today } = work.actor;
  if (!quote.forSubscriptionId) return openTerm(work, deal, startsOn ?? today);
  const current = await subscriptionScope.lock(work, quote.forSubscriptionId);
  if (quote.kind === 'change') {
    nextState(subscriptionLifecycle, 'change', current.status, work.actor);
    return subscriptionResource.save(work, current, {}, 'changed');
  }
  if (await work.db.$count(subscriptions, eq(subscriptions.renewsId, current.id)))
    throw conflict('This subscription has been renewed already.');
  const follows = current.status === 'active' && current.endsOn >= today ? addDays(current.endsOn, 1) : today;
  return openTerm(work, deal, startsOn ?? follows, current.id);
}

async function bookOrder(work: Work, subscription: SubscriptionRow, deal: Deal, lines: PlacedLine[]): Promise<void> {
  const { customerId, sellerId, quoteId, currency, purchaseOrder } = deal;
  const customer = await customerScope.load(work, customerId);
  if (customer.status === 'archived')
    throw conflict('This customer is in the state “archived”, so it cannot be sold to.');
  const { wholesaleTotal: bought, subtotal: resold, tax: resaleTax } = totalsOf(lines, deal.taxRate);
  await orderResource.insert(work, {
    ...{ customerId, sellerId, quoteId, currency, purchaseOrder, bought, resold, resaleTax },
    subscriptionId: subscription.id,
    name: lines.map(({ name }) => name).join(', '),
    customerName: customer.name,
    soldOn: work.actor.today,
  });
  await makeLive(work, customerId);
}

/** Turns an accepted quote into a subscription, its projects and the term's assessments. */
export async function convertQuote(
  work: Work,
  quoteId: string,
  { startsOn, groups }: Conversion = {},
): Promise<SubscriptionRow> {
  // The lock makes a second conversion wait for the first, and then find its order.
  const quote = await quoteScope.lock(work, quoteId);
  const [order] = await work.db.select().from(orders).where(eq(orders.quoteId, quoteId));
  if (order) return subscriptionScope.load(work, order.subscriptionId);
  await markConverted(work, quote);
  const subscription = await termFor(work, quote, startsOn);
  const lines = await linesOf(work, quote);
  await fulfil(work, subscription, lines, groups);
  await bookOrder(work, subscription, { ...quote, quoteId }, lines);
  return subscription;
}

async function sellDirectly(work: Work, customerId: string, sale: DirectSale): Promise<SubscriptionRow> {
  const { head, lines, seller } = await priceSale(work, customerId, sale);
  const deal = { ...head, customerId, sellerId: seller.id, quoteId: null, purchaseOrder: sale.purchaseOrder ?? '' };
  const subscription = await openTerm(work, deal, sale.startsOn ?? work.actor.today);
  await fulfil(work, subscription, lines);
  await bookOrder(work, subscription, deal, lines);
  return subscription;
}

/** Assessments that are booked or under way stay, for a manager to decide. */
async function cancelSubscription(work: Work, id: string, cancelReason: string): Promise<SubscriptionRow> {
  const subscription = await subscriptionScope.lock(work, id);
  const status = nextState(subscriptionLifecycle, 'cancel', subscription.status, work.actor);
  const isUnused = allOf(
    eq(assessments.stage, 'unscheduled'),
    among(assessments.subscriptionLineId, subscriptionLines.id, eq(subscriptionLines.subscriptionId, id)),
  );
  for (const assessment of await work.db.select().from(assessments).where(isUnused).for('no key update')) {
    await assessmentResource.save(work, assessment, { stage: 'cancelled' }, 'cancelled');
  }
  return subscriptionResource.save(work, subscription, { status, cancelReason, cancelledOn: work.actor.today }, status);
}

const converters = quoteLifecycle.moves.convert.who;

export const convertFlow: Module = {
  routes: [
    recordCommand(
      subscriptionResource,
      '/quotes/:id/subscription',
      {
        summary: 'Convert a quote. A repeat returns the same subscription',
        roles: converters,
        subject: quoteScope,
        body: Conversion,
      },
      convertQuote,
    ),
    recordCommand(
      subscriptionResource,
      '/customers/:id/subscriptions',
      { summary: 'Start a subscription without a quote', roles: converters, subject: customerScope, body: DirectSale },
      sellDirectly,
    ),
    recordCommand(
      subscriptionResource,
      '/subscriptions/:id/cancel',
      {
        summary: 'Cancel a subscription and its unscheduled assessments',
        roles: subscriptionLifecycle.moves.cancel.who,
        body: z.object({ reason: ShortText.default('') }),
      },
      (work, id, { reason }) => cancelSubscription(work, id, reason),
    ),
  ],
};
