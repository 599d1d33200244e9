import { eq, gte, inArray, isNull, lte, type SQL } from 'drizzle-orm';
import { daysBetween, daysFrom, mondayOf, type CalendarDate } from '@contract/dates';
import { sumOf } from '@contract/money';
import { AWAY_KINDS } from '@contract/schemas/assessments';
import type { Supply } from '@contract/schemas/capacity';
import { isNotDeleted } from '../../access/deletions';
import { loadFirm } from '../../access/firm';
import { withRole } from '../../access/people';
import type { Context } from '../../platform/context';
import { allOf, alphabetical, anyOf } from '../../platform/database/sql';
import { publicHolidays, type Holiday } from '../../platform/holidays';
import { bookings, type BookingRow } from '../../schema/assessments';
import { workPatterns } from '../../schema/time';
import { users } from '../../schema/users';
import { USUAL_PATTERN, type Pattern } from './patterns';
import { spanOf, type Stint } from './replan';

// The one place that knows which days someone works. It reads without a scope, so each caller decides what it shows.

export type Booked = Pick<BookingRow, 'kind' | 'isHalfDay' | 'assessmentId' | 'heldForRoundId' | 'startsOn' | 'endsOn'>;

export interface Workday {
  on: CalendarDate;
  /** The part of it that they can work: their pattern's, less holidays, leave and training. */
  available: number;
  /** Set only on a day that they would otherwise work. */
  holiday: string;
  bookings: Booked[];
}

export interface Engineer {
  id: string;
  name: string;
  joinedAt: string;
  pattern: Pattern;
  days: Workday[];
}

export const ENGINEERS = allOf(withRole('engineer'), inArray(users.status, ['active', 'invited']));

const sizeOf = ({ isHalfDay }: { isHalfDay?: boolean }): number => (isHalfDay ? 0.5 : 1);

/** The part of a day that one booking of work takes. */
export const shareOf = (day: Workday, booking: { isHalfDay?: boolean }): number =>
  Math.min(day.available, sizeOf(booking));

export const canTest = ({ pattern: { skills } }: Engineer, serviceIds: string[]): boolean =>
  skills.length === 0 || serviceIds.every((id) => skills.includes(id));

/** A day that is booked twice counts once. */
export function supplyOf(days: Workday[]): Supply {
  const supply = { available: 0, booked: 0, tentative: 0, free: 0 };
  for (const { available, bookings: all } of days) {
    const booked = Math.min(available, sumOf(all.filter(({ assessmentId }) => assessmentId).map(sizeOf)));
    supply.available += available;
    supply.booked += booked;
    supply.free += available - booked;
    supply.tentative += Math.min(available - booked, sumOf(all.filter(({ kind }) => kind === 'tentative').map(sizeOf)));
  }
  return supply;
}

async function holidaysOn(region: string, dates: CalendarDate[]): Promise<(Holiday | undefined)[]> {
  const byYear = new Map<string, Map<CalendarDate, Holiday>>();
  for (const year of new Set(dates.map((date) => date.slice(0, 4))))
    byYear.set(year, await publicHolidays(region, Number(year)));
  return dates.map((date) => byYear.get(date.slice(0, 4))?.get(date));
}

/** Some users, each with every day from the first to the last. */
export async function loadRoster(
  { db }: Context,
  first: CalendarDate,
  last: CalendarDate,
  who: SQL = ENGINEERS,
): Promise<Engineer[]> {
  const people = await db
    .select({
      id: users.id,
      name: users.name,
      joinedAt: users.createdAt,
      leavesOn: users.endsOn,
      pattern: workPatterns,
    })
    .from(users)
    .leftJoin(workPatterns, eq(workPatterns.userId, users.id))
    .where(who)
    .orderBy(alphabetical(users.name), users.id);
  const { userId, kind, isHalfDay, assessmentId, heldForRoundId, startsOn, endsOn, customerId } = bookings;
  const booked = await db
    .select({ userId, kind, isHalfDay, assessmentId, heldForRoundId, startsOn, endsOn })
    .from(bookings)
    .where(
      allOf(
        inArray(
          userId,
          people.map(({ id }) => id),
        ),
        lte(startsOn, last),
        gte(endsOn, first),
        anyOf(isNull(customerId), isNotDeleted('customerId', customerId)),
      ),
    );
  const { holidayRegion } = (await loadFirm(db)).settings;
  const [dates, firstWeekday] = [daysFrom(first, last), daysBetween(mondayOf(first), first)];
  const indexOf = new Map(dates.map((date, index) => [date, index]));
  const holidaysBy = new Map<string, (Holiday | undefined)[]>();
  const roster: Engineer[] = [];

  for (const { leavesOn, ...person } of people) {
    const pattern = person.pattern ?? USUAL_PATTERN;
    const region = pattern.region || holidayRegion;
    const holidays = holidaysBy.get(region) ?? (await holidaysOn(region, dates));
    holidaysBy.set(region, holidays);
    const own = booked.filter((booking) => booking.userId === person.id);
    const days = dates.map((on, index): Workday => {
      const works = leavesOn && on >= leavesOn ? 0 : (pattern.week[(firstWeekday + index) % 7] ?? 0);
      const holiday = works > 0 ? holidays[index] : undefined;
      return {
        on,
        available: holiday ? Math.max(0, works - sizeOf(holiday)) : works,
        holiday: holiday?.name ?? '',
        bookings: [],
      };
    });
    for (const booking of own) {
      const isAway = AWAY_KINDS.includes(booking.kind);
      for (const day of days.slice(
        indexOf.get(booking.startsOn) ?? 0,
        (indexOf.get(booking.endsOn) ?? days.length) + 1,
      )) {
        day.bookings.push(booking);
        if (isAway) day.available = Math.max(0, day.available - sizeOf(booking));
      }
    }
    roster.push({ ...person, pattern, days });
  }
  return roster;
}

/** The working days that some stints come to, and the public holidays that fall in them. */
export async function daysOfStints(context: Context, stints: Stint[]): Promise<{ days: number; holidays: string[] }> {
  if (stints.length === 0) return { days: 0, holidays: [] };
  const { startsOn, endsOn } = spanOf(stints);
  const roster = await loadRoster(
    context,
    startsOn,
    endsOn,
    inArray(
      users.id,
      stints.map(({ userId }) => userId),
    ),
  );
  const covered = stints.flatMap((stint) =>
    (roster.find(({ id }) => id === stint.userId)?.days ?? [])
      .filter(({ on }) => stint.startsOn <= on && on <= stint.endsOn)
      .map((day) => ({ holiday: day.holiday, share: shareOf(day, stint) })),
  );
  return {
    days: sumOf(covered.map(({ share }) => share)),
    holidays: [...new Set(covered.flatMap(({ holiday }) => holiday || []))],
  };
}
