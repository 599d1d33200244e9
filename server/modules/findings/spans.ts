import { setImmediate } from 'node:timers/promises';
import { eq, isNotNull, sql, type SQL } from 'drizzle-orm';
import type { Instant } from '@contract/dates';
import type { Context } from '../../platform/context';
import type { Db } from '../../platform/database/database';
import { ALL_ROWS, allOf, among, lockName, rowsOf, someRow, theRow } from '../../platform/database/sql';
import type { Routine } from '../../platform/jobs/job';
import { deadlineMoves as moves } from '../../schema/deadlines';
import { findingRevisions as revisions, findings, findingStatusEvents as events } from '../../schema/findings';
import { firm } from '../../schema/firm';
import { findingSpans, markedIn, markTotals, staleFindings } from '../../schema/insights';
import { spansOf, type Course } from './marks';

const BATCH_FINDINGS = 500;

const anyId = (ids: string[]): SQL => sql`any(${`{${ids.join()}}`}::uuid[])`;

async function coursesOf(db: Db, ids: string[]): Promise<Map<string, Course>> {
  const wanted = anyId(ids);
  const published = await db
    .select({ id: findings.id, publishedAt: findings.publishedAt })
    .from(findings)
    .where(eq(findings.id, wanted));
  const courses = new Map<string, Course>();
  for (const { id, publishedAt } of published)
    if (publishedAt) courses.set(id, { publishedAt, revisions: [], statuses: [], deadlines: [] });

  const { severity, category, dueOn } = revisions;
  const wordings = await db
    .select({ id: revisions.findingId, at: revisions.publishedAt, severity, category, dueOn })
    .from(revisions)
    .where(allOf(eq(revisions.findingId, wanted), isNotNull(revisions.publishedAt)))
    .orderBy(revisions.sequence);
  for (const step of wordings) courses.get(step.id)?.revisions.push({ ...step, at: step.at as Instant });

  const statuses = await db
    .select({ id: events.findingId, at: events.createdAt, status: events.status, undated: events.undated })
    .from(events)
    .where(eq(events.findingId, wanted))
    .orderBy(events.sequence);
  for (const step of statuses) courses.get(step.id)?.statuses.push(step);

  const deadlines = await db
    .select({ id: moves.findingId, at: moves.decidedAt, dueOn: moves.dueOn, isExtension: moves.isExtension })
    .from(moves)
    .where(allOf(eq(moves.findingId, wanted), eq(moves.status, 'approved'), isNotNull(moves.decidedAt)))
    .orderBy(moves.decidedAt, moves.sequence);
  for (const step of deadlines) courses.get(step.id)?.deadlines.push({ ...step, at: step.at as Instant });
  return courses;
}

async function replaceSpans(tx: Db, ids: string[], timeZone: string): Promise<void> {
  const spans = [...(await coursesOf(tx, ids))].flatMap(([id, course]) =>
    spansOf(course, timeZone).map((span) => ({ id, ...span })),
  );
  await tx.execute(sql`
    with former as (
      delete from ${findingSpans} where finding_id = ${anyId(ids)} returning ends_at, marks, -1 as weight
    ), present as (
      insert into ${findingSpans} (finding_id, starts_at, ends_at, marks)
      select * from json_to_recordset(${JSON.stringify(spans)}::text::json)
        as span(id uuid, "startsAt" timestamptz, "endsAt" timestamptz, marks text[])
      returning ends_at, marks, 1 as weight
    )
    insert into ${markTotals} (mark, count)
    select mark, sum(weight) from (table former union all table present) changed, unnest(marks) mark
    where ends_at is null group by mark having sum(weight) <> 0
    on conflict (md5(mark)) do update set count = mark_totals.count + excluded.count`);
  await tx.delete(markTotals).where(eq(markTotals.count, 0));
}

/** The firm's time zone. If the marks are not in it, every finding becomes stale. */
async function followTimeZone(tx: Db): Promise<string> {
  const { timeZone } = theRow(await tx.select({ timeZone: firm.timeZone }).from(firm));
  if (await tx.$count(markedIn, eq(markedIn.timeZone, timeZone))) return timeZone;
  await tx.delete(markedIn);
  await tx.delete(findingSpans);
  await tx.delete(markTotals);
  await tx.insert(markedIn).values({ timeZone });
  await tx
    .insert(staleFindings)
    .select(tx.select({ findingId: findings.id }).from(findings).where(isNotNull(findings.publishedAt)));
  return timeZone;
}

/** Says whether there may be more. A write that commits meanwhile leaves its own row, and is counted by the next. */
async function refreshBatch(tx: Db, wanted: SQL): Promise<boolean> {
  await lockName(tx, 'finding-spans');
  const timeZone = await followTimeZone(tx);
  const taken = await rowsOf<{ id: string }>(
    tx,
    sql`delete from ${staleFindings} where finding_id = any(array(
          select finding_id from ${staleFindings} where ${wanted} limit ${BATCH_FINDINGS})) returning finding_id as id`,
  );
  if (taken.length > 0) await replaceSpans(tx, [...new Set(taken.map(({ id }) => id))], timeZone);
  return taken.length >= BATCH_FINDINGS;
}

/** Brings the spans of these findings, or of all, up to the last committed write. */
export async function refreshSpans(context: Context, ofFindings?: SQL): Promise<void> {
  const wanted = ofFindings ? among(staleFindings.findingId, findings.id, ofFindings) : ALL_ROWS;
  const isInZone = someRow(markedIn, eq(markedIn.timeZone, firm.timeZone));
  if (!(await context.db.$count(firm, sql`not ${isInZone} or ${someRow(staleFindings, wanted)}`))) return;
  while (await context.transact(({ db }) => refreshBatch(db, wanted))) await setImmediate();
}

/** So that the first to ask after an upgrade or a large import finds little left to count. */
export const keepSpansFresh: Routine = { name: 'refresh-insights', run: (context) => refreshSpans(context) };
