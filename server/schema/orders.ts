import { index, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { calendarDate, money, optionalText, versionedColumns } from '../platform/database/columns';
import { customerId, vendors } from './companies';
import { quotes } from './quotes';
import { subscriptions } from './subscriptions';

/** One sale: a subscription's start, or a change to it. It is a line to invoice and a line of the seller's statement. */
export const orders = pgTable(
  'orders',
  {
    ...versionedColumns(),
    customerId: customerId(),
    sellerId: uuid()
      .notNull()
      .references(() => vendors.id),
    subscriptionId: uuid()
      .notNull()
      .references(() => subscriptions.id, { onDelete: 'cascade' }),
    quoteId: uuid()
      .unique('orders_one_per_quote')
      .references(() => quotes.id, { onDelete: 'cascade' }),
    name: text().notNull(),
    /** As it was on the day, since the seller may no longer see the customer. */
    customerName: text().notNull(),
    soldOn: calendarDate().notNull(),
    currency: text().notNull(),
    bought: money(),
    resold: money(),
    /** On what the customer pays. */
    resaleTax: money(),
    purchaseOrder: optionalText(),
    invoicedOn: calendarDate(),
  },
  (table) => [index().on(table.sellerId), index().on(table.subscriptionId)],
);
