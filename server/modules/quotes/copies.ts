import { desc, eq, inArray } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { quoteLifecycle } from '@contract/lifecycles/quotes';
import { asInput } from '@contract/quoting';
import type { LineInput } from '@contract/schemas/quotes';
import { loadFirm } from '../../access/firm';
import { quoteScope } from '../../access/sales';
import type { Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { conflict } from '../../platform/errors';
import { nextState } from '../../platform/moves';
import { plans, questions } from '../../schema/catalog';
import { quotes, type QuoteRow } from '../../schema/quotes';
import { insertDraft, linesOf, sellerTo, type Origin } from './drafting';
import { priceLines, type Pricing, type PricingRequest } from './price-lines';
import { statementOf } from './statement';

// Drafts that start from something earlier. Each is priced from today's catalog.

/** Answers to questions that have gone are dropped. What the catalog now lacks an answer to becomes the draft's gaps. */
export async function priceCopy(work: Work, request: PricingRequest): Promise<Pricing> {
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
  return priceLines(work, { ...request, lines });
}

export async function draftCopy(work: Work, request: PricingRequest, origin: Origin): Promise<QuoteRow> {
  if (request.lines.length === 0)
    throw conflict(t('This holds no service that could be quoted again. Make a new quote.'));
  return insertDraft(work, request.customerId, request.seller, await priceCopy(work, request), origin);
}

/** Without what someone typed for one deal. */
function atCatalogPrices(lines: LineInput[], keepsFreeText: boolean): LineInput[] {
  return lines.flatMap((line) => {
    if (line.serviceId) return { ...line, override: null, resalePrice: null, discount: null };
    return keepsFreeText ? line : [];
  });
}

/** Without what was written about one customer. */
async function withoutWords({ db }: Work, lines: LineInput[]): Promise<LineInput[]> {
  const worded = await db.select({ id: questions.id }).from(questions).where(eq(questions.type, 'text'));
  return lines.map((line) => ({
    ...line,
    answers: { ...line.answers, ...Object.fromEntries(worded.map(({ id }) => [id, null])) },
  }));
}

/** A partner's copy loses the firm's discount and overrides, which were given for the original alone. */
export async function duplicateQuote(work: Work, id: string, forCustomerId?: string): Promise<QuoteRow> {
  const quote = await quoteScope.load(work, id);
  nextState(quoteLifecycle, 'duplicate', quote.status, work.actor);
  const customerId = forCustomerId ?? quote.customerId;
  const seller = await sellerTo(work, customerId);
  const [isSameSeller, isSameCustomer] = [seller.id === quote.sellerId, customerId === quote.customerId];
  const isExact = isSameSeller && work.actor.accountType === 'staff';
  const all = (await linesOf(work, quote)).map((line) => ({ ...asInput(line), projectId: null, bundle: null }));
  const priced = isExact ? all : atCatalogPrices(all, isSameSeller);
  const lines = isSameCustomer ? priced : await withoutWords(work, priced);
  const request = { ...quote, customerId, seller, lines, discount: isExact ? quote.discount : 0 };
  return draftCopy(work, request, isSameSeller && isSameCustomer ? statementOf(quote) : {});
}

/** Drafts what a customer asked for: one round of each service, in the currency and at the tax of its last quote. */
export async function quoteAnswers(
  work: Work,
  customerId: string,
  lines: LineInput[],
  notes: string,
): Promise<QuoteRow> {
  const seller = await sellerTo(work, customerId);
  const [plan] = await work.db
    .select()
    .from(plans)
    .where(eq(plans.active, true))
    .orderBy(plans.assessmentsPerTerm, plans.order)
    .limit(1);
  if (!plan) throw conflict(t('No plan is on sale. The firm’s admin adds one under Admin settings.'));
  const [last] = await work.db
    .select()
    .from(quotes)
    .where(allOf(eq(quotes.customerId, customerId), eq(quotes.sellerId, seller.id)))
    .orderBy(desc(quotes.createdAt))
    .limit(1);
  const money = { currency: last?.currency ?? (await loadFirm(work.db)).currency, taxRate: last?.taxRate };
  const once = lines.map((line) => ({ ...line, assessmentsPerTerm: 1 }));
  return draftCopy(work, { ...money, customerId, seller, planId: plan.id, lines: once }, { notes });
}
