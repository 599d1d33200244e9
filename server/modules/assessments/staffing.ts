import { eq, sql, type SQL } from 'drizzle-orm';
import type { CalendarDate } from '@contract/dates';
import { allOf, among, anyOf, jsonRows, someRow } from '../../platform/database/sql';
import { assessments, bookings } from '../../schema/assessments';
import { users } from '../../schema/users';

// Who is booked for a row of `assessments`.

const ofAssessment = eq(bookings.assessmentId, assessments.id);
const holdersOf = (booked: SQL): SQL =>
  jsonRows(users, { id: users.id, name: users.name }, among(users.id, bookings.userId, booked), users.name);

export const engineers = holdersOf(ofAssessment);

/** Those whose leave falls on a day that they are still to work on it. */
export function engineersOnLeave(today: CalendarDate): SQL {
  const meetsLeave = sql`exists (select from ${bookings} away where away.kind in ('leave', 'training') and away.user_id = ${bookings.userId}
    and least(away.ends_on, ${bookings.endsOn}) >= greatest(away.starts_on, ${bookings.startsOn}, ${today}::date))`;
  return holdersOf(allOf(ofAssessment, meetsLeave));
}

/** It is this person's to finish: they have days left on it, held its last day, or submitted its report. */
export function isBookedFor(userId: string, today: CalendarDate): SQL {
  const lasts = sql`${bookings.endsOn} >= least(${today}::date, ${assessments.endsOn})`;
  return anyOf(
    someRow(bookings, allOf(ofAssessment, eq(bookings.userId, userId), lasts)),
    eq(assessments.submittedById, userId),
  );
}
