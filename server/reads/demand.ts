import { eq, inArray, min, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { CalendarDate } from '@contract/dates';
import type { Capacity } from '@contract/schemas/capacity';
import { assessmentScope } from '../access/assessments';
import { quoteScope } from '../access/sales';
import type { Actor } from '../platform/actor';
import type { Context } from '../platform/context';
import { allOf, lookUp, rowsOf } from '../platform/database/sql';
import { assessments, bookings } from '../schema/assessments';
import { orderItems } from '../schema/orders';
import { quoteLines, quoteName, quotes } from '../schema/quotes';
import { requests } from '../schema/requests';

// Work that has no dates yet, and when to expect it. `greatest` passes over nulls.

export type Demand = Capacity['waiting'][number];

const DAYS_FROM_ACCEPTANCE_TO_TESTING = 7;

const heldOn = (where: SQL): SQL => lookUp(min(bookings.startsOn), bookings, where);
const wishedOn = (where: SQL): SQL => lookUp(requests.earliestOn, requests, allOf(where, eq(requests.status, 'open')));

/** A term's rounds are spread evenly over it. `round` counts from 0. */
const turnIn = (first: SQLWrapper, last: SQLWrapper): SQL =>
  sql`${first} + ((${last} - ${first}) * round / rounds)::int`;

/** Unscheduled paid rounds: on the day that is held or wished for, or else at their turn in the term. */
function soldWork(actor: Actor, serviceId?: string): SQL {
  const turn = turnIn(sql`greatest(sold_on, term_starts_on)`, sql`term_ends_on`);
  return sql`select 'assessments' as resource, assessments.id, assessments.name, assessments.customer_id, sold.days,
      coalesce(${heldOn(eq(bookings.heldForRoundId, assessments.id))}, ${wishedOn(eq(requests.roundId, assessments.id))},
        greatest(${turn}, ${wishedOn(eq(requests.quoteNumber, quotes.number))})) as day
    from (
      select id, row_number() over (partition by subscription_line_id order by number) - 1 as round,
        count(*) over (partition by subscription_line_id) as rounds
      from assessments where id in (select assessment_id from order_items) and subscription_line_id in (
        select subscription_line_id from assessments where stage = 'unscheduled')
    ) turns
    join assessments using (id)
    join (
      select assessment_id, order_id, sum(days) as days from order_items
      where ${allOf(sql`earned_on is null`, serviceId !== undefined && eq(orderItems.serviceId, serviceId))} group by assessment_id, order_id
    ) sold on sold.assessment_id = assessments.id
    join orders on orders.id = sold.order_id
    left join quotes on quotes.id = orders.quote_id
    where ${allOf(eq(assessments.stage, 'unscheduled'), assessmentScope.where(actor))}`;
}

/** Each round of the open quotes, as if all were won: a sent one's from when it runs out, a renewal's from its term's end. */
function quotedWork(actor: Actor, serviceId?: string): SQL {
  const today = sql`${actor.today}::date`;
  const isOpen = allOf(inArray(quotes.status, ['sent', 'accepted']), quoteScope.where(actor));
  const last = sql`case when kind = 'change' then greatest(first, term.ends_on) else (first + term_months * interval '1 month')::date end`;
  return sql`select 'quotes', quotes.id, ${quoteName} || ', ' || quote_lines.name, quotes.customer_id, quote_lines.days, ${turnIn(sql`first`, last)}
    from quotes
    left join subscriptions term on term.id = quotes.for_subscription_id
    join quote_lines on quote_lines.quote_id = quotes.id
    cross join lateral (select quote_lines.assessments_per_term as rounds, greatest(
      ${today}, case when kind = 'renewal' then term.ends_on end,
      coalesce(${heldOn(eq(bookings.heldForQuoteId, quotes.id))}, ${wishedOn(eq(requests.quoteNumber, quotes.number))},
        case when quotes.status = 'sent' then valid_until else ${today} + ${DAYS_FROM_ACCEPTANCE_TO_TESTING}::int end)) as first offset 0) start
    cross join lateral generate_series(0, rounds - 1) round
    where ${allOf(isOpen, serviceId !== undefined && eq(quoteLines.serviceId, serviceId))}`;
}

/** What is expected up to a day, earliest first. What is overdue is expected today. */
export function waitingWork({ db, actor }: Context, last: CalendarDate, serviceId?: string): Promise<Demand[]> {
  return rowsOf(
    db,
    sql`select resource, work.id, work.name, customers.name as "customerName", days::float8, greatest(day, ${actor.today}::date)::text as "expectedOn"
      from (${soldWork(actor, serviceId)} union all ${quotedWork(actor, serviceId)}) work
      join customers on customers.id = work.customer_id where day <= ${last} order by day, work.id`,
  );
}
