import { eq, lt } from 'drizzle-orm';
import { QUOTE_VALID_DAYS } from '@contract/constants';
import { addDays } from '@contract/dates';
import { quoteLifecycle } from '@contract/lifecycles/quotes';
import type { Acceptance, LineInput, QuoteChanges, QuoteInput } from '@contract/schemas/quotes';
import { customerScope, vendorScope } from '../../access/companies';
import { loadFirm } from '../../access/firm';
import { quoteScope } from '../../access/sales';
import { userIdOf } from '../../platform/actor';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { conflict } from '../../platform/errors';
import type { Routine } from '../../platform/jobs/job';
import { nextState } from '../../platform/moves';
import { quoteLines, quotes, type QuoteLineRow, type QuoteRow } from '../../schema/quotes';
import { priceLines, type PricedLine } from './price-lines';
import { quoteResource } from './resource';

export function linesOf({ db }: Context, quote: QuoteRow): Promise<QuoteLineRow[]> {
  return db.select().from(quoteLines).where(eq(quoteLines.quoteId, quote.id)).orderBy(quoteLines.position);
}

async function replaceLines({ db }: Work, quote: QuoteRow, lines: PricedLine[]): Promise<void> {
  await db.delete(quoteLines).where(eq(quoteLines.quoteId, quote.id));
  await db
    .insert(quoteLines)
    .values(lines.map((line) => ({ ...line, quoteId: quote.id, customerId: quote.customerId })));
}

function asInput({ serviceId, answers, assessmentsPerTerm }: QuoteLineRow): LineInput[] {
  const given = Object.fromEntries(answers.map(({ questionId, value }) => [questionId, value]));
  return serviceId ? [{ serviceId, answers: given, assessmentsPerTerm }] : [];
}

export async function createQuote(work: Work, customerId: string, input: QuoteInput): Promise<QuoteRow> {
  const customer = await customerScope.load(work, customerId);
  if (customer.status === 'archived')
    throw conflict('This customer is in the state “archived”, so it cannot be quoted.');
  const seller = await vendorScope.load(work, customer.vendorId);
  const currency = input.currency ?? (await loadFirm(work.db)).currency;
  const { termMonths, lines } = await priceLines(work, { ...input, currency }, seller);
  const quote = await quoteResource.insert(work, {
    customerId,
    sellerId: seller.id,
    createdById: userIdOf(work.actor),
    planId: input.planId,
    notes: input.notes,
    currency,
    termMonths,
  });
  await replaceLines(work, quote, lines);
  return quote;
}

export async function changeQuote(
  work: Work,
  id: string,
  { version, lines: newLines, ...changes }: QuoteChanges,
): Promise<QuoteRow> {
  const quote = await quoteScope.lock(work, id);
  nextState(quoteLifecycle, 'edit', quote.status, work.actor);
  await quoteResource.requireVersion(work, quote, version);
  const { planId = quote.planId, currency = quote.currency } = changes;
  // A new plan brings its own number of assessments.
  const kept = (await linesOf(work, quote))
    .flatMap(asInput)
    .map((line) => (planId === quote.planId ? line : { ...line, assessmentsPerTerm: null }));
  const seller = await vendorScope.load(work, quote.sellerId);
  const { termMonths, lines } = await priceLines(work, { planId, currency, lines: newLines ?? kept }, seller);
  await replaceLines(work, quote, lines);
  return quoteResource.save(work, quote, { ...changes, termMonths }, 'updated');
}

export async function sendQuote(work: Work, id: string): Promise<QuoteRow> {
  const quote = await quoteScope.lock(work, id);
  const status = nextState(quoteLifecycle, 'send', quote.status, work.actor);
  return quoteResource.save(
    work,
    quote,
    { status, sentAt: work.now, validUntil: addDays(work.actor.today, QUOTE_VALID_DAYS) },
    'sent',
  );
}

async function answerQuote(
  work: Work,
  id: string,
  move: 'accept' | 'decline',
  answer: Partial<QuoteRow>,
): Promise<QuoteRow> {
  const quote = await quoteScope.lock(work, id);
  // The routine that marks it may not have run yet today.
  const hasLapsed = quote.status === 'sent' && quote.validUntil !== null && quote.validUntil < work.actor.today;
  const status = nextState(quoteLifecycle, move, hasLapsed ? 'expired' : quote.status, work.actor);
  return quoteResource.save(work, quote, { ...answer, status, answeredAt: work.now }, status);
}

export function acceptQuote(
  work: Work,
  id: string,
  { name = work.actor.name, purchaseOrder }: Acceptance,
): Promise<QuoteRow> {
  return answerQuote(work, id, 'accept', { answeredByName: name, purchaseOrder });
}

export function declineQuote(work: Work, id: string, reason: string): Promise<QuoteRow> {
  return answerQuote(work, id, 'decline', { answeredByName: work.actor.name, declineReason: reason });
}

export function markConverted(work: Work, quote: QuoteRow): Promise<QuoteRow> {
  return quoteResource.save(
    work,
    quote,
    { status: nextState(quoteLifecycle, 'convert', quote.status, work.actor) },
    'converted',
  );
}

export const expireQuotes: Routine = {
  name: 'expire-quotes',
  run: (context) =>
    context.transact(async (work) => {
      const lapsed = allOf(eq(quotes.status, 'sent'), lt(quotes.validUntil, work.actor.today));
      for (const quote of await work.db.select().from(quotes).where(lapsed).for('no key update')) {
        await quoteResource.save(work, quote, { status: 'expired' }, 'expired');
      }
    }),
};
