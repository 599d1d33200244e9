import { t } from '@contract/i18n';
import { actsAs } from '@contract/roles';
import { eq, gte, inArray, lte, ne, not, sql } from 'drizzle-orm';
import { formatDate, formatDateRange } from '@contract/dates';
import type { Availability, Period } from '@contract/schemas/bookings';
import { bookingScope } from '../../access/bookings';
import { userScope } from '../../access/users';
import type { Context } from '../../platform/context';
import { allOf, alphabetical, anyOf } from '../../platform/database/sql';
import { bookings } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { users } from '../../schema/users';
import { ENGINEERS } from './roster';

/** The engineers that the actor may see, each with what stands in the way of booking them for this period. */
export async function availabilityFor({ db, actor }: Context, period: Period): Promise<Availability[]> {
  const { startsOn, endsOn, bookingId, assessmentId, isHalfDay } = period;
  const overlapping = await db
    .select({
      userId: bookings.userId,
      kind: bookings.kind,
      isHalf: bookings.isHalfDay,
      customer: customers.name,
      from: bookings.startsOn,
      to: bookings.endsOn,
    })
    .from(bookings)
    .leftJoin(customers, eq(customers.id, bookings.customerId))
    .where(
      allOf(
        bookingScope.where(actor),
        lte(bookings.startsOn, endsOn),
        gte(bookings.endsOn, startsOn),
        bookingId !== undefined && ne(bookings.id, bookingId),
        assessmentId !== undefined && not(allOf(eq(bookings.kind, 'testing'), eq(bookings.assessmentId, assessmentId))),
        assessmentId !== undefined && sql`${bookings.heldForRoundId} is distinct from ${assessmentId}`,
      ),
    )
    .orderBy(bookings.startsOn, bookings.id);
  // Whoever still holds a booking is listed, so that no work drops out of sight with them.
  const isListed = anyOf(ENGINEERS, inArray(users.id, [...new Set(overlapping.map(({ userId }) => userId))]));
  const engineers = await db
    .select()
    .from(users)
    .where(allOf(userScope.where(actor), isListed))
    .orderBy(alphabetical(users.name), users.id);

  return engineers.map(({ id, name, endsOn: leavesOn }) => {
    const own = overlapping.filter(({ userId }) => userId === id);
    const sharesItsDays = isHalfDay && own.length === 1 && own[0]?.isHalf;
    const warnings = (sharesItsDays ? [] : own).map(({ kind, isHalf, customer, from, to }) => {
      const what =
        { leave: t('on leave'), training: t('in training'), tentative: t('held tentatively') }[kind as string] ??
        t('booked');
      // Only a manager learns whom someone is held for.
      const whom =
        customer && (kind !== 'tentative' || actsAs(actor, 'manager')) ? ` ${t('for {customer}', { customer })}` : '';
      return isHalf
        ? t('{name} is {what}{whom}, {from}, half days.', { name, what, whom, from: formatDateRange(from, to) })
        : t('{name} is {what}{whom}, {from}.', { name, what, whom, from: formatDateRange(from, to) });
    });
    if (leavesOn && leavesOn <= endsOn)
      warnings.push(t('{name} has no access from {leavesOn}.', { name, leavesOn: formatDate(leavesOn) }));
    return { id, name, warnings };
  });
}

export async function clashesOf(context: Context, userIds: string[], period: Period): Promise<string[]> {
  return (await availabilityFor(context, period)).flatMap(({ id, warnings }) => (userIds.includes(id) ? warnings : []));
}
