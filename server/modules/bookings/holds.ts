import { eq, inArray, ne, sql, type SQL } from 'drizzle-orm';
import type { Work } from '../../platform/context';
import { allOf, among, anyOf } from '../../platform/database/sql';
import type { Job } from '../../platform/jobs/job';
import { assessments, bookings } from '../../schema/assessments';
import { quotes } from '../../schema/quotes';
import { bookingResource } from './resource';

// Tentative bookings. They follow a quote through its revisions to its first round, and end with either.

export const OPEN_QUOTE_STATUSES = ['draft', 'sent', 'accepted'] as const;

const isHeldForQuote = (where: SQL): SQL => among(bookings.heldForQuoteId, quotes.id, where);

export async function moveHolds(work: Work, quoteNumber: number, heldForRoundId?: string): Promise<void> {
  const isHeld = isHeldForQuote(eq(quotes.number, quoteNumber));
  if (heldForRoundId) await bookingResource.saveAll(work, isHeld, { heldForQuoteId: null, heldForRoundId }, 'moved');
  else await bookingResource.removeAll(work, isHeld);
}

export async function releaseHolds(work: Work): Promise<void> {
  const isOver = sql`not exists (select from ${quotes} revision where revision.number = ${quotes.number}
    and ${inArray(sql`revision.status`, [...OPEN_QUOTE_STATUSES])})`;
  const isSettled = among(bookings.heldForRoundId, assessments.id, ne(assessments.stage, 'unscheduled'));
  await bookingResource.removeAll(
    work,
    allOf(eq(bookings.kind, 'tentative'), anyOf(isHeldForQuote(isOver), isSettled)),
  );
}

export const releaseEndedHolds: Job = {
  name: 'release-holds',
  lane: 'general',
  on: ['quote.declined', 'quote.expired', 'quote.withdrawn', 'quote.reinstated', 'assessment.cancelled'],
  run: (context) => context.transact(releaseHolds),
};
