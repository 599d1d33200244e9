import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { index, integer, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { REQUEST_STATUSES, type RequestStatus } from '@contract/lifecycles/requests';
import type { RequestedLine } from '@contract/schemas/requests';
import { calendarDate, optionalText, versionedColumns } from '../platform/database/columns';
import { assessments } from './assessments';
import { customerId, vendors } from './companies';
import { orderItems, orders } from './orders';
import { quotes } from './quotes';

export const requests = pgTable(
  'requests',
  {
    ...versionedColumns(),
    customerId: customerId(),
    /** Null while it is with the managers. */
    sellerId: uuid().references(() => vendors.id),
    name: text().notNull(),
    status: text({ enum: REQUEST_STATUSES }).notNull(),
    lines: jsonb().$type<RequestedLine[]>().notNull(),
    targets: optionalText(),
    earliestOn: calendarDate(),
    latestOn: calendarDate(),
    note: optionalText(),
    askedBy: optionalText(),
    email: text().notNull(),
    closeReason: optionalText(),
    /** The paid round that was left for it. */
    roundId: uuid().references(() => assessments.id, { onDelete: 'set null' }),
    /** All revisions of a quote share its number. */
    quoteNumber: integer(),
    /** Of the link that was mailed to a prospect. */
    tokenHash: text().unique(),
  },
  (table) => [index().on(table.customerId), index().on(table.roundId), index().on(table.quoteNumber)],
);

export const requestStatus = sql<RequestStatus>`(case
  when ${requests.status} <> 'open' then ${requests.status}
  when exists (select from ${quotes} where ${quotes.number} = ${requests.quoteNumber}) then 'quoted'
  when exists (select from ${assessments} where ${assessments.id} = ${requests.roundId}
    and ${assessments.stage} not in ('unscheduled', 'cancelled')) then 'scheduled'
  else 'open' end)`;

/** Whether a row of `requests` asked for this assessment: as its paid round, or as a project's first of what was quoted. */
export const askedFor = (assessmentId: SQLWrapper | string): SQL => sql`(${requests.status} = 'open' and (
  ${requests.roundId} = ${assessmentId} or ${assessmentId} in (
    select distinct on (sold.project_id) sold.id from ${quotes} quoted
    join ${orders} booked on booked.quote_id = quoted.id
    join ${orderItems} item on item.order_id = booked.id
    join ${assessments} sold on sold.id = item.assessment_id
    where quoted.number = ${requests.quoteNumber} order by sold.project_id, sold.number)))`;

export type RequestRow = typeof requests.$inferSelect;
