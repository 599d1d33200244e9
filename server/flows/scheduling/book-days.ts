import { bookingCalls } from '@contract/calls/bookings';
import { addDays } from '@contract/dates';
import { t } from '@contract/i18n';
import { actsAs, TEAM } from '@contract/roles';
import { AWAY_KINDS } from '@contract/schemas/assessments';
import { BookingMove, BookingSplit, NewBooking } from '@contract/schemas/bookings';
import { endsBeforeStart } from '@contract/schemas/common';
import { valueWord } from '@contract/words/values';
import { assessmentScope, lockAssessmentFor } from '../../access/assessments';
import { bookingScope } from '../../access/bookings';
import { projectScope } from '../../access/projects';
import { quoteScope } from '../../access/sales';
import { setDates, termWarnings } from '../../modules/assessments';
import {
  bookingResource,
  clashesOf,
  deleteBooking,
  insertBooking,
  lockCalendar,
  OPEN_QUOTE_STATUSES,
  releaseHolds,
  requireEngineers,
  saveBooking,
  testersOf,
  testingSpan,
} from '../../modules/bookings';
import { joinTeam, placeWarnings, stayWarnings } from '../../modules/projects';
import type { Work } from '../../platform/context';
import { conflict, forbidden, invalid } from '../../platform/errors';
import { command, removal } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { justMade } from '../../platform/repeats';
import type { Shown } from '../../platform/resource/resource';
import { bookings, type BookingRow } from '../../schema/assessments';

// Single bookings in the calendar. An assessment's dates follow its testing bookings, and whoever is booked joins the team.

interface Booked {
  id: string;
  warnings: string[];
}

async function requireBooker(
  work: Work,
  { kind, assessmentId }: Pick<NewBooking, 'kind' | 'assessmentId'>,
): Promise<void> {
  if (!AWAY_KINDS.includes(kind) && !actsAs(work.actor, 'manager'))
    throw forbidden(t('A manager books work. An engineer books only their own leave and training.'));
  if (kind === 'testing' && assessmentId) await lockAssessmentFor(work, assessmentId, 'schedule');
}

async function lockBooking(work: Work, id: string, version?: number): Promise<BookingRow> {
  await lockCalendar(work);
  const booking = await bookingScope.lock(work, id);
  await requireBooker(work, booking);
  await bookingResource.requireVersion(work, booking, version);
  return booking;
}

async function followTesting(work: Work, { kind, assessmentId }: BookingRow): Promise<void> {
  if (kind !== 'testing' || !assessmentId) return;
  const span = await testingSpan(work, assessmentId);
  if (!span) throw conflict(t("This is the assessment's only testing. Move it, or cancel the assessment."));
  await setDates(work, { assessmentId, ...span });
  await releaseHolds(work);
}

async function settle(work: Work, booking: BookingRow): Promise<Booked> {
  const { id, userId, startsOn, endsOn, assessmentId, kind, isHalfDay } = booking;
  await requireEngineers(work, 'userId', [userId], startsOn);
  const warnings = await clashesOf(work, [userId], { startsOn, endsOn, isHalfDay, bookingId: id });
  if (!assessmentId) return { id, warnings };
  const { projectId } = await assessmentScope.load(work, assessmentId);
  await followTesting(work, booking);
  await joinTeam(work, await projectScope.load(work, projectId), [userId]);
  warnings.push(...(await placeWarnings(work, projectId, [userId], endsOn)));
  if (kind === 'testing') warnings.push(...(await termWarnings(work, assessmentId, booking)));
  return { id, warnings };
}

type Purpose = Pick<BookingRow, 'assessmentId' | 'customerId'> &
  Partial<Pick<BookingRow, 'heldForQuoteId' | 'heldForRoundId'>>;

async function purposeOf(work: Work, { kind, assessmentId, quoteId }: NewBooking): Promise<Purpose> {
  if (AWAY_KINDS.includes(kind)) return { assessmentId: null, customerId: null };
  if (kind === 'tentative' && quoteId) {
    const { id, customerId, status } = await quoteScope.load(work, quoteId);
    if (!OPEN_QUOTE_STATUSES.some((open) => open === status))
      throw conflict(
        t('This quote is in the state “{status}”, so nobody can be held for it.', { status: valueWord(status) }),
      );
    return { assessmentId: null, customerId, heldForQuoteId: id };
  }
  if (!assessmentId)
    throw invalid({
      assessmentId: kind === 'tentative' ? t('Choose an assessment or a quote.') : t('Choose an assessment.'),
    });
  const { id, customerId, stage } = await assessmentScope.load(work, assessmentId);
  if (kind === 'tentative' ? stage !== 'unscheduled' : stage === 'cancelled')
    throw conflict(
      kind === 'tentative'
        ? t('This assessment is in the state “{stage}”, so nobody can be held for it.', { stage: valueWord(stage) })
        : t('This assessment is in the state “{stage}”, so nobody can be booked for it.', { stage: valueWord(stage) }),
    );
  return kind === 'tentative'
    ? { assessmentId: null, customerId, heldForRoundId: id }
    : { assessmentId: id, customerId };
}

export async function addBooking(work: Work, input: NewBooking): Promise<Booked> {
  const { kind, userId, startsOn, endsOn, isHalfDay } = input;
  await lockCalendar(work);
  await requireBooker(work, input);
  await requireEngineers(work, 'userId', [userId], startsOn);
  const values = { kind, userId, startsOn, endsOn, isHalfDay, ...(await purposeOf(work, input)) };
  return settle(work, (await justMade(work, bookings, values)) ?? (await insertBooking(work, values)));
}

async function isBeingWorked(work: Work, { kind, assessmentId, startsOn, endsOn }: BookingRow): Promise<boolean> {
  const { today } = work.actor;
  if (!assessmentId || startsOn >= today || endsOn < today) return false;
  return kind !== 'testing' || (await assessmentScope.load(work, assessmentId)).stage === 'testing';
}

/** Of a booking that is under way, only the days from today on go to someone else or to later. */
async function moveBooking(work: Work, id: string, { version, ...changes }: BookingMove): Promise<Booked> {
  const booking = await lockBooking(work, id, version);
  const { userId, startsOn, endsOn } = { ...booking, ...changes };
  if (endsOn < startsOn) throw invalid({ endsOn: endsBeforeStart() });
  await requireEngineers(work, 'userId', [userId], startsOn);
  const { today } = work.actor;
  const leavesWorkedDays = endsOn >= today && (userId !== booking.userId || startsOn > today);
  const moved =
    leavesWorkedDays && (await isBeingWorked(work, booking))
      ? await splitBooking(work, id, { on: today, userId, startsOn: startsOn > today ? startsOn : today, endsOn })
      : await settle(work, await saveBooking(work, booking, changes, 'moved'));
  const { kind, assessmentId } = booking;
  if (kind === 'testing' && assessmentId && !(await testersOf(work, assessmentId)).includes(booking.userId)) {
    const { projectId } = await assessmentScope.load(work, assessmentId);
    moved.warnings.push(...(await stayWarnings(work, projectId, [booking.userId])));
  }
  return moved;
}

/** Returns the second part. */
async function splitBooking(work: Work, id: string, { on, version, ...place }: BookingSplit): Promise<Booked> {
  const booking = await lockBooking(work, id, version);
  const { kind, assessmentId, customerId, heldForQuoteId, heldForRoundId, isHalfDay, startsOn, endsOn } = booking;
  if (on <= startsOn || on > endsOn) throw invalid({ on: t('Choose a day of this booking other than its first.') });
  const second = {
    ...{ kind, assessmentId, customerId, heldForQuoteId, heldForRoundId, isHalfDay },
    endsOn,
    startsOn: on,
    userId: booking.userId,
    ...place,
  };
  if (second.endsOn < second.startsOn) throw invalid({ endsOn: endsBeforeStart() });
  await requireEngineers(work, 'userId', [second.userId], second.startsOn);
  await saveBooking(work, booking, { endsOn: addDays(on, -1) }, 'split');
  return settle(work, await insertBooking(work, second));
}

const onBooking = { roles: TEAM, subject: bookingScope };

async function shown(work: Work, { id, warnings }: Booked): Promise<{ booking: Shown; warnings: string[] }> {
  return { booking: await bookingResource.show(work, id), warnings };
}

export const bookFlow: Module = {
  routes: [
    command(bookingCalls['POST /bookings'], { roles: TEAM }, async ({ work, body }) =>
      shown(work, await addBooking(work, body)),
    ),
    command(bookingCalls['POST /bookings/:id'], { ...onBooking }, async ({ work, params, body }) =>
      shown(work, await moveBooking(work, params.id, body)),
    ),
    command(bookingCalls['POST /bookings/:id/split'], { ...onBooking }, async ({ work, params, body }) =>
      shown(work, await splitBooking(work, params.id, body)),
    ),
    removal(bookingCalls['DELETE /bookings/:id'], { ...onBooking }, async ({ work, params }) => {
      const booking = await lockBooking(work, params.id);
      await deleteBooking(work, booking);
      await followTesting(work, booking);
      return {};
    }),
  ],
};
