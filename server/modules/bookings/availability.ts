import { eq, gte, inArray, lte, ne, not } from 'drizzle-orm';
import { formatDate, formatDateRange } from '@contract/dates';
import type { Availability, Period } from '@contract/schemas/bookings';
import { bookingScope } from '../../access/bookings';
import { withRole } from '../../access/people';
import { userScope } from '../../access/users';
import type { Context } from '../../platform/context';
import { allOf, alphabetical, anyOf } from '../../platform/database/sql';
import { bookings } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { users } from '../../schema/users';

/** The engineers that the actor may see, each with what stands in the way of booking them for this period. */
export async function availabilityFor({ db, actor }: Context, period: Period): Promise<Availability[]> {
  const { startsOn, endsOn, bookingId, assessmentId } = period;
  const overlapping = await db
    .select({ userId: bookings.userId, customer: customers.name, from: bookings.startsOn, to: bookings.endsOn })
    .from(bookings)
    .leftJoin(customers, eq(customers.id, bookings.customerId))
    .where(
      allOf(
        bookingScope.where(actor),
        lte(bookings.startsOn, endsOn),
        gte(bookings.endsOn, startsOn),
        bookingId !== undefined && ne(bookings.id, bookingId),
        assessmentId !== undefined && not(allOf(eq(bookings.kind, 'testing'), eq(bookings.assessmentId, assessmentId))),
      ),
    )
    .orderBy(bookings.startsOn, bookings.id);
  // Whoever still holds a booking is listed, so that no work drops out of sight with them.
  const isListed = anyOf(
    allOf(withRole('engineer'), inArray(users.status, ['active', 'invited'])),
    inArray(users.id, [...new Set(overlapping.map(({ userId }) => userId))]),
  );
  const engineers = await db
    .select()
    .from(users)
    .where(allOf(userScope.where(actor), isListed))
    .orderBy(alphabetical(users.name), users.id);

  return engineers.map(({ id, name, endsOn: leavesOn }) => {
    const warnings = overlapping
      .filter(({ userId }) => userId === id)
      .map(
        ({ customer, from, to }) =>
          `${name} is ${customer ? `booked for ${customer}` : 'on leave'}, ${formatDateRange(from, to)}.`,
      );
    if (leavesOn && leavesOn <= endsOn) warnings.push(`${name} has no access from ${formatDate(leavesOn)}.`);
    return { id, name, warnings };
  });
}

export async function clashesOf(context: Context, userIds: string[], period: Period): Promise<string[]> {
  return (await availabilityFor(context, period)).flatMap(({ id, warnings }) => (userIds.includes(id) ? warnings : []));
}
