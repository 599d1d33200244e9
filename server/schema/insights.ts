import { sql } from 'drizzle-orm';
import { index, integer, pgSchema, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { instant } from '../platform/database/columns';

/** All in this schema is worked out from other tables. No backup holds it, and no key ties it to them. */
export const derived = pgSchema('derived');

/** A stretch of a published finding's life, and the figures that it counted towards for that long. */
export const findingSpans = derived.table(
  'finding_spans',
  { findingId: uuid().notNull(), startsAt: instant().notNull(), endsAt: instant(), marks: text().array().notNull() },
  (table) => [
    index().on(table.findingId),
    index()
      .on(table.startsAt)
      .where(sql`${table.endsAt} is null`),
    index()
      .on(table.endsAt)
      .where(sql`${table.endsAt} is not null`),
  ],
);

/** How many of the spans that have not ended bear each mark. */
export const markTotals = derived.table(
  'mark_totals',
  { mark: text().notNull(), count: integer().notNull() },
  // A mark holds a category, which may be too long for an index.
  (table) => [uniqueIndex('mark_totals_one_each').on(sql`md5(${table.mark})`)],
);

/** Triggers add a row with every write to a finding's history. Rows repeat, so that no writer waits for another. */
export const staleFindings = derived.table('stale_findings', { findingId: uuid().notNull() }, (table) => [
  index().on(table.findingId),
]);

/** The zone whose days the marks name. Without this row, every finding is counted afresh. */
export const markedIn = derived.table('marked_in', { timeZone: text().notNull() });
