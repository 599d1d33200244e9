import { addMonths, dateIn, firstOfMonth, instantIn, type Instant } from '@contract/dates';
import type { Insights } from '@contract/schemas/insights';
import { noSeverities, SEVERITIES } from '@contract/severity';
import type { MarkKind } from './marks';

const MONTHS = 12;

export interface MarkCount {
  mark: string;
  count: number;
}

type Counts = [value: string, count: number][];

export const secondsOf = (instant: Instant): number => Date.parse(instant) / 1000;

const sumOf = (counts: Counts): number => counts.reduce((sum, [, count]) => sum + count, 0);

function medianOf(counts: Counts): number {
  const sorted = counts.toSorted(([a], [b]) => Number(a) - Number(b));
  const valueAt = (place: number): number => {
    let passed = 0;
    return Number(sorted.find(([, count]) => (passed += count) > place)?.[0]);
  };
  const middle = (sumOf(counts) - 1) / 2;
  return (valueAt(Math.floor(middle)) + valueAt(Math.ceil(middle))) / 2;
}

/** The insights of a moment, from how many findings bore each mark then. */
export function tally(marks: MarkCount[], moment: Instant, timeZone: string): Insights {
  const byKind = new Map<string, Counts>();
  for (const { mark, count } of marks) {
    const kind = mark.slice(0, mark.indexOf(':'));
    if (!byKind.has(kind)) byKind.set(kind, []);
    byKind.get(kind)?.push([mark.slice(kind.length + 1), count]);
  }
  const all = (kind: MarkKind): Counts => byKind.get(kind) ?? [];
  const exactly = (kind: MarkKind, wanted: string): number => sumOf(all(kind).filter(([value]) => value === wanted));
  const before = (kind: MarkKind, day: string): number => sumOf(all(kind).filter(([value]) => value < day));

  const today = dateIn(timeZone, moment);
  const bySeverity = noSeverities();
  for (const severity of SEVERITIES) bySeverity[severity] = exactly('open-severity', severity);
  return {
    ts: secondsOf(moment),
    published: sumOf(all('published-in')),
    accepted: exactly('status', 'accepted'),
    fixed: exactly('status', 'fixed'),
    extended: sumOf(all('extended')),
    open: {
      total: sumOf(all('open-severity')),
      bySeverity,
      byCategory: all('open-category')
        .map(([category, count]) => ({ category, count }))
        .sort((a, b) => b.count - a.count || a.category.localeCompare(b.category)),
    },
    months: Array.from({ length: MONTHS }, (_, index) => {
      const month = addMonths(firstOfMonth(today), index + 1 - MONTHS);
      const next = addMonths(month, 1);
      return {
        month,
        from: secondsOf(instantIn(timeZone, month, 0)),
        until: Math.min(Date.parse(instantIn(timeZone, next, 0)) - 1, Date.parse(moment)) / 1000,
        opened: exactly('published-in', month),
        fixed: exactly('fixed-in', month),
        open: before('rose-in', next) - before('fell-in', next),
      };
    }),
    timeToFix: SEVERITIES.flatMap((severity) => {
      const days = all(`days-to-fix-${severity}`);
      return days.length > 0 ? { severity, fixed: sumOf(days), medianDays: medianOf(days) } : [];
    }),
    deadlines: {
      met: exactly('deadline', 'met'),
      missed: exactly('deadline', 'missed'),
      overdue: before('open-due', today),
    },
  };
}
