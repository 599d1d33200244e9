import { addDays } from '@contract/dates';
import { actsAs, TEAM } from '@contract/roles';
import { BookingMove, BookingSplit, NewBooking } from '@contract/schemas/bookings';
import { ENDS_BEFORE_START, Warnings } from '@contract/schemas/common';
import { assessmentScope, lockAssessmentFor } from '../access/assessments';
import { bookingScope } from '../access/bookings';
import { projectScope } from '../access/projects';
import { setDates, termWarnings } from '../modules/assessments';
import {
  bookingResource,
  clashesOf,
  deleteBooking,
  lockCalendar,
  requireEngineers,
  testersOf,
  testingSpan,
} from '../modules/bookings';
import { joinTeam, placeWarnings, stayWarnings } from '../modules/projects';
import type { Work } from '../platform/context';
import { conflict, forbidden, invalid } from '../platform/errors';
import { command, removal } from '../platform/http/route';
import type { Module } from '../platform/module';
import { justMade } from '../platform/repeats';
import type { Shown } from '../platform/resource/resource';
import { bookings, type BookingRow } from '../schema/assessments';

// Single bookings in the calendar. An assessment's dates follow its testing bookings, and whoever is booked joins the team.

interface Booked {
  id: string;
  warnings: string[];
}

async function requireBooker(
  work: Work,
  { kind, assessmentId }: Pick<NewBooking, 'kind' | 'assessmentId'>,
): Promise<void> {
  if (kind !== 'leave' && !actsAs(work.actor, 'manager'))
    throw forbidden('A manager books work. An engineer books only their own leave.');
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
  if (!span) throw conflict("This is the assessment's only testing. Move it, or cancel the assessment.");
  await setDates(work, { assessmentId, ...span });
}

async function settle(work: Work, booking: BookingRow): Promise<Booked> {
  const { id, userId, startsOn, endsOn, assessmentId, kind } = booking;
  await requireEngineers(work, 'userId', [userId], startsOn);
  const warnings = await clashesOf(work, [userId], { startsOn, endsOn, bookingId: id });
  if (!assessmentId) return { id, warnings };
  const { projectId } = await assessmentScope.load(work, assessmentId);
  await followTesting(work, booking);
  await joinTeam(work, await projectScope.load(work, projectId), [userId]);
  warnings.push(...(await placeWarnings(work, projectId, [userId], endsOn)));
  if (kind === 'testing') warnings.push(...(await termWarnings(work, assessmentId, endsOn)));
  return { id, warnings };
}

export async function addBooking(work: Work, input: NewBooking): Promise<Booked> {
  await lockCalendar(work);
  await requireBooker(work, input);
  await requireEngineers(work, 'userId', [input.userId], input.startsOn);
  if (input.kind !== 'leave' && !input.assessmentId) throw invalid({ assessmentId: 'Choose an assessment.' });
  const assessment =
    input.kind !== 'leave' && input.assessmentId ? await assessmentScope.load(work, input.assessmentId) : undefined;
  if (assessment?.stage === 'cancelled')
    throw conflict('This assessment is in the state “cancelled”, so nobody can be booked for it.');
  const values = { ...input, assessmentId: assessment?.id ?? null, customerId: assessment?.customerId ?? null };
  return settle(work, (await justMade(work, bookings, values)) ?? (await bookingResource.insert(work, values)));
}

async function moveBooking(work: Work, id: string, { version, ...changes }: BookingMove): Promise<Booked> {
  const booking = await lockBooking(work, id, version);
  const { userId, startsOn, endsOn } = { ...booking, ...changes };
  if (endsOn < startsOn) throw invalid({ endsOn: ENDS_BEFORE_START });
  await requireEngineers(work, 'userId', [userId], startsOn);
  if (userId !== booking.userId) await work.record('user.booking-handed-on', { id: booking.userId });
  const moved = await settle(work, await bookingResource.save(work, booking, changes, 'moved'));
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
  const { kind, assessmentId, customerId, startsOn, endsOn } = booking;
  if (on <= startsOn || on > endsOn) throw invalid({ on: 'Choose a day of this booking other than its first.' });
  const second = { kind, assessmentId, customerId, endsOn, startsOn: on, userId: booking.userId, ...place };
  if (second.endsOn < second.startsOn) throw invalid({ endsOn: ENDS_BEFORE_START });
  await requireEngineers(work, 'userId', [second.userId], second.startsOn);
  await bookingResource.save(work, booking, { endsOn: addDays(on, -1) }, 'split');
  return settle(work, await bookingResource.insert(work, second));
}

const reply = { booking: bookingResource.schema, warnings: Warnings };
const onBooking = { roles: TEAM, subject: bookingScope, reply };

async function shown(work: Work, { id, warnings }: Booked): Promise<{ booking: Shown; warnings: string[] }> {
  return { booking: await bookingResource.show(work, id), warnings };
}

export const bookFlow: Module = {
  routes: [
    command(
      '/bookings',
      { summary: 'Book an engineer for work or leave', roles: TEAM, body: NewBooking, reply },
      async ({ work, body }) => shown(work, await addBooking(work, body)),
    ),
    command(
      '/bookings/:id',
      { ...onBooking, summary: 'Move a booking to other days or another engineer', body: BookingMove },
      async ({ work, params, body }) => shown(work, await moveBooking(work, params.id, body)),
    ),
    command(
      '/bookings/:id/split',
      { ...onBooking, summary: 'Split a booking in two. Replies with the second part', body: BookingSplit },
      async ({ work, params, body }) => shown(work, await splitBooking(work, params.id, body)),
    ),
    removal('/bookings/:id', { ...onBooking, summary: 'Delete a booking', reply: {} }, async ({ work, params }) => {
      const booking = await lockBooking(work, params.id);
      await deleteBooking(work, booking);
      await followTesting(work, booking);
      return {};
    }),
  ],
};
