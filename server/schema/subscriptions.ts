import { sql } from 'drizzle-orm';
import { index, integer, pgTable, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { SUBSCRIPTION_STATUSES } from '@contract/lifecycles/subscriptions';
import { calendarDate, decimal, optionalText, versionedColumns } from '../platform/database/columns';
import { plans } from './catalog';
import { customerId, vendors } from './companies';
import { quotes, soldLineColumns } from './quotes';

export const subscriptions = pgTable(
  'subscriptions',
  {
    ...versionedColumns(),
    name: text().notNull(),
    status: text({ enum: SUBSCRIPTION_STATUSES }).notNull().default('active'),
    customerId: customerId(),
    sellerId: uuid()
      .notNull()
      .references(() => vendors.id),
    quoteId: uuid()
      .unique('subscriptions_one_per_quote')
      .references(() => quotes.id),
    planId: uuid()
      .notNull()
      .references(() => plans.id),
    currency: text().notNull(),
    purchaseOrder: optionalText(),
    startsOn: calendarDate().notNull(),
    /** The term's last day. */
    endsOn: calendarDate().notNull(),
    taxRate: decimal().notNull(),
    /** The term before this one. */
    renewsId: uuid(),
    /** How many days before the end the last reminder was due. */
    remindedAtDays: integer(),
    cancelledOn: calendarDate(),
    cancelReason: optionalText(),
  },
  (table) => [
    index().on(table.customerId),
    uniqueIndex('subscriptions_one_next_term')
      .on(table.renewsId)
      .where(sql`${table.status} <> 'cancelled'`),
  ],
);

/** The term that follows a row of `subscriptions`, unless that was cancelled. */
export const nextTermId = sql<string | null>`(select later.id from ${subscriptions} later
  where later.renews_id = ${subscriptions.id} and later.status <> 'cancelled')`;

/** Positions count up from 0 with no gaps, and a line is never changed or removed. */
export const subscriptionLines = pgTable(
  'subscription_lines',
  {
    ...soldLineColumns(),
    subscriptionId: uuid()
      .notNull()
      .references(() => subscriptions.id, { onDelete: 'cascade' }),
  },
  (table) => [index().on(table.subscriptionId), index().on(table.projectId)],
);

export type SubscriptionRow = typeof subscriptions.$inferSelect;
export type SubscriptionLineRow = typeof subscriptionLines.$inferSelect;
