import { eq, lte, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { addMonths, dateIn, daysBetween, firstOfMonth, instantIn, type Instant } from '@contract/dates';
import { OPEN_STATUSES, RESULT_READERS } from '@contract/lifecycles/findings';
import { Insights, Timestamp } from '@contract/schemas/insights';
import { noSeverities, SEVERITIES } from '@contract/severity';
import { customerScope } from '../../access/companies';
import { findingScope, loadProjectForResults } from '../../access/findings';
import { loadFirm } from '../../access/firm';
import { projectScope } from '../../access/projects';
import type { Context } from '../../platform/context';
import { allOf, among } from '../../platform/database/sql';
import { read, type Route } from '../../platform/http/route';
import { findingRevisions as revisions, findings, findingStatusEvents as events } from '../../schema/findings';
import { instantOf } from './as-of';

const MONTHS = 12;
const secondsOf = (instant: Instant): number => Date.parse(instant) / 1000;

function median(numbers: number[]): number {
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

/** The findings that were published by a moment, each as it then read, with its changes of status until then. */
async function findingsAt({ db, actor }: Context, moment: Instant, within: SQL | undefined) {
  const counted = allOf(findingScope.where(actor), lte(findings.publishedAt, moment), within);
  const { severity, category, dueOn } = revisions;
  const published = await db
    .select({ id: findings.id, publishedAt: findings.publishedAt, severity, category, dueOn })
    .from(revisions)
    .innerJoin(findings, eq(findings.id, revisions.findingId))
    .where(allOf(counted, lte(revisions.publishedAt, moment)))
    .orderBy(revisions.sequence);
  const moves = await db
    .select({ id: events.findingId, status: events.status, at: events.createdAt })
    .from(events)
    .where(allOf(among(events.findingId, findings.id, counted), lte(events.createdAt, moment)))
    .orderBy(events.sequence);
  const byId = new Map(
    published.map((row) => [row.id, { ...row, publishedAt: row.publishedAt ?? moment, moves: [] as typeof moves }]),
  );
  for (const move of moves) byId.get(move.id)?.moves.push(move);
  return [...byId.values()].map((row) => ({
    ...row,
    ...(row.moves.at(-1) ?? { status: 'open' as const, at: moment }),
  }));
}

async function insightsOf(context: Context, ts: number | undefined, within?: SQL): Promise<Insights> {
  const moment = instantOf(Math.min(ts ?? Infinity, secondsOf(context.now)));
  const { timeZone } = await loadFirm(context.db);
  const today = dateIn(timeZone, moment);
  const all = await findingsAt(context, moment, within);
  const real = all.filter(({ status }) => status !== 'false-positive');
  const openAt = (time: Instant): typeof all =>
    all.filter(
      ({ publishedAt, moves }) =>
        publishedAt <= time && OPEN_STATUSES.includes(moves.findLast(({ at }) => at <= time)?.status ?? 'open'),
    );
  const open = openAt(moment);
  const fixed = all.filter(({ status }) => status === 'fixed').map((row) => ({ ...row, on: dateIn(timeZone, row.at) }));

  const bySeverity = noSeverities();
  const byCategory = new Map<string, number>();
  for (const { severity, category } of open) {
    bySeverity[severity] += 1;
    byCategory.set(category, (byCategory.get(category) ?? 0) + 1);
  }
  const months = Array.from({ length: MONTHS }, (_, index) => {
    const month = addMonths(firstOfMonth(today), index + 1 - MONTHS);
    const start = instantIn(timeZone, month, 0);
    const end = instantOf(Math.min(secondsOf(instantIn(timeZone, addMonths(month, 1), 0)) - 0.001, secondsOf(moment)));
    const isInside = (time: Instant): boolean => time >= start && time <= end;
    return {
      ...{ month, from: secondsOf(start), until: secondsOf(end) },
      opened: real.filter(({ publishedAt }) => isInside(publishedAt)).length,
      fixed: fixed.filter(({ at }) => isInside(at)).length,
      open: openAt(end).length,
    };
  });
  return {
    ts: secondsOf(moment),
    published: real.length,
    open: {
      total: open.length,
      bySeverity,
      byCategory: [...byCategory]
        .map(([category, count]) => ({ category, count }))
        .toSorted((a, b) => b.count - a.count || a.category.localeCompare(b.category)),
    },
    accepted: all.filter(({ status }) => status === 'accepted').length,
    fixed: fixed.length,
    months,
    timeToFix: SEVERITIES.flatMap((severity) => {
      const days = fixed
        .filter((row) => row.severity === severity)
        .map(({ publishedAt, on }) => daysBetween(dateIn(timeZone, publishedAt), on));
      return days.length > 0 ? [{ severity, fixed: days.length, medianDays: median(days) }] : [];
    }),
    deadlines: {
      met: fixed.filter(({ on, dueOn }) => dueOn && on <= dueOn).length,
      missed: fixed.filter(({ on, dueOn }) => dueOn && on > dueOn).length,
      overdue: open.filter(({ dueOn }) => dueOn && dueOn < today).length,
    },
  };
}

const spec = { roles: RESULT_READERS, query: z.object({ ts: Timestamp.optional() }), reply: { insights: Insights } };

export const insightRoutes: Route[] = [
  read(
    '/insights',
    { ...spec, summary: 'All findings that the caller sees, as they stood at a moment' },
    async ({ context, query }) => ({
      insights: await insightsOf(context, query.ts),
    }),
  ),
  read(
    '/projects/:id/insights',
    { ...spec, summary: "A project's findings as they stood at a moment", subject: projectScope },
    async ({ context, params, query }) => {
      const { id } = await loadProjectForResults(context, params.id);
      return { insights: await insightsOf(context, query.ts, eq(findings.projectId, id)) };
    },
  ),
  read(
    '/customers/:id/insights',
    {
      ...spec,
      summary: "The same across those of a customer's projects whose results the caller sees",
      subject: customerScope,
    },
    async ({ context, params, query }) => {
      const { id } = await customerScope.load(context, params.id);
      return { insights: await insightsOf(context, query.ts, eq(findings.customerId, id)) };
    },
  ),
];
