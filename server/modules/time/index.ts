import { gte, inArray, lte } from 'drizzle-orm';
import { addDays, mondayOf, type CalendarDate } from '@contract/dates';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import type { Module } from '../../platform/module';
import { listRoute, resourceRoutes } from '../../platform/resource/routes';
import { timesheets } from '../../schema/time';
import { costRateResource, timeEntryResource } from './resources';

export { costRateResource, timeEntryResource };

/** Confirms a week up to today. */
export async function confirmWeek(work: Work, userId: string, weekOf: CalendarDate): Promise<void> {
  const sunday = addDays(weekOf, 6);
  const confirmedThrough = sunday < work.actor.today ? sunday : work.actor.today;
  await work.db
    .insert(timesheets)
    .values({ userId, weekOf, confirmedThrough })
    .onConflictDoUpdate({ target: [timesheets.userId, timesheets.weekOf], set: { confirmedThrough } });
  await work.record('user.week-confirmed', { id: userId });
}

/** Tells, for any of these people and days, up to which day that week is confirmed. */
export async function confirmations(
  { db }: Context,
  userIds: string[],
  first: CalendarDate,
  last: CalendarDate,
): Promise<(userId: string, on: CalendarDate) => CalendarDate | undefined> {
  const rows = await db
    .select()
    .from(timesheets)
    .where(
      allOf(inArray(timesheets.userId, userIds), gte(timesheets.weekOf, mondayOf(first)), lte(timesheets.weekOf, last)),
    );
  const through = new Map(
    rows.map(({ userId, weekOf, confirmedThrough }) => [`${userId} ${weekOf}`, confirmedThrough]),
  );
  return (userId, on) => through.get(`${userId} ${mondayOf(on)}`);
}

export default { routes: [listRoute(timeEntryResource), ...resourceRoutes(costRateResource)] } satisfies Module;
