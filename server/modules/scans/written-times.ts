const OFFSET = /(?<=\d:\d\d[^+-]*)[+-]\d\d:?\d\d(?=\)?$)/;
const CLOCK = /(\d{1,2}):(\d\d)(?::(\d\d))?[.\d]* ?([AP]M)?/i;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

type Day = (string | number | undefined)[];

/** Each as year, month and day. */
function daysIn(text: string): Day[] {
  const [, ...iso] = /^(\d{4})-(\d\d)-(\d\d)/.exec(text) ?? [];
  if (iso.length > 0) return [iso];
  const [, one, mark, other, year] = /^(\d\d?)([/.])(\d\d?)\2(\d{4})/.exec(text) ?? [];
  if (year) return [[year, other, one], ...(mark === '/' ? [[year, one, other]] : [])];
  const month = MONTHS.findIndex((name) => text.toLowerCase().includes(name)) + 1;
  return [[/\b\d{4}\b/.exec(text)?.[0], month, /\b\d\d?\b/.exec(text)?.[0]]];
}

const twoDigits = (value: Day[number] = 0): string => String(value).padStart(2, '0');

/**
 * What a time may mean as a scanner wrote it, in milliseconds: 03/02/2026 has two readings. Without an offset it is
 * taken as UTC, since a name such as IST stands for several zones.
 */
export function readingsOf(written: string): number[] {
  if (/^\d{10}(\d{3})?$/.test(written)) return [Number(written.padEnd(13, '0'))];
  const text = written.replace(/^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)\d*$/, '$1-$2-$3T$4:$5:$6');
  const [clock, hour, minute, second, half] = CLOCK.exec(text) ?? [];
  if (!clock) return [];
  const hours = half ? (Number(hour) % 12) + (half.toUpperCase() === 'PM' ? 12 : 0) : hour;
  const time = [hours, minute, second].map(twoDigits).join(':') + (OFFSET.exec(text)?.[0] ?? 'Z');
  return daysIn(text.replace(OFFSET, '').replace(clock, ' '))
    .map((day) => Date.parse(`${day.map(twoDigits).join('-')}T${time}`))
    .filter((reading) => !Number.isNaN(reading));
}
