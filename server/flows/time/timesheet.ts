import { between, eq, inArray, sum } from 'drizzle-orm';
import { addDays, mondayOf, type CalendarDate } from '@contract/dates';
import { t } from '@contract/i18n';
import { sumOf } from '@contract/money';
import { AWAY_KINDS } from '@contract/schemas/assessments';
import type { Timesheet } from '@contract/schemas/time';
import { valueLabel } from '@contract/words/values';
import { assessmentScope } from '../../access/assessments';
import { loadFirm } from '../../access/firm';
import { isOnTeam } from '../../access/standing';
import { loadRoster, shareOf, type Engineer, type Workday } from '../../modules/bookings';
import { confirmations } from '../../modules/time';
import type { Context } from '../../platform/context';
import { allOf, theRow } from '../../platform/database/sql';
import { hashToken } from '../../platform/secrets';
import { assessments } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { timeEntries, type TimeEntryRow } from '../../schema/time';
import { users } from '../../schema/users';

const WEEKS_OF_REMINDERS = 6;

export function entriesOfWeek({ db }: Context, userId: string, weekOf: CalendarDate): Promise<TimeEntryRow[]> {
  const isInWeek = allOf(eq(timeEntries.userId, userId), between(timeEntries.on, weekOf, addDays(weekOf, 6)));
  return db.select().from(timeEntries).where(isInWeek).orderBy(timeEntries.createdAt, timeEntries.id);
}

export const stampOf = (entries: TimeEntryRow[]): string =>
  hashToken(entries.map(({ id, version }) => `${id} ${version}`).join());

/** The part of a day that is booked for one assessment. A day that is booked twice is shared. */
function bookedPart(day: Workday, assessmentId: string): number {
  const total = (only?: string): number =>
    sumOf(
      day.bookings.map((each) =>
        each.assessmentId && (only ?? each.assessmentId) === each.assessmentId ? shareOf(day, each) : 0,
      ),
    );
  return total(assessmentId) && total(assessmentId) * Math.min(1, day.available / total());
}

const isBooked = ({ available, bookings }: Workday): boolean =>
  available > 0 && bookings.some(({ assessmentId }) => assessmentId);

function reasonOff({ available, holiday, bookings }: Workday): string {
  const away = bookings.find(({ kind }) => AWAY_KINDS.includes(kind));
  return holiday || (away ? valueLabel(away.kind) : available === 0 ? t('Day off') : '');
}

/** Each one's booked days, up to today, that they have not confirmed. */
async function unconfirmedDays(
  context: Context,
  roster: Engineer[],
  first: CalendarDate,
  last: CalendarDate,
): Promise<Workday[][]> {
  const through = await confirmations(
    context,
    roster.map(({ id }) => id),
    first,
    last,
  );
  return roster.map(({ id, days }) =>
    days.filter((day) => isBooked(day) && day.on <= context.actor.today && day.on > (through(id, day.on) ?? '')),
  );
}

export async function timesheetOf(context: Context, userId: string, weekOf: CalendarDate): Promise<Timesheet> {
  const { db, actor } = context;
  const sunday = addDays(weekOf, 6);
  const load = (first: CalendarDate, last: CalendarDate): Promise<Engineer[]> =>
    loadRoster(context, first, last, eq(users.id, userId));
  const { name, days } = theRow(await load(weekOf, sunday));
  const entries = await entriesOfWeek(context, userId, weekOf);
  const confirmedThrough = (await confirmations(context, [userId], weekOf, sunday))(userId, weekOf) ?? null;
  const { hoursPerDay } = (await loadFirm(db)).settings;

  const ids = [
    ...entries.map(({ roundKey }) => roundKey),
    ...days.filter(isBooked).flatMap(({ bookings }) => bookings.flatMap(({ assessmentId }) => assessmentId ?? [])),
  ];
  const open = await db
    .select({ id: assessments.id, name: assessments.name, customer: customers.name })
    .from(assessments)
    .innerJoin(customers, eq(customers.id, assessments.customerId))
    .where(allOf(inArray(assessments.id, ids), assessmentScope.where(actor), isOnTeam(actor, assessments.projectId)));
  const rows = [...new Set(ids)].flatMap((assessmentId) => {
    const assessment = open.find(({ id }) => id === assessmentId);
    const own = entries.filter(({ roundKey }) => roundKey === assessmentId);
    if (!assessment && own.length === 0) return [];
    const hours = days.map((day) => {
      const entered = own.filter(({ on }) => on === day.on);
      const isOpen = assessment && entered.length === 0 && day.on <= actor.today && day.on > (confirmedThrough ?? '');
      return (
        Math.round(
          100 * (isOpen ? bookedPart(day, assessmentId) * hoursPerDay : sumOf(entered.map((entry) => entry.hours))),
        ) / 100
      );
    });
    return {
      assessmentId,
      hours,
      isLocked: !assessment,
      name: assessment ? `${assessment.customer}: ${assessment.name}` : t('An earlier project'),
    };
  });

  const recent = [addDays(mondayOf(actor.today), -7 * WEEKS_OF_REMINDERS), addDays(mondayOf(actor.today), -1)] as const;
  const [late = []] = await unconfirmedDays(context, await load(...recent), ...recent);
  return {
    ...{ weekOf, confirmedThrough, rows: rows.toSorted((a, b) => a.name.localeCompare(b.name)) },
    ...{ user: { id: userId, name }, stamp: stampOf(entries), daysOff: days.map(reasonOff) },
    openWeeks: [...new Set(late.map(({ on }) => mondayOf(on)))],
  };
}

export async function weekOfTeam(
  context: Context,
  weekOf: CalendarDate,
): Promise<{ id: string; name: string; hours: number; isOpen: boolean }[]> {
  const sunday = addDays(weekOf, 6);
  const roster = await loadRoster(context, weekOf, sunday);
  const unconfirmed = await unconfirmedDays(context, roster, weekOf, sunday);
  const totals = await context.db
    .select({ userId: timeEntries.userId, hours: sum(timeEntries.hours).mapWith(Number) })
    .from(timeEntries)
    .where(between(timeEntries.on, weekOf, sunday))
    .groupBy(timeEntries.userId);
  return roster.map(({ id, name }, index) => ({
    ...{ id, name, isOpen: Boolean(unconfirmed[index]?.length) },
    hours: totals.find(({ userId }) => userId === id)?.hours ?? 0,
  }));
}
