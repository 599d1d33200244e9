import { addMonths, dateIn, daysBetween, firstOfMonth, instantIn } from '@contract/dates';
import { SEVERITIES } from '@contract/severity';
import type { Db } from '@server/platform/database/database';
import { deadlineMoves } from '@server/schema/deadlines';
import { findingRevisions, findings, findingStatusEvents } from '@server/schema/findings';
import { firm } from '@server/schema/firm';

const isOpen = (status: string) => ['open', 'retest-requested'].includes(status);

/** Reads every finding's history once. The function that it returns counts the insights from that alone. */
export async function recounter(db: Db) {
  const [{ timeZone }] = (await db.select().from(firm)) as any;
  const rows = await db.select().from(findings);
  const revisions = await db.select().from(findingRevisions).orderBy(findingRevisions.sequence);
  const events = await db.select().from(findingStatusEvents).orderBy(findingStatusEvents.sequence);
  const moves = await db.select().from(deadlineMoves).orderBy(deadlineMoves.decidedAt, deadlineMoves.sequence);
  const day = (instant: string) => dateIn(timeZone, instant);

  return (ids: string[], ts: number) => {
    const moment = new Date(Math.round(ts * 1000)).toISOString();
    const hadCome = (instant: string | null) => instant !== null && instant <= moment;
    const all = rows.flatMap(({ id, publishedAt }) => {
      const revision = revisions.findLast((each) => each.findingId === id && hadCome(each.publishedAt));
      if (!ids.includes(id) || !hadCome(publishedAt) || !revision) return [];
      const history = events.filter((each) => each.findingId === id && hadCome(each.createdAt));
      const moved = moves.filter(
        (each) => each.findingId === id && each.status === 'approved' && hadCome(each.decidedAt),
      );
      const last = history.at(-1);
      return {
        ...revision,
        publishedAt: publishedAt!,
        status: last?.status ?? 'open',
        fixedAt: last?.status === 'fixed' && !last.undated ? last.createdAt : undefined,
        dueOn: (moved.findLast((each) => each.decidedAt! >= revision.publishedAt!) ?? revision).dueOn,
        isExtended: moved.some((each) => each.isExtension),
        wasOpen: (at: string) => isOpen(history.findLast((each) => each.createdAt <= at)?.status ?? 'open'),
      };
    });
    const count = (matches: (finding: (typeof all)[number]) => unknown, among = all) => among.filter(matches).length;
    const open = all.filter(({ status }) => isOpen(status));
    const real = all.filter(({ status }) => status !== 'false-positive');
    const timed = all.filter(({ fixedAt }) => fixedAt);
    return {
      ts,
      published: real.length,
      accepted: count(({ status }) => status === 'accepted'),
      fixed: count(({ status }) => status === 'fixed'),
      extended: count(({ isExtended }) => isExtended),
      open: {
        total: open.length,
        bySeverity: Object.fromEntries(
          SEVERITIES.map((each) => [each, count(({ severity }) => severity === each, open)]),
        ),
        byCategory: [...new Set(open.map(({ category }) => category))]
          .map((category) => ({ category, count: count((each) => each.category === category, open) }))
          .sort((a, b) => b.count - a.count || a.category.localeCompare(b.category)),
      },
      months: Array.from({ length: 12 }, (_, index) => {
        const month = addMonths(firstOfMonth(day(moment)), index - 11);
        const start = instantIn(timeZone, month, 0);
        const until = Math.min(Date.parse(instantIn(timeZone, addMonths(month, 1), 0)) - 1, Date.parse(moment));
        const end = new Date(until).toISOString();
        return {
          ...{ month, from: Date.parse(start) / 1000, until: until / 1000 },
          opened: count(({ publishedAt }) => publishedAt >= start && publishedAt <= end, real),
          fixed: count(({ fixedAt }) => fixedAt! >= start && fixedAt! <= end, timed),
          open: count(({ publishedAt, wasOpen }) => publishedAt <= end && wasOpen(end)),
        };
      }),
      timeToFix: SEVERITIES.flatMap((severity) => {
        const days = timed
          .filter((each) => each.severity === severity)
          .map(({ publishedAt, fixedAt }) => daysBetween(day(publishedAt), day(fixedAt!)))
          .sort((a, b) => a - b);
        const medianDays = (days[(days.length - 1) >> 1]! + days[days.length >> 1]!) / 2;
        return days.length > 0 ? { severity, fixed: days.length, medianDays } : [];
      }),
      deadlines: {
        met: count(({ dueOn, fixedAt }) => dueOn && day(fixedAt!) <= dueOn, timed),
        missed: count(({ dueOn, fixedAt }) => dueOn && day(fixedAt!) > dueOn, timed),
        overdue: count(({ dueOn }) => dueOn && dueOn < day(moment), open),
      },
    };
  };
}
