import { DAY_MS } from './constants';
import { language, perLanguage } from './i18n';

/** `YYYY-MM-DD`: the same day in every time zone. */
export type CalendarDate = string;
/** An ISO 8601 moment in UTC. Two of them compare correctly as strings. */
export type Instant = string;

const midnightUtc = (date: CalendarDate): Date => new Date(`${date}T00:00:00Z`);
const toCalendarDate = (moment: Date): CalendarDate => moment.toISOString().slice(0, 10);

export function addDays(date: CalendarDate, days: number): CalendarDate {
  return toCalendarDate(new Date(midnightUtc(date).getTime() + days * DAY_MS));
}

/** Stays in the target month: a month after 31 January is the end of February. */
export function addMonths(date: CalendarDate, months: number): CalendarDate {
  const start = midnightUtc(date);
  const result = new Date(Date.UTC(start.getUTCFullYear(), start.getUTCMonth() + months + 1, 0));
  result.setUTCDate(Math.min(start.getUTCDate(), result.getUTCDate()));
  return toCalendarDate(result);
}

export const firstOfMonth = (date: CalendarDate): CalendarDate => `${date.slice(0, 8)}01`;

export function isWeekend(date: CalendarDate): boolean {
  return [0, 6].includes(midnightUtc(date).getUTCDay());
}

export function mondayOf(date: CalendarDate): CalendarDate {
  return addDays(date, -((midnightUtc(date).getUTCDay() + 6) % 7));
}

/** Every day from the first to the last. */
export const daysFrom = (first: CalendarDate, last: CalendarDate): CalendarDate[] =>
  Array.from({ length: daysBetween(first, last) + 1 }, (_, day) => addDays(first, day));

export function addWorkingDays(date: CalendarDate, days: number): CalendarDate {
  let result = date;
  for (let left = days; left > 0;) {
    result = addDays(result, 1);
    if (!isWeekend(result)) left -= 1;
  }
  return result;
}

export function daysBetween(from: CalendarDate, to: CalendarDate): number {
  return Math.round((midnightUtc(to).getTime() - midnightUtc(from).getTime()) / DAY_MS);
}

export function addMilliseconds(instant: Instant, milliseconds: number): Instant {
  return new Date(Date.parse(instant) + milliseconds).toISOString();
}

// Making a formatter costs far more than using one, and every request asks for today's date.
const wallClocks = new Map<string, Intl.DateTimeFormat>();

/** `YYYY-MM-DD HH:mm:ss` as a clock on the wall shows it in that zone. */
function wallClock(moment: Date, timeZone: string): string {
  const format =
    wallClocks.get(timeZone) ?? new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  wallClocks.set(timeZone, format);
  return format.format(moment);
}

export function dateIn(timeZone: string, instant: Instant): CalendarDate {
  return wallClock(new Date(instant), timeZone).slice(0, 10);
}

/** The moment at which that zone's clocks show `hour` o'clock on `date`. */
export function instantIn(timeZone: string, date: CalendarDate, hour: number): Instant {
  const wanted = midnightUtc(date).setUTCHours(hour);
  const offsetAt = (time: number): number =>
    Date.parse(`${wallClock(new Date(time), timeZone).replace(' ', 'T')}Z`) - time;
  // The second look corrects a first guess that fell on the other side of a clock change.
  return new Date(wanted - offsetAt(wanted - offsetAt(wanted))).toISOString();
}

export function isTimeZone(name: string): boolean {
  try {
    new Intl.DateTimeFormat(undefined, { timeZone: name });
    return true;
  } catch {
    return false;
  }
}

const dateFormat = perLanguage((tag) => new Intl.DateTimeFormat(tag, { dateStyle: 'medium', timeZone: 'UTC' }));

export function formatDate(date: CalendarDate): string {
  return dateFormat().format(midnightUtc(date));
}

export function formatDateRange(from: CalendarDate, to: CalendarDate): string {
  return dateFormat().formatRange(midnightUtc(from), midnightUtc(to)).replace(/\s/g, ' ');
}

/** The zone that the reader has chosen, if any. Only the browser sets it. */
export const reader: { timeZone?: string } = {};

export function formatInstant(instant: Instant, timeZone = reader.timeZone): string {
  return new Date(instant).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short', timeZone });
}
