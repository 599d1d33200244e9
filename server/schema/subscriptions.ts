import { index, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { SUBSCRIPTION_STATUSES } from '@contract/lifecycles/subscriptions';
import { calendarDate, optionalText, versionedColumns } from '../platform/database/columns';
import { plans } from './catalogue';
import { customerId, vendors } from './companies';
import { projects } from './projects';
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
    invoicedOn: calendarDate(),
  },
  (table) => [index().on(table.customerId)],
);

export const subscriptionLines = pgTable(
  'subscription_lines',
  {
    ...soldLineColumns(),
    subscriptionId: uuid()
      .notNull()
      .references(() => subscriptions.id, { onDelete: 'cascade' }),
    /** Null for a free-text line. */
    projectId: uuid().references(() => projects.id),
  },
  (table) => [index().on(table.subscriptionId), index().on(table.projectId)],
);

export type SubscriptionRow = typeof subscriptions.$inferSelect;
