import { setImmediate } from 'node:timers/promises';
import { eq, lte, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { DAY_MS, MINUTE_MS } from '@contract/constants';
import { addMonths, dateIn, firstOfMonth, instantIn, type Instant } from '@contract/dates';
import { RESULT_READERS } from '@contract/lifecycles/findings';
import { actsAs } from '@contract/roles';
import { Insights, Timestamp } from '@contract/schemas/insights';
import { customerScope } from '../../access/companies';
import { findingScope, loadProjectForResults } from '../../access/findings';
import { loadFirm } from '../../access/firm';
import { projectScope } from '../../access/projects';
import type { Context, Runtime } from '../../platform/context';
import { allOf, theRow } from '../../platform/database/sql';
import { loggable } from '../../platform/errors';
import { read, type Route } from '../../platform/http/route';
import { findingRevisions as revisions, findings, findingStatusEvents as events } from '../../schema/findings';
import { instantOf } from './as-of';
import { secondsOf, Tally, type Month, type PastFinding } from './tally';

const MONTHS = 12;
const BATCH_FINDINGS = 2000;
const MANY_FINDINGS = 2000;
const REMEMBER_MS = 5 * MINUTE_MS;

/** These findings, each as it read at a moment, with its changes of status until then. */
async function findingsAt({ db }: Context, moment: Instant, ids: string[]): Promise<PastFinding[]> {
  const { severity, category, dueOn } = revisions;
  const wanted = sql`any(${`{${ids.join()}}`}::uuid[])`;
  const published = await db
    .select({ id: findings.id, publishedAt: findings.publishedAt, severity, category, dueOn })
    .from(revisions)
    .innerJoin(findings, eq(findings.id, revisions.findingId))
    .where(allOf(eq(revisions.findingId, wanted), eq(findings.id, wanted), lte(revisions.publishedAt, moment)))
    .orderBy(revisions.sequence);
  const moves = await db
    .select({ id: events.findingId, status: events.status, at: events.createdAt })
    .from(events)
    .where(allOf(eq(events.findingId, wanted), lte(events.createdAt, moment)))
    .orderBy(events.sequence);
  const byId = new Map<string, PastFinding>(
    published.map((row) => [row.id, { ...row, publishedAt: row.publishedAt ?? moment, moves: [] }]),
  );
  for (const move of moves) byId.get(move.id)?.moves.push(move);
  return [...byId.values()];
}

function monthsUntil(moment: Instant, timeZone: string): Month[] {
  return Array.from({ length: MONTHS }, (_, index) => {
    const month = addMonths(firstOfMonth(dateIn(timeZone, moment)), index + 1 - MONTHS);
    const end = instantOf(Math.min(secondsOf(instantIn(timeZone, addMonths(month, 1), 0)) - 0.001, secondsOf(moment)));
    return { month, start: instantIn(timeZone, month, 0), end };
  });
}

async function insightsOf(context: Context, ts: number | undefined, within?: SQL): Promise<Insights> {
  const moment = instantOf(Math.min(ts ?? Infinity, secondsOf(context.now)));
  const { timeZone } = await loadFirm(context.db);
  const tally = new Tally(moment, timeZone, monthsUntil(moment, timeZone));
  const counted = allOf(findingScope.where(context.actor), lte(findings.publishedAt, moment), within);
  const joined = sql<string | null>`string_agg(${findings.id}::text, ',')`;
  const ids = theRow(await context.db.select({ joined }).from(findings).where(counted)).joined?.split(',') ?? [];
  for (let start = 0; start < ids.length; start += BATCH_FINDINGS) {
    if (start > 0) await setImmediate();
    for (const finding of await findingsAt(context, moment, ids.slice(start, start + BATCH_FINDINGS)))
      tally.add(finding);
  }
  return tally.insights();
}

const lastOfFirm = new WeakMap<Runtime, { insights: Promise<Insights>; askedAt: number }>();

/**
 * Every manager's home page counts the whole firm. Once that is slow, they get the last count while the next is made.
 * It is exact for the moment that it names.
 */
async function insightsOfFirm(context: Context): Promise<Insights> {
  const { runtime } = context;
  const [last, askedAt] = [lastOfFirm.get(runtime), Date.parse(context.now)];
  const known = await last?.insights.catch(() => undefined);
  if (!last || !known || known.published < MANY_FINDINGS || askedAt - known.ts * 1000 > DAY_MS) {
    const insights = insightsOf(context, undefined);
    lastOfFirm.set(runtime, { insights, askedAt });
    return insights;
  }
  if (askedAt - last.askedAt > REMEMBER_MS) {
    last.askedAt = askedAt;
    insightsOf(context, undefined).then(
      (fresh) => (last.insights = Promise.resolve(fresh)),
      (error: unknown) => runtime.log.error({ err: loggable(error) }, 'Counting the insights failed'),
    );
  }
  return known;
}

const spec = { roles: RESULT_READERS, query: z.object({ ts: Timestamp.optional() }), reply: { insights: Insights } };

export const insightRoutes: Route[] = [
  read(
    '/insights',
    { ...spec, summary: 'All findings that the caller sees, as they stood at a moment' },
    async ({ context, query }) => ({
      insights: await (query.ts === undefined && actsAs(context.actor, 'manager')
        ? insightsOfFirm(context)
        : insightsOf(context, query.ts)),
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
