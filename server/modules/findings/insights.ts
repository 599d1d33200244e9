import { setImmediate } from 'node:timers/promises';
import { eq, lte, sql, type SQL } from 'drizzle-orm';
import { findingCalls } from '@contract/calls/findings';
import { addMonths, dateIn, firstOfMonth, instantIn, type Instant } from '@contract/dates';
import { RESULT_READERS } from '@contract/lifecycles/findings';
import { Insights } from '@contract/schemas/insights';
import { customerScope } from '../../access/companies';
import { findingScope, loadProjectForResults } from '../../access/findings';
import { loadFirm } from '../../access/firm';
import { projectScope } from '../../access/projects';
import type { Context } from '../../platform/context';
import { allOf, theRow } from '../../platform/database/sql';
import { read, type Route } from '../../platform/http/route';
import { deadlineMoves } from '../../schema/deadlines';
import { findingRevisions as revisions, findings, findingStatusEvents as events } from '../../schema/findings';
import { instantOf } from './as-of';
import { movedBy } from './deadlines';
import { secondsOf, Tally, type Month, type PastFinding } from './tally';

const MONTHS = 12;
const BATCH_FINDINGS = 2000;

/** These findings, each as it read at a moment, with its changes of status until then. */
async function findingsAt({ db }: Context, moment: Instant, ids: string[]): Promise<PastFinding[]> {
  const { severity, category, dueOn } = revisions;
  const wanted = sql`any(${`{${ids.join()}}`}::uuid[])`;
  const published = await db
    .select({
      id: findings.id,
      publishedAt: findings.publishedAt,
      severity,
      category,
      dueOn,
      revisedAt: revisions.publishedAt,
    })
    .from(revisions)
    .innerJoin(findings, eq(findings.id, revisions.findingId))
    .where(allOf(eq(revisions.findingId, wanted), eq(findings.id, wanted), lte(revisions.publishedAt, moment)))
    .orderBy(revisions.sequence);
  const moves = await db
    .select({ id: events.findingId, status: events.status, at: events.createdAt, undated: events.undated })
    .from(events)
    .where(allOf(eq(events.findingId, wanted), lte(events.createdAt, moment)))
    .orderBy(events.sequence);
  const byId = new Map<string, PastFinding>(
    published.map((row) => [row.id, { ...row, publishedAt: row.publishedAt ?? moment, moves: [] }]),
  );
  for (const move of moves) byId.get(move.id)?.moves.push(move);
  const revisedAt = new Map(published.map((row) => [row.id, row.revisedAt ?? '']));
  const laterDates = await db
    .select()
    .from(deadlineMoves)
    .where(allOf(eq(deadlineMoves.findingId, wanted), movedBy(moment)))
    .orderBy(deadlineMoves.decidedAt, deadlineMoves.sequence);
  for (const move of laterDates) {
    const finding = byId.get(move.findingId);
    if (finding && move.isExtension) finding.wasExtended = true;
    if (finding && (move.decidedAt ?? '') >= (revisedAt.get(move.findingId) ?? '')) finding.dueOn = move.dueOn;
  }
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

const spec = { roles: RESULT_READERS };

export const insightRoutes: Route[] = [
  read(findingCalls['GET /insights'], { ...spec }, async ({ context, query }) => ({
    insights: await insightsOf(context, query.ts),
  })),
  read(
    findingCalls['GET /projects/:id/insights'],
    { ...spec, subject: projectScope },
    async ({ context, params, query }) => {
      const { id } = await loadProjectForResults(context, params.id);
      return { insights: await insightsOf(context, query.ts, eq(findings.projectId, id)) };
    },
  ),
  read(
    findingCalls['GET /customers/:id/insights'],
    {
      ...spec,
      subject: customerScope,
    },
    async ({ context, params, query }) => {
      const { id } = await customerScope.load(context, params.id);
      return { insights: await insightsOf(context, query.ts, eq(findings.customerId, id)) };
    },
  ),
];
