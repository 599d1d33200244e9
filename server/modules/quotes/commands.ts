import { eq, lt, type SQL } from 'drizzle-orm';
import { QUOTE_VALID_DAYS } from '@contract/constants';
import { addDays } from '@contract/dates';
import { quoteLifecycle } from '@contract/lifecycles/quotes';
import type { Acceptance } from '@contract/schemas/quotes';
import { quoteScope } from '../../access/sales';
import type { Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { conflict } from '../../platform/errors';
import type { Routine } from '../../platform/jobs/job';
import { nextState } from '../../platform/moves';
import { quotes, type QuoteRow } from '../../schema/quotes';
import { requireSameSeller } from './drafting';
import { quoteResource } from './resource';

export async function sendQuote(work: Work, id: string, version?: number): Promise<QuoteRow> {
  const quote = await quoteScope.lock(work, id);
  const status = nextState(quoteLifecycle, 'send', quote.status, work.actor);
  await quoteResource.requireVersion(work, quote, version);
  await requireSameSeller(work, quote);
  if (quote.gaps.length > 0) throw conflict(`Edit this draft before you send it. ${quote.gaps.join(' ')}`);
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
  const recordedByName = work.actor.accountType === 'customer' ? '' : work.actor.name;
  return quoteResource.save(work, quote, { ...answer, status, recordedByName, answeredAt: work.now }, status);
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

async function expireSent(work: Work, where: SQL): Promise<void> {
  for (const quote of await work.db
    .select()
    .from(quotes)
    .where(allOf(eq(quotes.status, 'sent'), where))
    .for('no key update')) {
    await quoteResource.save(work, quote, { status: 'expired' }, 'expired');
  }
}

/** Ends a customer's open offers, as when their seller no longer has the customer. */
export const withdrawOffers = (work: Work, customerId: string): Promise<void> =>
  expireSent(work, eq(quotes.customerId, customerId));

export const expireQuotes: Routine = {
  name: 'expire-quotes',
  run: (context) => context.transact((work) => expireSent(work, lt(quotes.validUntil, work.actor.today))),
};
