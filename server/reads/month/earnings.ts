import { sql, type SQL } from 'drizzle-orm';
import type { CalendarDate } from '@contract/dates';
import { t } from '@contract/i18n';
import type { Dimension, Earnings, FigureRow, RowsQuery } from '@contract/schemas/month';
import type { Context } from '../../platform/context';
import { allOf, rowsOf } from '../../platform/database/sql';

export interface Period {
  first: CalendarDate;
  last: CalendarDate;
}

/** Each round's price on the day of its delivery. */
const EARNED = sql`select item.earned_on as day, 'revenue' as part, item.order_id, item.customer_id,
    coalesce(services.name, 'Other charges') as service, coalesce(assessments.name, item.name) as what,
    item.bought as amount, null::numeric as days, item.assessment_id
  from order_items item left join services on services.id = item.service_id left join assessments on assessments.id = item.assessment_id
  where item.earned_on is not null`;

/** An order never counts for more than is left of it, so a credit shows only as far as it reaches what was earned. */
const CREDITED = sql`select day, 'revenue', order_id, customer_id,
    (select case when count(distinct services.name) = 1 then min(services.name) else 'Other charges' end
      from order_items item join services on services.id = item.service_id where item.order_id = steps.order_id),
    'Credit', earlier - excess, null, null
  from (
    select *, lag(excess, 1, 0::numeric) over (partition by order_id order by day) as earlier from (
      select order_id, orders.customer_id, day, greatest(0, sum(sum(used)) over (partition by order_id order by day) - orders.bought) as excess
      from (
        select order_id, earned_on as day, bought as used from order_items
          where earned_on is not null and order_id in (select order_id from instalments where kind = 'credit')
        union all select order_id, due_on, -amount from instalments where kind = 'credit'
      ) events join orders on orders.id = order_id group by order_id, orders.id, day
    ) running
  ) steps where excess <> earlier`;

/** Each rate with the day on which the next takes over. */
const RATES = sql`(select *, lead(starts_on, 1, 'infinity'::date) over (partition by user_id, currency order by starts_on) as ends_before from cost_rates)`;

const holdsOnTheDay = (rate: SQL): SQL => sql`${rate}.currency = coalesce(sold.currency, (select currency from firm))
  and ${rate}.starts_on <= entry."on" and entry."on" < ${rate}.ends_before`;

/** One person's days on one round, in one month and at one rate. Only a rate in the order's own currency prices them. */
const WORKED = sql`(select entry.user_id, entry.round_key, entry.assessment_id, entry.customer_id, max(entry."on") as last_on,
    sum(entry.hours) / entry.hours_per_day as days, coalesce(own.day_cost, usual.day_cost) as day_cost
  from time_entries entry
  left join (select distinct round_key, currency from order_items join orders on orders.id = order_id) sold on sold.round_key = entry.round_key
  left join ${RATES} own on own.user_id = entry.user_id and ${holdsOnTheDay(sql`own`)}
  left join ${RATES} usual on usual.user_id is null and ${holdsOnTheDay(sql`usual`)}
  group by entry.user_id, entry.round_key, entry.assessment_id, entry.customer_id, entry.hours_per_day,
    date_trunc('month', entry."on"::timestamp), coalesce(own.day_cost, usual.day_cost))`;

/**
 * Days count with their round's revenue, and have no date until then. Services that are tested together share them by
 * their days sold.
 */
const SPENT = sql`select
    case when item.id is null or item.is_credited or (item.earned_on is null and item.assessment_id is null) then last_on
      when item.earned_on is not null then greatest(last_on, item.earned_on) end,
    'cost', item.order_id, worked.customer_id, coalesce(services.name, 'Unbilled work'), concat_ws(', ', users.name, assessments.name),
    round(worked.days * coalesce(share, 1) * day_cost), worked.days * coalesce(share, 1), worked.assessment_id
  from ${WORKED} worked
  left join users on users.id = worked.user_id
  left join assessments on assessments.id = worked.assessment_id
  left join (
    select *, coalesce(days / nullif(sum(days) over round, 0), 1.0 / count(*) over round) as share
    from order_items window round as (partition by round_key)
  ) item on item.round_key = worked.round_key
  left join services on services.id = item.service_id`;

/** A round that was tested and has no hours did not cost nothing: its days sold count as days of unknown cost. */
const UNRECORDED = sql`select item.earned_on, 'cost', item.order_id, item.customer_id, services.name, 'No hours entered, ' || assessments.name,
    null, item.days, item.assessment_id
  from order_items item join services on services.id = item.service_id join assessments on assessments.id = item.assessment_id
  where item.earned_on is not null and assessments.stage <> 'cancelled'
    and not exists (select from time_entries entry where entry.assessment_id = item.assessment_id)`;

const MONEY = sql`(select entries.*, coalesce(orders.currency, (select currency from firm)) as currency,
    to_char(day, 'YYYY-MM') as month_key, to_char(day, 'YYYY-MM') as month_name, service as service_key, service as service_name,
    coalesce(vendors.id::text, '') as partner_key, coalesce(vendors.name, 'Unknown') as partner_name,
    coalesce(customers.id::text, orders.customer_name, '') as customer_key,
    coalesce(customers.name, orders.customer_name, 'Erased customers') as customer_name
  from (${EARNED} union all ${CREDITED} union all ${SPENT} union all ${UNRECORDED}) entries
  left join orders on orders.id = entries.order_id
  left join customers on customers.id = entries.customer_id
  left join vendors on vendors.id = coalesce(orders.seller_id, customers.vendor_id)) money`;

const within = ({ first, last }: Period): SQL => sql`day between ${first} and ${last}`;

type Cell = Record<`${Dimension}_${'key' | 'name'}` | 'currency', string> &
  Record<'revenue' | 'cost' | 'uncosted' | 'days', number>;

/** A period's amounts by month, service, partner and customer at once. Those with no month are in progress. */
export function cellsOf({ db }: Context, period: Period): Promise<Cell[]> {
  const keys = sql`currency, month_key, month_name, service_key, service_name, partner_key, partner_name, customer_key, customer_name`;
  const total = (value: SQL, where: SQL): SQL => sql`coalesce(sum(${value}) filter (where ${where}), 0)::float8`;
  return rowsOf(
    db,
    sql`select ${keys}, ${total(sql`amount`, sql`part = 'revenue'`)} as revenue, ${total(sql`amount`, sql`part = 'cost'`)} as cost,
      ${total(sql`days`, sql`amount is null`)} as uncosted, ${total(sql`days`, sql`true`)} as days
      from ${MONEY} where day is null or ${within(period)} group by ${keys}`,
  );
}

/** Each currency on its own. */
export function earningsBy(cells: Cell[], by?: Dimension): Earnings[] {
  const sums = new Map<string, Earnings>();
  for (const cell of cells) {
    const [key, name] = by ? [cell[`${by}_key`], cell[`${by}_name`]] : ['', t('Total')];
    const { currency } = cell;
    const sum = sums.get(`${currency} ${key}`) ?? {
      key,
      name,
      currency,
      revenue: 0,
      cost: 0,
      margin: 0,
      uncostedDays: 0,
    };
    const [revenue, cost, uncostedDays] = [
      sum.revenue + cell.revenue,
      sum.cost + cell.cost,
      sum.uncostedDays + cell.uncosted,
    ];
    sums.set(`${currency} ${key}`, {
      ...sum,
      revenue,
      cost,
      uncostedDays,
      margin: uncostedDays > 0 ? null : revenue - cost,
    });
  }
  const order = (a: Earnings, b: Earnings): number =>
    by === 'month' ? b.key.localeCompare(a.key) : b.revenue - a.revenue;
  return [...sums.values()].toSorted((a, b) => a.currency.localeCompare(b.currency) || order(a, b));
}

export function moneyRows(
  { db }: Context,
  period: Period,
  { figure, by, key, currency }: RowsQuery,
): Promise<FigureRow[]> {
  const where = allOf(
    figure === 'progress' ? sql`day is null` : within(period),
    (figure === 'revenue' || figure === 'cost') && sql`part = ${figure}`,
    by !== undefined && by !== 'person' && sql`${sql.identifier(`${by}_key`)} = ${key ?? ''}`,
    currency !== undefined && sql`currency = ${currency}`,
  );
  return rowsOf(
    db,
    sql`select coalesce(day, ${period.last})::text as "on", customer_name as "customerName", what, round(days, 3)::float8 as days, currency,
      (case when part = 'cost' and ${figure === 'margin'} then -amount else amount end)::float8 as amount,
      case when assessment_id is null then 'orders' else 'assessments' end as resource, coalesce(assessment_id, order_id) as "recordId"
      from ${MONEY} where ${where} order by part desc, day, customer_name, what`,
  );
}
