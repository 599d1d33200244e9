import { eq, inArray, isNull, lt, lte, sql, type SQL } from 'drizzle-orm';
import { addDays, type CalendarDate } from '@contract/dates';
import { allOf, among, anyOf, someRow } from '../../platform/database/sql';
import { assessments } from '../../schema/assessments';
import { assessmentFindings, findings } from '../../schema/findings';
import { firm } from '../../schema/firm';
import { subscriptionLines, subscriptions } from '../../schema/subscriptions';

const DAYS_TO_SCHEDULE = 14;
const DAYS_BEFORE_TERM_ENDS = 30;

/** Whether a row of `assessments` has stayed in its stage past the day on which it should have left it. */
export function isLate(today: CalendarDate): SQL<boolean> {
  const startOf = (day: CalendarDate): SQL =>
    sql`(${day}::timestamp at time zone (select ${firm.timeZone} from ${firm}))`;
  const termIsEnding = among(
    assessments.subscriptionLineId,
    subscriptionLines.id,
    among(
      subscriptionLines.subscriptionId,
      subscriptions.id,
      lte(subscriptions.endsOn, addDays(today, DAYS_BEFORE_TERM_ENDS)),
    ),
  );
  // Later rounds are meant to wait for their turn in the term.
  const firstRoundWaits = allOf(
    eq(assessments.number, 1),
    lt(assessments.createdAt, startOf(addDays(today, -DAYS_TO_SCHEDULE))),
  );
  const fixIsOverdue = someRow(
    findings,
    allOf(
      among(findings.id, assessmentFindings.findingId, eq(assessmentFindings.assessmentId, assessments.id)),
      inArray(findings.status, ['open', 'retest-requested']),
      isNull(findings.acceptedUntil),
      lt(findings.dueOn, today),
    ),
  );
  return sql`coalesce(case ${assessments.stage}
    when 'unscheduled' then ${anyOf(termIsEnding, firstRoundWaits)}
    when 'scheduled' then ${lt(assessments.startsOn, today)}
    when 'testing' then ${lt(assessments.endsOn, today)}
    when 'draft' then ${lt(assessments.proofreadingDueAt, startOf(today))}
    when 'delivered' then ${fixIsOverdue} end, false)`;
}
