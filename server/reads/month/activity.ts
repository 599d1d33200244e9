import { between, eq, inArray, ne, sql, sum } from 'drizzle-orm';
import { addDays, addMonths, dateIn, firstOfMonth } from '@contract/dates';
import { t } from '@contract/i18n';
import type { FigureRow, Month } from '@contract/schemas/month';
import { loadFirm } from '../../access/firm';
import { quoteScope, subscriptionScope } from '../../access/sales';
import { ENGINEERS, loadRoster, supplyOf } from '../../modules/bookings';
import type { Context } from '../../platform/context';
import { allOf, anyOf, lookUp, selectable } from '../../platform/database/sql';
import { assessments } from '../../schema/assessments';
import { customers } from '../../schema/companies';
import { quoteLines, quoteName, quotes } from '../../schema/quotes';
import { nextTermId, subscriptionLines, subscriptions } from '../../schema/subscriptions';
import { timeEntries } from '../../schema/time';
import { users } from '../../schema/users';
import type { Period } from './earnings';

const MONTHS_OF_RENEWALS = 3;
const daysWorked = sql`${timeEntries.hours} / ${timeEntries.hoursPerDay}`;

/** Days worked against days available, up to today and from when each one joined. */
export async function utilizationIn(context: Context, { first, last }: Period): Promise<Month['utilization']> {
  const { db, actor } = context;
  const until = last < actor.today ? last : actor.today;
  if (until < first) return [];
  const worked = await db
    .select({ userId: timeEntries.userId, days: sum(daysWorked).mapWith(Number) })
    .from(timeEntries)
    .where(between(timeEntries.on, first, until))
    .groupBy(timeEntries.userId);
  const { timeZone } = await loadFirm(db);
  const roster = await loadRoster(
    context,
    first,
    until,
    anyOf(
      ENGINEERS,
      inArray(
        users.id,
        worked.map(({ userId }) => userId),
      ),
    ),
  );
  return roster.map(({ id, name, joinedAt, days }) => {
    const joinedOn = dateIn(timeZone, joinedAt);
    return {
      ...{ id, name, workedDays: worked.find(({ userId }) => userId === id)?.days ?? 0 },
      availableDays: supplyOf(days.filter(({ on }) => on >= joinedOn)).available,
    };
  });
}

export async function timeRows({ db }: Context, { first, last }: Period, userId?: string): Promise<FigureRow[]> {
  const rows = await db
    .select({ entry: timeEntries, person: users.name, customer: customers.name, test: assessments.name })
    .from(timeEntries)
    .innerJoin(users, eq(users.id, timeEntries.userId))
    .leftJoin(customers, eq(customers.id, timeEntries.customerId))
    .leftJoin(assessments, eq(assessments.id, timeEntries.assessmentId))
    .where(
      allOf(between(timeEntries.on, first, last), userId !== undefined && sql`${timeEntries.userId}::text = ${userId}`),
    )
    .orderBy(timeEntries.on, users.name);
  return rows.map(({ entry, person, customer, test }) => ({
    ...{
      on: entry.on,
      customerName: customer ?? t('Erased customers'),
      what: [person, test].filter(Boolean).join(', '),
    },
    ...{
      days: entry.hours / entry.hoursPerDay,
      currency: null,
      amount: null,
      resource: 'assessments',
      recordId: entry.assessmentId,
    },
  }));
}

/** The quotes that were answered or ran out. One that was revised or withdrawn is neither won nor lost. */
export async function decidedQuotes(
  { db, actor }: Context,
  { first, last }: Period,
): Promise<(FigureRow & { isWon: boolean })[]> {
  const { timeZone } = await loadFirm(db);
  const on = sql<string>`coalesce((${quotes.answeredAt} at time zone ${timeZone})::date, least(${quotes.validUntil}, ${actor.today}))`;
  const rows = await db
    .select({
      ...{ on: selectable(on), recordId: quotes.id, name: selectable(quoteName), status: quotes.status },
      ...{ customerName: customers.name, currency: quotes.currency },
      amount: selectable(lookUp<number>(sum(quoteLines.wholesalePrice), quoteLines, eq(quoteLines.quoteId, quotes.id))),
    })
    .from(quotes)
    .innerJoin(customers, eq(customers.id, quotes.customerId))
    .where(
      allOf(
        inArray(quotes.status, ['accepted', 'converted', 'declined', 'expired']),
        between(on, first, last),
        quoteScope.where(actor),
      ),
    )
    .orderBy(quotes.number);
  return rows.map(({ name, status, ...row }) => {
    const isWon = status === 'accepted' || status === 'converted';
    return { ...row, isWon, what: `${name}, ${isWon ? 'won' : status}`, days: null, resource: 'quotes' };
  });
}

/** Terms that end in the period's last month or the two after it and have no next one, at the firm's price for what recurs. */
export async function renewalsDue({ db, actor }: Context, { last }: Period): Promise<FigureRow[]> {
  const from = firstOfMonth(last);
  const recurring = allOf(eq(subscriptionLines.subscriptionId, subscriptions.id), eq(subscriptionLines.recurs, true));
  const rows = await db
    .select({
      ...{ on: subscriptions.endsOn, recordId: subscriptions.id, what: subscriptions.name },
      ...{ customerName: customers.name, currency: subscriptions.currency },
      amount: selectable(
        lookUp<number>(sql`coalesce(sum(${subscriptionLines.wholesalePrice}), 0)`, subscriptionLines, recurring),
      ),
    })
    .from(subscriptions)
    .innerJoin(customers, eq(customers.id, subscriptions.customerId))
    .where(
      allOf(
        between(subscriptions.endsOn, from, addDays(addMonths(from, MONTHS_OF_RENEWALS), -1)),
        ne(subscriptions.status, 'cancelled'),
        sql`${nextTermId} is null`,
        subscriptionScope.where(actor),
      ),
    )
    .orderBy(subscriptions.endsOn);
  return rows.map((row) => ({ ...row, days: null, resource: 'subscriptions' }));
}
