import { t } from '@contract/i18n';
import { ALL_ON_SIGNING } from '@contract/payments';
import { eq } from 'drizzle-orm';
import { subscriptionCalls } from '@contract/calls/subscriptions';
import { addDays, addMonths, type CalendarDate } from '@contract/dates';
import { quoteLifecycle } from '@contract/lifecycles/quotes';
import { Conversion, DirectSale } from '@contract/schemas/quotes';
import { customerScope } from '../../access/companies';
import { quoteScope, subscriptionScope } from '../../access/sales';
import { moveHolds } from '../../modules/bookings';
import { makeLive } from '../../modules/customers';
import { bookOrder } from '../../modules/orders';
import { carryForward, linesOf, markConverted, priceSale, requireNoRenewal } from '../../modules/quotes';
import { subscriptionResource } from '../../modules/subscriptions';
import type { Work } from '../../platform/context';
import { invalid } from '../../platform/errors';
import type { Module } from '../../platform/module';
import { recordCommand } from '../../platform/resource/routes';
import { orders } from '../../schema/orders';
import { nameOfQuote, type QuoteRow } from '../../schema/quotes';
import { type SubscriptionRow } from '../../schema/subscriptions';
import { fulfil } from './open-sold-work';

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
  if (endsOn < work.actor.today) throw invalid({ startsOn: t('A term that starts then would be over already.') });
  return subscriptionResource.insert(work, {
    ...{ customerId, sellerId, planId, currency, taxRate, purchaseOrder, quoteId, startsOn, endsOn, renewsId },
    name: `${deal.planName}, ${startsOn.slice(0, 4)}`,
  });
}

/** The subscription that a quote's lines go into: a new one, the next term of one, or for a change the running one. */
async function termFor(
  work: Work,
  quote: QuoteRow,
  current: SubscriptionRow | undefined,
  startsOn?: CalendarDate | null,
): Promise<SubscriptionRow> {
  const deal = { ...quote, quoteId: quote.id };
  const { today } = work.actor;
  if (!current) return openTerm(work, deal, startsOn ?? today);
  if (quote.kind === 'change') return subscriptionResource.save(work, current, {}, 'changed');
  await requireNoRenewal(work, current.id);
  const follows = current.status === 'active' && current.endsOn >= today ? addDays(current.endsOn, 1) : today;
  return openTerm(work, deal, startsOn ?? follows, current.id);
}

/** Turns an accepted quote into a subscription, its projects, the term's assessments and an order. */
export async function convertQuote(
  work: Work,
  quoteId: string,
  { startsOn, groups }: Conversion = {},
): Promise<SubscriptionRow> {
  // A subscription is locked before its quotes. The locks make a second conversion wait, and then find the first's order.
  const { forSubscriptionId } = await quoteScope.load(work, quoteId);
  const current = forSubscriptionId ? await subscriptionScope.lock(work, forSubscriptionId) : undefined;
  const quote = await quoteScope.lock(work, quoteId);
  const [order] = await work.db.select().from(orders).where(eq(orders.quoteId, quoteId));
  if (order?.subscriptionId) return subscriptionScope.load(work, order.subscriptionId);
  await markConverted(work, quote);
  const subscription = await termFor(work, quote, current, startsOn);
  const sold = await fulfil(work, subscription, { ...quote, lines: await linesOf(work, quote) }, groups);
  const terms = { quoteId, quoteName: nameOfQuote(quote), purchaseOrder: quote.purchaseOrder, resaleTax: quote.tax };
  await bookOrder(work, subscription, { ...terms, schedule: quote.schedule }, sold);
  await moveHolds(work, quote.number, sold.flatMap(({ assessmentIds }) => assessmentIds)[0]);
  await makeLive(work, quote.customerId);
  if (current)
    await carryForward(work, current, quote.kind === 'renewal' ? quote.renewedLines : (sold[0]?.line.position ?? 0));
  return subscription;
}

async function sellDirectly(work: Work, customerId: string, sale: DirectSale): Promise<SubscriptionRow> {
  const { head, lines, seller } = await priceSale(work, customerId, sale);
  const terms = { quoteId: null, quoteName: '', purchaseOrder: sale.purchaseOrder ?? '', resaleTax: head.tax };
  const deal = { ...head, ...terms, customerId, sellerId: seller.id };
  const subscription = await openTerm(work, deal, sale.startsOn ?? work.actor.today);
  await bookOrder(
    work,
    subscription,
    { ...terms, schedule: sale.schedule ?? ALL_ON_SIGNING },
    await fulfil(work, subscription, { ...head, lines }),
  );
  await makeLive(work, customerId);
  return subscription;
}

const converters = quoteLifecycle.moves.convert.who;

export const convertFlow: Module = {
  routes: [
    recordCommand(
      subscriptionResource,
      subscriptionCalls['POST /quotes/:id/subscription'],
      {
        roles: converters,
        subject: quoteScope,
      },
      convertQuote,
    ),
    recordCommand(
      subscriptionResource,
      subscriptionCalls['POST /customers/:id/subscriptions'],
      { roles: converters, subject: customerScope },
      sellDirectly,
    ),
  ],
};
