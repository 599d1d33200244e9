import { eq, gte, lte, max, min, type SQL } from 'drizzle-orm';
import { addDays, formatDate, type CalendarDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { holdsRole } from '@contract/roles';
import { hasAccess } from '../../access/actors';
import { userScope } from '../../access/users';
import type { Context, Work } from '../../platform/context';
import { allOf, lockName, theRow } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import { bookings, type BookingRow } from '../../schema/assessments';
import { oweNotice } from './notices';
import type { Stint } from './replan';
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
    if (!holdsRole(user, 'engineer')) throw invalid({ [field]: t('{user} is not an engineer.', { user: user.name }) });
    // Someone who is still to activate their account can be planned for.
    if (!hasAccess({ ...user, status: user.status === 'invited' ? 'active' : user.status }, day))
      throw invalid({ [field]: t('{user} has no access on {day}.', { user: user.name, day: formatDate(day) }) });
  }
}

export const testingOf = (assessmentId: string): SQL =>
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

export async function insertBooking(
  work: Work,
  values: Omit<typeof bookings.$inferInsert, 'createdAt'> & Pick<BookingRow, 'assessmentId' | 'customerId'>,
): Promise<BookingRow> {
  await oweNotice(work, values);
  return bookingResource.insert(work, values);
}

export async function saveBooking(
  work: Work,
  booking: BookingRow,
  changes: Partial<Omit<Stint, 'id'>>,
  action: string,
): Promise<BookingRow> {
  for (const userId of new Set([booking.userId, changes.userId ?? booking.userId]))
    await oweNotice(work, { ...booking, userId });
  return bookingResource.save(work, booking, changes, action);
}

export async function deleteBooking(work: Work, booking: BookingRow): Promise<void> {
  await oweNotice(work, booking);
  await bookingResource.remove(work, booking);
}

/** Frees the days from today on, and returns the bookings as they were. Days that were worked stay in the calendar. */
async function release(work: Work, which: SQL): Promise<BookingRow[]> {
  const { today } = work.actor;
  const unfinished = await work.db
    .select()
    .from(bookings)
    .where(allOf(which, gte(bookings.endsOn, today)));
  for (const booking of unfinished) {
    if (booking.startsOn >= today) await deleteBooking(work, booking);
    else await saveBooking(work, booking, { endsOn: addDays(today, -1) }, 'shortened');
  }
  return unfinished;
}

export async function releaseBookings(work: Work, assessmentId: string): Promise<void> {
  await release(work, eq(bookings.assessmentId, assessmentId));
}

export async function handOverBookings(work: Work, held: SQL, userId: string | null): Promise<void> {
  const { today } = work.actor;
  const freed = await release(work, held);
  if (!userId) return;
  for (const { kind, assessmentId, customerId, endsOn, ...booking } of freed) {
    const startsOn = booking.startsOn > today ? booking.startsOn : today;
    const holdsThem = allOf(
      eq(bookings.userId, userId),
      eq(bookings.assessmentId, assessmentId as string),
      eq(bookings.kind, kind),
      lte(bookings.startsOn, startsOn),
      gte(bookings.endsOn, endsOn),
    );
    if (!(await work.db.$count(bookings, holdsThem)))
      await insertBooking(work, {
        kind,
        assessmentId,
        customerId,
        userId,
        startsOn,
        endsOn,
        isHalfDay: booking.isHalfDay,
      });
  }
}
