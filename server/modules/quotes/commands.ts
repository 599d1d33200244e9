import { eq, inArray, lt, ne, type SQL } from 'drizzle-orm';
import { QUOTE_VALID_DAYS } from '@contract/constants';
import { addDays, type CalendarDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { quoteLifecycle, type QuoteStatus } from '@contract/lifecycles/quotes';
import type { Acceptance } from '@contract/schemas/quotes';
import { valueWord } from '@contract/words/values';
import { quoteScope } from '../../access/sales';
import type { Work } from '../../platform/context';
import { allOf, among, theRow } from '../../platform/database/sql';
import { conflict } from '../../platform/errors';
import type { Routine } from '../../platform/jobs/job';
import { nextState } from '../../platform/moves';
import { quoteFiles, quoteLines, quotes, type QuoteRow } from '../../schema/quotes';
import { subscriptions } from '../../schema/subscriptions';
import { people } from '../../schema/users';
import { requireSameSeller } from './drafting';
import { quoteResource } from './resource';
import { inCustomersWords } from './wording';

const MOST_PARAGRAPHS_ASKED = 40;

/** Refuses a quote that could not be converted as things stand. */
async function requireSellable(work: Work, quote: QuoteRow): Promise<void> {
  await requireSameSeller(work, quote);
  if (quote.kind !== 'change' || !quote.forSubscriptionId) return;
  const { status } = theRow(
    await work.db.select().from(subscriptions).where(eq(subscriptions.id, quote.forSubscriptionId)),
  );
  if (status !== 'active')
    throw conflict(
      t('Its subscription is in the state “{status}”, so it cannot be changed.', { status: valueWord(status) }),
    );
}

export async function sendQuote(work: Work, id: string, version?: number): Promise<QuoteRow> {
  const quote = await quoteScope.lock(work, id);
  const status = nextState(quoteLifecycle, 'send', quote.status, work.actor);
  await quoteResource.requireVersion(work, quote, version);
  await requireSellable(work, quote);
  if (quote.gaps.length > 0)
    throw conflict(t('Edit this draft before you send it. {gaps}', { gaps: quote.gaps.join(' ') }));
  const { head, lines } = await inCustomersWords(work, quote);
  for (const line of lines) await work.db.update(quoteLines).set(line).where(eq(quoteLines.id, line.id));
  const sending = {
    sentAt: work.now,
    sentByName: work.actor.name,
    validUntil: addDays(work.actor.today, QUOTE_VALID_DAYS),
  };
  return quoteResource.save(work, quote, { ...head, ...sending, status }, 'sent');
}

/** The routine that marks it as expired may not have run yet today. */
export const statusOn = (today: CalendarDate, { status, validUntil }: QuoteRow): QuoteStatus =>
  status === 'sent' && validUntil !== null && validUntil < today ? 'expired' : status;

async function answerQuote(
  work: Work,
  id: string,
  move: 'accept' | 'decline',
  answer: Partial<QuoteRow>,
): Promise<QuoteRow> {
  const quote = await quoteScope.lock(work, id);
  const status = nextState(quoteLifecycle, move, statusOn(work.actor.today, quote), work.actor);
  if (move === 'accept') await requireSellable(work, quote);
  const recordedByName = work.actor.accountType === 'customer' ? '' : work.actor.name;
  return quoteResource.save(work, quote, { recordedByName, ...answer, status, answeredAt: work.now }, status);
}

/** The customer's admin signs, or a seller records an answer. `linkEmail` is that of someone who signs by link. */
export async function acceptQuote(
  work: Work,
  id: string,
  { name = work.actor.name, purchaseOrder }: Acceptance,
  linkEmail?: string,
): Promise<QuoteRow> {
  const { actor, db, ip } = work;
  const [self] =
    actor.accountType === 'customer' ? await db.select().from(people).where(eq(people.id, actor.personId)) : [];
  const signerEmail = linkEmail ?? self?.email;
  const signature = signerEmail !== undefined && { signerEmail, signerAddress: ip ?? '', recordedByName: '' };
  const [offer] = await db
    .select()
    .from(quoteFiles)
    .where(allOf(eq(quoteFiles.quoteId, id), eq(quoteFiles.copy, 'offer')));
  return answerQuote(work, id, 'accept', {
    ...signature,
    answeredByName: name,
    purchaseOrder,
    signedSha256: offer?.sha256,
  });
}

/** Adds to what the customer has asked for so far. The caller has checked who asks. */
export async function noteChangeRequest(work: Work, quote: QuoteRow, text: string): Promise<QuoteRow> {
  nextState(quoteLifecycle, 'askChange', statusOn(work.actor.today, quote), { roles: ['customer-admin'] });
  if (quote.changeRequest.endsWith(text)) return quote;
  const changeRequest = `${quote.changeRequest}\n\n${text}`.trim();
  if (changeRequest.split('\n\n').length > MOST_PARAGRAPHS_ASKED)
    throw conflict(t('Many changes have been asked for already. Please wait for the revised quote.'));
  return quoteResource.save(work, quote, { changeRequest }, 'change-requested');
}

export function declineQuote(work: Work, id: string, reason: string): Promise<QuoteRow> {
  return answerQuote(work, id, 'decline', { answeredByName: work.actor.name, declineReason: reason });
}

export async function withdrawQuote(work: Work, id: string, { reason }: { reason: string }): Promise<QuoteRow> {
  const quote = await quoteScope.lock(work, id);
  const status = nextState(quoteLifecycle, 'withdraw', quote.status, work.actor);
  return quoteResource.save(work, quote, { status, withdrawReason: reason }, status);
}

export async function markConverted(work: Work, quote: QuoteRow): Promise<QuoteRow> {
  const status = nextState(quoteLifecycle, 'convert', quote.status, work.actor);
  await requireSellable(work, quote);
  return quoteResource.save(work, quote, { status }, status);
}

const expireSent = (work: Work, where: SQL): Promise<unknown> =>
  quoteResource.saveAll(work, allOf(eq(quotes.status, 'sent'), where), { status: 'expired' }, 'expired');

function withdrawOpen(work: Work, where: SQL, withdrawReason: string): Promise<unknown> {
  const isOpen = inArray(quotes.status, quoteLifecycle.moves.withdraw.from);
  return quoteResource.saveAll(work, allOf(isOpen, where), { status: 'withdrawn', withdrawReason }, 'withdrawn');
}

/** Ends a customer's open offers, when their seller no longer has the customer. */
export async function withdrawOffers(work: Work, customerId: string): Promise<void> {
  await expireSent(work, eq(quotes.customerId, customerId));
  await withdrawOpen(work, eq(quotes.customerId, customerId), t('The customer has moved to another partner.'));
}

export async function withdrawChangesToEndedTerms(work: Work): Promise<void> {
  const hasEnded = among(quotes.forSubscriptionId, subscriptions.id, ne(subscriptions.status, 'active'));
  await withdrawOpen(
    work,
    allOf(eq(quotes.kind, 'change'), hasEnded),
    t('The subscription that it adds to has ended.'),
  );
}

export const expireQuotes: Routine = {
  name: 'expire-quotes',
  run: (context) =>
    context.transact(async (work) => {
      await expireSent(work, lt(quotes.validUntil, work.actor.today));
      await withdrawChangesToEndedTerms(work);
    }),
};
