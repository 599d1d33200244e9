import { t } from '@contract/i18n';
import { formatMoney } from '@contract/money';
import { eq, sql } from 'drizzle-orm';
import { quoteLifecycle } from '@contract/lifecycles/quotes';
import { asInput } from '@contract/quoting';
import type { QuoteChanges, QuoteInput } from '@contract/schemas/quotes';
import { customerScope, vendorScope } from '../../access/companies';
import { loadFirm } from '../../access/firm';
import { quoteScope } from '../../access/sales';
import { userIdOf } from '../../platform/actor';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { conflict, invalid } from '../../platform/errors';
import { differences } from '../../platform/history/keeping';
import { nextState } from '../../platform/moves';
import type { VendorRow } from '../../schema/companies';
import { quoteLines, quotes, type QuoteLineRow, type QuoteRow } from '../../schema/quotes';
import { requireSameTargets, withinRights, type Draft } from './firm-terms';
import { priceLines, type PlacedLine, type Pricing, type PricingRequest } from './price-lines';
import { quoteResource } from './resource';
import { requireOwnTerms, statementOf, withDefaults, type Statement } from './statement';

/** What a draft is, beside its prices. */
export type Origin = Statement &
  Partial<Pick<QuoteRow, 'kind' | 'forSubscriptionId' | 'renewedLines' | 'number' | 'revision'>>;

export function linesOf({ db }: Context, quote: QuoteRow): Promise<QuoteLineRow[]> {
  return db.select().from(quoteLines).where(eq(quoteLines.quoteId, quote.id)).orderBy(quoteLines.position);
}

/** The id of the vendor that may sell to this customer now. */
async function vendorIdOf(context: Context, customerId: string): Promise<string> {
  const { status, vendorId } = await customerScope.load(context, customerId);
  if (status === 'archived') throw conflict(t('This customer is in the state “archived”, so it cannot be sold to.'));
  return vendorId;
}

export async function sellerTo(work: Work, customerId: string): Promise<VendorRow> {
  return vendorScope.load(work, await vendorIdOf(work, customerId));
}

type Parties = Pick<QuoteRow, 'customerId' | 'sellerId'>;

export async function requireSameSeller(context: Context, { customerId, sellerId }: Parties): Promise<void> {
  if ((await vendorIdOf(context, customerId)) !== sellerId)
    throw conflict(t('The customer has moved to another partner since this was sold or offered. Make a new quote.'));
}

export async function sellerOf(work: Work, sale: Parties): Promise<VendorRow> {
  await requireSameSeller(work, sale);
  return vendorScope.load(work, sale.sellerId);
}

async function priceOrRefuse(work: Work, request: PricingRequest, draft?: Draft): Promise<Pricing> {
  const pricing = await priceLines(work, withinRights(work.actor, request, draft));
  if (Object.keys(pricing.problems).length > 0) throw invalid(pricing.problems);
  requireSameTargets(work.actor, pricing.lines, draft);
  return pricing;
}

/** Prices what someone typed for a customer, or refuses it with a problem at each bad field. */
export async function priceSale(
  work: Work,
  customerId: string,
  input: QuoteInput,
  keepsPlan = false,
): Promise<Pricing & { seller: VendorRow }> {
  const seller = await sellerTo(work, customerId);
  const currency = input.currency ?? (await loadFirm(work.db)).currency;
  return { ...(await priceOrRefuse(work, { ...input, currency, customerId, seller, keepsPlan })), seller };
}

export async function writeLines({ db }: Work, quote: QuoteRow, lines: PlacedLine[]): Promise<void> {
  await db
    .insert(quoteLines)
    .values(lines.map((line) => ({ ...line, quoteId: quote.id, customerId: quote.customerId })));
}

export async function insertDraft(
  work: Work,
  customerId: string,
  seller: VendorRow,
  pricing: Pricing,
  origin: Origin,
): Promise<QuoteRow> {
  const parties = { customerId, sellerId: seller.id, createdById: userIdOf(work.actor) };
  const quote = await quoteResource.insert(work, {
    ...parties,
    ...pricing.head,
    ...origin,
    ...(await withDefaults(work, seller.id, origin)),
  });
  await writeLines(work, quote, pricing.lines);
  return quote;
}

export async function createQuote(
  work: Work,
  customerId: string,
  input: QuoteInput,
  origin: Origin = {},
): Promise<QuoteRow> {
  const pricing = await priceSale(work, customerId, input, origin.kind === 'change');
  return insertDraft(work, customerId, pricing.seller, pricing, { ...origin, ...statementOf(input) });
}

/** For the history, which only sellers read. */
const inWords = (lines: { name: string; resalePrice: number }[], currency: string): string =>
  lines.map(({ name, resalePrice }) => `${name}: ${formatMoney(resalePrice, currency)}`).join('\n');

export async function changeQuote(work: Work, id: string, changes: QuoteChanges): Promise<QuoteRow> {
  const quote = await quoteScope.lock(work, id);
  nextState(quoteLifecycle, 'edit', quote.status, work.actor);
  await quoteResource.requireVersion(work, quote, changes.version);
  const seller = await sellerOf(work, quote);
  const {
    planId = quote.planId,
    currency = quote.currency,
    discount = quote.discount,
    taxRate = quote.taxRate,
  } = changes;
  const stored = await linesOf(work, quote);
  const keepsPlan = quote.kind === 'change';
  if (keepsPlan && (planId !== quote.planId || currency !== quote.currency))
    throw invalid({ planId: t('A change keeps the plan and currency of its subscription.') });
  const hasTypedAmounts = stored.some(
    (line) => !line.serviceId || line.hasOwnResale || typeof line.override?.listPrice === 'number',
  );
  if (currency !== quote.currency && hasTypedAmounts && !changes.lines)
    throw invalid({
      currency: t('Some prices were typed in {currency}. Send the lines again with the new currency.', {
        currency: quote.currency,
      }),
    });

  // A new plan brings its own number of assessments.
  const kept = stored
    .map(asInput)
    .map((line) => (planId === quote.planId ? line : { ...line, assessmentsPerTerm: null }));
  const request = { planId, currency, discount, taxRate, seller, keepsPlan, customerId: quote.customerId };
  const pricing = await priceOrRefuse(work, { ...request, lines: changes.lines ?? kept }, { quote, lines: stored });
  await work.db.delete(quoteLines).where(eq(quoteLines.quoteId, id));
  await writeLines(work, quote, pricing.lines);
  await requireOwnTerms(work, seller.id, changes.legalTermsId);
  const lines = differences({ prices: inWords(stored, quote.currency) }, { prices: inWords(pricing.lines, currency) }, [
    'prices',
  ]);
  return quoteResource.save(work, quote, { ...pricing.head, ...statementOf(changes) }, 'updated', lines);
}

export async function deleteDraft(work: Work, id: string): Promise<void> {
  const quote = await quoteScope.lock(work, id);
  nextState(quoteLifecycle, 'delete', quote.status, work.actor);
  await quoteResource.remove(work, quote);
  // The revision that it would have replaced stands again.
  const isEarlier = allOf(eq(quotes.number, quote.number), eq(quotes.revision, quote.revision - 1));
  const status = sql`case when ${quotes.answeredAt} is not null then 'declined'
    when ${quotes.validUntil} < ${work.actor.today} then 'expired' else 'sent' end`;
  await quoteResource.saveAll(work, isEarlier, { status }, 'reinstated');
}
