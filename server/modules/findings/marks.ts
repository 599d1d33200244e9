import { dateIn, daysBetween, firstOfMonth, type CalendarDate, type Instant } from '@contract/dates';
import { OPEN_STATUSES, type FindingStatus } from '@contract/lifecycles/findings';
import type { Severity } from '@contract/severity';

/** A mark says that a finding counts towards one figure, such as `open-severity:high` or `fixed-in:2026-03-01`. */
export type MarkKind =
  | 'status'
  | 'extended'
  | 'open-severity'
  | 'open-category'
  | 'open-due'
  | 'published-in'
  | 'fixed-in'
  | 'deadline'
  | `days-to-fix-${Severity}`
  // The months that it ended open having begun otherwise, and the reverse.
  | 'rose-in'
  | 'fell-in';

const mark = (kind: MarkKind, value: string | number = ''): string => `${kind}:${value}`;

/** All that has happened to a published finding. Each list is in the order in which the later overrules the earlier. */
export interface Course {
  publishedAt: Instant;
  revisions: { at: Instant; severity: Severity; category: string; dueOn: CalendarDate | null }[];
  statuses: { at: Instant; status: FindingStatus; undated: boolean }[];
  deadlines: { at: Instant; dueOn: CalendarDate; isExtension: boolean }[];
}

export interface Span {
  startsAt: Instant;
  endsAt: Instant | null;
  marks: string[];
}

const latest = <Step extends { at: Instant }>(steps: Step[], moment: Instant): Step | undefined =>
  steps.findLast(({ at }) => at <= moment);

function marksAt(course: Course, moment: Instant, dayOf: (instant: Instant) => CalendarDate): string[] | undefined {
  const revision = latest(course.revisions, moment);
  if (!revision) return undefined;
  const { status = 'open', at = moment, undated } = latest(course.statuses, moment) ?? {};
  const moved = latest(course.deadlines, moment);
  const { dueOn } = moved && moved.at >= revision.at ? moved : revision;
  const publishedOn = dayOf(course.publishedAt);

  const marks = [mark('status', status)];
  if (status !== 'false-positive') marks.push(mark('published-in', firstOfMonth(publishedOn)));
  if (course.deadlines.some((move) => move.isExtension && move.at <= moment)) marks.push(mark('extended'));
  if (OPEN_STATUSES.includes(status)) {
    marks.push(mark('open-severity', revision.severity), mark('open-category', revision.category));
    if (dueOn) marks.push(mark('open-due', dueOn));
  }
  if (status === 'fixed' && !undated) {
    const fixedOn = dayOf(at);
    marks.push(mark('fixed-in', firstOfMonth(fixedOn)));
    marks.push(mark(`days-to-fix-${revision.severity}`, daysBetween(publishedOn, fixedOn)));
    if (dueOn) marks.push(mark('deadline', fixedOn <= dueOn ? 'met' : 'missed'));
  }
  return marks;
}

/** Cuts a finding's life at each change. Stored spans follow a change here only if a migration empties `marked_in`. */
export function spansOf(course: Course, timeZone: string): Span[] {
  const { publishedAt, revisions, statuses, deadlines } = course;
  const changes = [...revisions, ...statuses, ...deadlines].map(({ at }) => at).filter((at) => at > publishedAt);
  const moments = [...new Set([publishedAt, ...changes])].sort();
  const days = new Map(moments.map((moment) => [moment, dateIn(timeZone, moment)]));
  const dayOf = (instant: Instant): CalendarDate => days.get(instant) ?? dateIn(timeZone, instant);

  // They alternate, starting with a rise, so an odd number of them means that it is open.
  const turns: CalendarDate[] = [];
  return moments.flatMap((startsAt, index) => {
    const isOpen = OPEN_STATUSES.includes(latest(statuses, startsAt)?.status ?? 'open');
    const month = firstOfMonth(dayOf(startsAt));
    if (isOpen !== (turns.length % 2 === 1)) {
      if (turns.at(-1) === month) turns.pop();
      else turns.push(month);
    }
    const marks = marksAt(course, startsAt, dayOf);
    const trend = turns.map((each, turn) => mark(turn % 2 === 0 ? 'rose-in' : 'fell-in', each));
    return marks ? { startsAt, endsAt: moments[index + 1] ?? null, marks: [...marks, ...trend] } : [];
  });
}
