import { eq, inArray } from 'drizzle-orm';
import { quoteLifecycle } from '@contract/lifecycles/quotes';
import { subscriptionLifecycle } from '@contract/lifecycles/subscriptions';
import { asInput } from '@contract/quoting';
import type { ChangeInput, LineInput } from '@contract/schemas/quotes';
import { quoteScope, subscriptionScope } from '../../access/sales';
import type { Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { conflict } from '../../platform/errors';
import { nextState } from '../../platform/moves';
import { questions } from '../../schema/catalogue';
import { quotes, type QuoteRow } from '../../schema/quotes';
import { subscriptionLines, subscriptions, type SubscriptionLineRow } from '../../schema/subscriptions';
import { createQuote, insertDraft, linesOf, requireSameSeller, sellerTo, type Origin } from './drafting';
import { priceLines, type PricingRequest } from './price-lines';
import { quoteResource } from './resource';

// Drafts that start from something earlier. Each is priced from today's catalogue.

/** Answers to questions that have gone are dropped. What the catalogue now lacks an answer to becomes the draft's gaps. */
async function draftCopy(work: Work, request: PricingRequest, origin: Origin): Promise<QuoteRow> {
  const serviceIds = request.lines.flatMap(({ serviceId }) => serviceId ?? []);
  const asked = await work.db
    .select({ id: questions.id })
    .from(questions)
    .where(inArray(questions.serviceId, serviceIds));
  const lines = request.lines.map((line) => ({
    ...line,
    id: null,
    answers: Object.fromEntries(
      asked.flatMap(({ id }) => (id in line.answers ? [[id, line.answers[id] ?? null]] : [])),
    ),
  }));
  if (lines.length === 0) throw conflict('This holds no service that could be quoted again. Make a new quote.');
  return insertDraft(work, request.customerId, request.seller, await priceLines(work, { ...request, lines }), origin);
}

/** Without the amounts that someone typed: they were for one deal, or are another seller's. */
function atCataloguePrices(lines: LineInput[], keepsFreeText: boolean): LineInput[] {
  return lines.flatMap((line) => {
    if (line.serviceId) return { ...line, override: null, resalePrice: null };
    return keepsFreeText ? line : [];
  });
}

/** A change that bought more rounds of a project's service becomes one line with all of them, and the later answers. */
function withRoundsJoined(sold: SubscriptionLineRow[]): SubscriptionLineRow[] {
  const joined = new Map<string, SubscriptionLineRow>();
  for (const line of sold) {
    const key = line.serviceId && !line.leadLineId ? `${line.projectId}:${line.serviceId}` : line.id;
    joined.set(key, {
      ...line,
      assessmentsPerTerm: line.assessmentsPerTerm + (joined.get(key)?.assessmentsPerTerm ?? 0),
    });
  }
  return [...joined.values()];
}

async function requireNoRenewal(work: Work, subscriptionId: string): Promise<void> {
  if (await work.db.$count(subscriptions, eq(subscriptions.renewsId, subscriptionId)))
    throw conflict('This subscription has been renewed already.');
}

export async function reviseQuote(work: Work, id: string): Promise<QuoteRow> {
  const quote = await quoteScope.lock(work, id);
  const status = nextState(quoteLifecycle, 'revise', quote.status, work.actor);
  const seller = await requireSameSeller(work, quote);
  const { kind, forSubscriptionId, number, notes } = quote;
  if (kind === 'renewal' && forSubscriptionId) await requireNoRenewal(work, forSubscriptionId);
  await quoteResource.save(work, quote, { status }, status);
  const request = { ...quote, seller, keepsPlan: kind === 'change', lines: (await linesOf(work, quote)).map(asInput) };
  return draftCopy(work, request, { kind, forSubscriptionId, number, notes, revision: quote.revision + 1 });
}

/** A partner's copy loses the firm's discount and overrides, which were given for the original alone. */
export async function duplicateQuote(work: Work, id: string, forCustomerId?: string): Promise<QuoteRow> {
  const quote = await quoteScope.load(work, id);
  const customerId = forCustomerId ?? quote.customerId;
  const seller = await sellerTo(work, customerId);
  const isSameSeller = seller.id === quote.sellerId;
  const isExact = isSameSeller && work.actor.accountType === 'staff';
  const all = (await linesOf(work, quote)).map((line) => ({ ...asInput(line), projectId: null }));
  const lines = isExact ? all : atCataloguePrices(all, isSameSeller);
  const request = { ...quote, customerId, seller, lines, discount: isExact ? quote.discount : 0 };
  return draftCopy(work, request, { notes: isSameSeller ? quote.notes : '' });
}

/** Drafts the next term from this one's answers. A repeat returns the renewal that is under way. */
export async function quoteRenewal(work: Work, subscriptionId: string): Promise<QuoteRow> {
  const subscription = await subscriptionScope.lock(work, subscriptionId);
  nextState(subscriptionLifecycle, 'renew', subscription.status, work.actor);
  await requireNoRenewal(work, subscriptionId);
  const seller = await sellerTo(work, subscription.customerId);
  const origin = { kind: 'renewal', forSubscriptionId: subscriptionId } as const;
  const isUnderWay = allOf(
    eq(quotes.forSubscriptionId, subscriptionId),
    eq(quotes.kind, origin.kind),
    eq(quotes.sellerId, seller.id),
    inArray(quotes.status, ['draft', 'sent', 'accepted']),
  );
  const [underWay] = await work.db.select().from(quotes).where(isUnderWay);
  if (underWay) return underWay;

  const sold = await work.db
    .select()
    .from(subscriptionLines)
    .where(eq(subscriptionLines.subscriptionId, subscriptionId))
    .orderBy(subscriptionLines.position);
  const lines = atCataloguePrices(withRoundsJoined(sold).map(asInput), seller.id === subscription.sellerId);
  return draftCopy(work, { ...subscription, seller, lines }, origin);
}

export async function quoteChange(work: Work, subscriptionId: string, input: ChangeInput): Promise<QuoteRow> {
  const subscription = await subscriptionScope.load(work, subscriptionId);
  nextState(subscriptionLifecycle, 'change', subscription.status, work.actor);
  await requireSameSeller(work, subscription);
  const { customerId, planId, currency, taxRate } = subscription;
  return createQuote(
    work,
    customerId,
    { taxRate, ...input, planId, currency },
    { kind: 'change', forSubscriptionId: subscriptionId },
  );
}
