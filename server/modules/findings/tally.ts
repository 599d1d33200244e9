import { dateIn, daysBetween, type CalendarDate, type Instant } from '@contract/dates';
import { OPEN_STATUSES, type FINDING_STATUSES } from '@contract/lifecycles/findings';
import type { Insights } from '@contract/schemas/insights';
import { noSeverities, SEVERITIES, type Severity } from '@contract/severity';

export interface PastFinding {
  publishedAt: Instant;
  severity: Severity;
  category: string;
  dueOn: CalendarDate | null;
  wasExtended?: boolean;
  /** Oldest first. */
  moves: { status: (typeof FINDING_STATUSES)[number]; at: Instant; undated: boolean }[];
}

export interface Month {
  month: CalendarDate;
  start: Instant;
  end: Instant;
}

export const secondsOf = (instant: Instant): number => Date.parse(instant) / 1000;

function median(numbers: number[]): number {
  const sorted = Float64Array.from(numbers).sort();
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

const wasOpen = ({ publishedAt, moves }: PastFinding, time: Instant): boolean =>
  publishedAt <= time && OPEN_STATUSES.includes(moves.findLast(({ at }) => at <= time)?.status ?? 'open');

/** Counts findings one by one, so that a large firm's need not all be in memory. */
export class Tally {
  private readonly totals = { published: 0, accepted: 0, fixed: 0, extended: 0 };
  private readonly deadlines = { met: 0, missed: 0, overdue: 0 };
  private readonly bySeverity = noSeverities();
  private readonly byCategory = new Map<string, number>();
  private readonly daysToFix = new Map(SEVERITIES.map((severity) => [severity, [] as number[]]));
  private readonly months: (Month & { opened: number; fixed: number; open: number })[];
  private readonly today: CalendarDate;

  constructor(
    private readonly moment: Instant,
    private readonly timeZone: string,
    months: Month[],
  ) {
    this.months = months.map((month) => ({ ...month, opened: 0, fixed: 0, open: 0 }));
    this.today = dateIn(timeZone, moment);
  }

  add(finding: PastFinding): void {
    const { publishedAt, severity, category, dueOn, moves } = finding;
    const { status, at, undated } = moves.at(-1) ?? { status: 'open', at: this.moment, undated: false };
    const isReal = status !== 'false-positive';
    for (const month of this.months) {
      if (isReal && publishedAt >= month.start && publishedAt <= month.end) month.opened += 1;
      if (status === 'fixed' && !undated && at >= month.start && at <= month.end) month.fixed += 1;
      if (wasOpen(finding, month.end)) month.open += 1;
    }
    if (isReal) this.totals.published += 1;
    if (finding.wasExtended) this.totals.extended += 1;
    if (status === 'accepted') this.totals.accepted += 1;
    if (OPEN_STATUSES.includes(status)) {
      this.bySeverity[severity] += 1;
      this.byCategory.set(category, (this.byCategory.get(category) ?? 0) + 1);
      if (dueOn && dueOn < this.today) this.deadlines.overdue += 1;
    }
    if (status !== 'fixed') return;
    this.totals.fixed += 1;
    if (undated) return;
    const fixedOn = dateIn(this.timeZone, at);
    this.daysToFix.get(severity)?.push(daysBetween(dateIn(this.timeZone, publishedAt), fixedOn));
    if (dueOn) this.deadlines[fixedOn <= dueOn ? 'met' : 'missed'] += 1;
  }

  insights(): Insights {
    const byCategory = [...this.byCategory]
      .map(([category, count]) => ({ category, count }))
      .sort((a, b) => b.count - a.count || a.category.localeCompare(b.category));
    return {
      ...this.totals,
      ts: secondsOf(this.moment),
      open: { total: byCategory.reduce((sum, { count }) => sum + count, 0), bySeverity: this.bySeverity, byCategory },
      months: this.months.map(({ start, end, ...counts }) => ({
        ...counts,
        from: secondsOf(start),
        until: secondsOf(end),
      })),
      timeToFix: [...this.daysToFix]
        .filter(([, days]) => days.length > 0)
        .map(([severity, days]) => ({ severity, fixed: days.length, medianDays: median(days) })),
      deadlines: this.deadlines,
    };
  }
}
