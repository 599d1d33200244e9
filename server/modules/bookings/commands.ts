import { eq, gte, max, min, type SQL } from 'drizzle-orm';
import { addDays, formatDate, type CalendarDate } from '@contract/dates';
import { holdsRole } from '@contract/roles';
import type { ScheduleInput } from '@contract/schemas/assessments';
import { hasAccess } from '../../access/actors';
import { userScope } from '../../access/users';
import type { Context, Work } from '../../platform/context';
import { allOf, lockName, theRow } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import { bookings, type AssessmentRow, type BookingRow } from '../../schema/assessments';
import { bookingResource } from './resource';

/** Taken before anything is booked, so that of two managers who book one person at once, the second is warned. */
export const lockCalendar = ({ db }: Work): Promise<void> => lockName(db, 'calendar');

export async function requireEngineers(
  context: Context,
  field: string,
  ids: string[],
  day: CalendarDate,
): Promise<void> {
  for (const user of await userScope.loadAll(context, ids)) {
    if (!holdsRole(user, 'engineer')) throw invalid({ [field]: `${user.name} is not an engineer.` });
    // Someone who is still to activate their account can be planned for.
    if (!hasAccess({ ...user, status: user.status === 'invited' ? 'active' : user.status }, day))
      throw invalid({ [field]: `${user.name} has no access on ${formatDate(day)}.` });
  }
}

const testingOf = (assessmentId: string): SQL =>
  allOf(eq(bookings.assessmentId, assessmentId), eq(bookings.kind, 'testing'));

/** From the first day on which anyone tests to the last. Undefined if nobody does. */
export async function testingSpan(
  { db }: Context,
  assessmentId: string,
): Promise<{ startsOn: CalendarDate; endsOn: CalendarDate } | undefined> {
  const span = { startsOn: min(bookings.startsOn), endsOn: max(bookings.endsOn) };
  const { startsOn, endsOn } = theRow(await db.select(span).from(bookings).where(testingOf(assessmentId)));
  return startsOn && endsOn ? { startsOn, endsOn } : undefined;
}

export async function testersOf({ db }: Context, assessmentId: string): Promise<string[]> {
  const booked = await db.selectDistinct({ userId: bookings.userId }).from(bookings).where(testingOf(assessmentId));
  return booked.map(({ userId }) => userId);
}

/** Books each engineer for the whole test. If neither the days nor the people change, split bookings stay as they are. */
export async function bookTesting(work: Work, { id, customerId }: AssessmentRow, input: ScheduleInput): Promise<void> {
  const { startsOn, endsOn } = input;
  const wanted = new Set(input.engineerIds);
  await requireEngineers(work, 'engineerIds', input.engineerIds, startsOn);
  const span = await testingSpan(work, id);
  const booked = await testersOf(work, id);
  const hasSamePeople = booked.length === wanted.size && booked.every((userId) => wanted.has(userId));
  if (hasSamePeople && span?.startsOn === startsOn && span.endsOn === endsOn) return;
  await work.db.delete(bookings).where(testingOf(id));
  for (const userId of wanted)
    await bookingResource.insert(work, { kind: 'testing', assessmentId: id, customerId, userId, startsOn, endsOn });
}

export async function deleteBooking(work: Work, booking: BookingRow): Promise<void> {
  await work.db.delete(bookings).where(eq(bookings.id, booking.id));
  await work.record('booking.deleted', booking);
  // A row that is gone is in nobody's scope, so open calendars hear of it through its person.
  await work.record('user.booking-deleted', { id: booking.userId });
}

/** Frees the days from today on. Those that were worked stay in the calendar. */
export async function releaseBookings(work: Work, assessmentId: string): Promise<void> {
  const { today } = work.actor;
  const unfinished = allOf(eq(bookings.assessmentId, assessmentId), gte(bookings.endsOn, today));
  for (const booking of await work.db.select().from(bookings).where(unfinished)) {
    if (booking.startsOn >= today) await deleteBooking(work, booking);
    else await bookingResource.save(work, booking, { endsOn: addDays(today, -1) }, 'shortened');
  }
}
