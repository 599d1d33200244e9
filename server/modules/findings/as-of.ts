import { desc, eq, gte, inArray, lte, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { OPEN_STATUSES } from '@contract/lifecycles/findings';
import { Figure } from '@contract/schemas/insights';
import { storable } from '@contract/text';
import { allOf, lookUp, someRow } from '../../platform/database/sql';
import { deadlineMoves as moves } from '../../schema/deadlines';
import { findingRevisions as revisions, findings, findingStatusEvents as events } from '../../schema/findings';
import { firm } from '../../schema/firm';

export const instantOf = (seconds: number): string => new Date(Math.round(seconds * 1000)).toISOString();

const firmsDate = (moment: SQLWrapper): SQL =>
  sql`(${moment} at time zone (select ${firm.timeZone} from ${firm}))::date`;

/** The findings behind one figure of the insights, as they stood then. */
export function behind({ ts, state, severity, category, from = 0, until = ts }: Figure): SQL {
  const moment = instantOf(ts);
  const published = (column: SQLWrapper): SQL =>
    lookUp(
      column,
      revisions,
      allOf(eq(revisions.findingId, findings.id), lte(revisions.publishedAt, moment)),
      desc(revisions.sequence),
    );
  const lastEvent = (column: SQLWrapper): SQL =>
    lookUp(
      column,
      events,
      allOf(eq(events.findingId, findings.id), lte(events.createdAt, moment)),
      desc(events.sequence),
    );
  const within = (time: SQLWrapper): SQL => allOf(gte(time, instantOf(from)), lte(time, instantOf(until)));

  const status = sql`coalesce(${lastEvent(events.status)}, 'open')`;
  const moved = allOf(eq(moves.findingId, findings.id), eq(moves.status, 'approved'), lte(moves.decidedAt, moment));
  const movedSince = allOf(moved, gte(moves.decidedAt, published(revisions.publishedAt)));
  const dueOn = sql`coalesce(${lookUp(moves.dueOn, moves, movedSince, sql`${moves.decidedAt} desc, ${moves.sequence} desc`)}, ${published(revisions.dueOn)})`;
  const fixedAt = lastEvent(events.createdAt);
  const [isOpen, isFixed] = [inArray(status, OPEN_STATUSES), eq(status, 'fixed')];
  const isTimed = allOf(isFixed, sql`not ${lastEvent(events.undated)}`);
  // A month's figure and a severity's time to fix need the day of the fix. The total does not.
  const isTotal = from === 0 && !severity;
  const conditions: Record<Figure['state'], SQL> = {
    open: isOpen,
    overdue: allOf(isOpen, sql`${dueOn} < ${firmsDate(sql`${moment}::timestamptz`)}`),
    extended: someRow(moves, allOf(moved, eq(moves.isExtension, true))),
    accepted: eq(status, 'accepted'),
    published: allOf(sql`${status} <> 'false-positive'`, within(findings.publishedAt)),
    fixed: allOf(isTotal ? isFixed : isTimed, within(fixedAt)),
    'fixed-in-time': allOf(isTimed, sql`${firmsDate(fixedAt)} <= ${dueOn}`),
    'fixed-late': allOf(isTimed, sql`${firmsDate(fixedAt)} > ${dueOn}`),
  };
  return allOf(
    lte(findings.publishedAt, moment),
    conditions[state],
    severity && eq(published(revisions.severity), severity),
    category !== undefined && eq(published(revisions.category), storable(category)),
  );
}
