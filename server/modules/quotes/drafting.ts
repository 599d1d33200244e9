import { eq } from 'drizzle-orm';
import { quoteLifecycle } from '@contract/lifecycles/quotes';
import { asInput } from '@contract/quoting';
import type { QuoteChanges, QuoteInput } from '@contract/schemas/quotes';
import { customerScope, vendorScope } from '../../access/companies';
import { loadFirm } from '../../access/firm';
import { quoteScope } from '../../access/sales';
import { userIdOf } from '../../platform/actor';
import type { Context, Work } from '../../platform/context';
import { conflict, invalid } from '../../platform/errors';
import { nextState } from '../../platform/moves';
import type { VendorRow } from '../../schema/companies';
import { quoteLines, quotes, type QuoteLineRow, type QuoteRow } from '../../schema/quotes';
import { requireSameScope, withinRights, type Draft } from './firm-terms';
import { priceLines, type Pricing, type PricingRequest } from './price-lines';
import { quoteResource } from './resource';

/** What a draft is, beside its prices. */
export type Origin = Partial<Pick<QuoteRow, 'kind' | 'forSubscriptionId' | 'number' | 'revision' | 'notes'>>;

export function linesOf({ db }: Context, quote: QuoteRow): Promise<QuoteLineRow[]> {
  return db.select().from(quoteLines).where(eq(quoteLines.quoteId, quote.id)).orderBy(quoteLines.position);
}

/** The vendor that may sell to this customer now. */
export async function sellerTo(work: Work, customerId: string): Promise<VendorRow> {
  const customer = await customerScope.load(work, customerId);
  if (customer.status === 'archived')
    throw conflict('This customer is in the state “archived”, so it cannot be sold to.');
  return vendorScope.load(work, customer.vendorId);
}

export async function requireSameSeller(
  work: Work,
  sale: { customerId: string; sellerId: string },
): Promise<VendorRow> {
  const seller = await sellerTo(work, sale.customerId);
  if (seller.id === sale.sellerId) return seller;
  throw conflict('The customer has moved to another partner since this was sold or offered. Make a new quote.');
}

async function priceOrRefuse(work: Work, request: PricingRequest, draft?: Draft): Promise<Pricing> {
  const pricing = await priceLines(work, withinRights(work.actor, request, draft));
  if (Object.keys(pricing.problems).length > 0) throw invalid(pricing.problems);
  requireSameScope(work.actor, pricing.lines, draft);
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

async function writeLines({ db }: Work, quote: QuoteRow, { lines }: Pricing): Promise<void> {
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
  const quote = await quoteResource.insert(work, { ...parties, ...pricing.head, ...origin });
  await writeLines(work, quote, pricing);
  return quote;
}

export async function createQuote(
  work: Work,
  customerId: string,
  input: QuoteInput,
  origin: Origin = {},
): Promise<QuoteRow> {
  const pricing = await priceSale(work, customerId, input, origin.kind === 'change');
  return insertDraft(work, customerId, pricing.seller, pricing, { ...origin, notes: input.notes });
}

export async function changeQuote(work: Work, id: string, changes: QuoteChanges): Promise<QuoteRow> {
  const quote = await quoteScope.lock(work, id);
  nextState(quoteLifecycle, 'edit', quote.status, work.actor);
  await quoteResource.requireVersion(work, quote, changes.version);
  const seller = await requireSameSeller(work, quote);
  const {
    planId = quote.planId,
    currency = quote.currency,
    discount = quote.discount,
    taxRate = quote.taxRate,
  } = changes;
  const stored = await linesOf(work, quote);
  const keepsPlan = quote.kind === 'change';
  if (keepsPlan && (planId !== quote.planId || currency !== quote.currency))
    throw invalid({ planId: 'A change keeps the plan and currency of its subscription.' });
  const hasTypedAmounts = stored.some(
    (line) => !line.serviceId || line.hasOwnResale || typeof line.override?.listPrice === 'number',
  );
  if (currency !== quote.currency && hasTypedAmounts && !changes.lines)
    throw invalid({
      currency: `Some prices were typed in ${quote.currency}. Send the lines again with the new currency.`,
    });

  // A new plan brings its own number of assessments.
  const kept = stored
    .map(asInput)
    .map((line) => (planId === quote.planId ? line : { ...line, assessmentsPerTerm: null }));
  const request = { planId, currency, discount, taxRate, seller, keepsPlan, customerId: quote.customerId };
  const pricing = await priceOrRefuse(work, { ...request, lines: changes.lines ?? kept }, { quote, lines: stored });
  await work.db.delete(quoteLines).where(eq(quoteLines.quoteId, id));
  await writeLines(work, quote, pricing);
  return quoteResource.save(work, quote, { ...pricing.head, notes: changes.notes }, 'updated');
}

export async function deleteDraft(work: Work, id: string): Promise<void> {
  const quote = await quoteScope.lock(work, id);
  nextState(quoteLifecycle, 'delete', quote.status, work.actor);
  await work.db.delete(quotes).where(eq(quotes.id, id));
  await work.record('quote.deleted', quote);
}
