import { desc, eq, gte, inArray, lte, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { z } from 'zod';
import { OPEN_STATUSES } from '@contract/lifecycles/findings';
import { Figure } from '@contract/schemas/insights';
import { storable } from '@contract/text';
import { allOf, lookUp } from '../../platform/database/sql';
import type { NamedFilter } from '../../platform/resource/declaration';
import { findingRevisions as revisions, findings, findingStatusEvents as events } from '../../schema/findings';
import { firm } from '../../schema/firm';

export const instantOf = (seconds: number): string => new Date(Math.round(seconds * 1000)).toISOString();

const firmsDate = (moment: SQLWrapper): SQL =>
  sql`(${moment} at time zone (select ${firm.timeZone} from ${firm}))::date`;

function behind({ ts, state, severity, category, from = 0, until = ts }: Figure): SQL {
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
  const [dueOn, fixedAt] = [published(revisions.dueOn), lastEvent(events.createdAt)];
  const [isOpen, isFixed] = [inArray(status, OPEN_STATUSES), eq(status, 'fixed')];
  const conditions: Record<Figure['state'], SQL> = {
    open: isOpen,
    overdue: allOf(isOpen, sql`${dueOn} < ${firmsDate(sql`${moment}::timestamptz`)}`),
    accepted: eq(status, 'accepted'),
    published: allOf(sql`${status} <> 'false-positive'`, within(findings.publishedAt)),
    fixed: allOf(isFixed, within(fixedAt)),
    'fixed-in-time': allOf(isFixed, sql`${firmsDate(fixedAt)} <= ${dueOn}`),
    'fixed-late': allOf(isFixed, sql`${firmsDate(fixedAt)} > ${dueOn}`),
  };
  return allOf(
    lte(findings.publishedAt, moment),
    conditions[state],
    severity && eq(published(revisions.severity), severity),
    category !== undefined && eq(published(revisions.category), storable(category)),
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The findings behind one figure of the insights, as they stood then. */
export const figureFilter: NamedFilter = { value: z.string().transform(parseJson).pipe(Figure), where: behind };
