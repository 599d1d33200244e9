import { boolean, index, integer, jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { INSTALMENT_KINDS, type Buyer } from '@contract/schemas/orders';
import { calendarDate, decimal, money, optionalText, versionedColumns } from '../platform/database/columns';
import { assessments } from './assessments';
import { services } from './catalog';
import { keptCustomerId, vendors } from './companies';
import { quotes } from './quotes';
import { subscriptionLines, subscriptions } from './subscriptions';

// The firm's books. They outlive the customer, and triggers refuse any change to an amount.

/** One sale: a subscription's start, or a change to it. It is a line of the seller's statement. */
export const orders = pgTable(
  'orders',
  {
    ...versionedColumns(),
    customerId: keptCustomerId(),
    sellerId: uuid()
      .notNull()
      .references(() => vendors.id),
    subscriptionId: uuid().references(() => subscriptions.id, { onDelete: 'set null' }),
    quoteId: uuid()
      .unique('orders_one_per_quote')
      .references(() => quotes.id, { onDelete: 'set null' }),
    name: text().notNull(),
    /** These five are as they were on the day. */
    customerName: text().notNull(),
    quoteName: optionalText(),
    termStartsOn: calendarDate().notNull(),
    termEndsOn: calendarDate().notNull(),
    buyer: jsonb().$type<Buyer>().notNull(),
    soldOn: calendarDate().notNull(),
    currency: text().notNull(),
    bought: money(),
    resold: money(),
    /** On what the customer pays. */
    resaleTax: money(),
    purchaseOrder: optionalText(),
  },
  (table) => [index().on(table.sellerId), index().on(table.subscriptionId), index().on(table.customerId)],
);

const partOfOrder = () => ({
  orderId: uuid()
    .notNull()
    .references(() => orders.id),
  customerId: keptCustomerId(),
  assessmentId: uuid().references(() => assessments.id, { onDelete: 'set null' }),
});

/** One round of a sold line, with its part of the price, or a free-text line. An order's items add up to it. */
export const orderItems = pgTable(
  'order_items',
  {
    id: uuid().primaryKey().defaultRandom(),
    ...partOfOrder(),
    /** Its assessment's id, which still joins it to the hours worked once the customer is erased. */
    roundKey: uuid(),
    lineId: uuid().references(() => subscriptionLines.id, { onDelete: 'set null' }),
    /** Null for a free-text line. */
    serviceId: uuid().references(() => services.id),
    name: text().notNull(),
    days: decimal().notNull(),
    bought: money(),
    resold: money(),
    /** The day on which it was delivered or given up. Free text goes with the order's first such round. */
    earnedOn: calendarDate(),
    /** Cancelled with its subscription. */
    isCredited: boolean().notNull().default(false),
  },
  (table) =>
    [table.orderId, table.assessmentId, table.roundKey, table.lineId, table.earnedOn].map((column) =>
      index().on(column),
    ),
);

/** The ledger: what is owed for an order and when, and the credits against that. */
export const instalments = pgTable(
  'instalments',
  {
    ...versionedColumns(),
    ...partOfOrder(),
    position: integer().notNull(),
    kind: text({ enum: INSTALMENT_KINDS }).notNull(),
    name: text().notNull(),
    /** Both are negative in a credit. */
    amount: money(),
    tax: money(),
    /** The instalment that a credit is against. */
    againstId: uuid(),
    /** A credit is deducted from an instalment that was not invoiced yet. Otherwise it needs a credit note. */
    isDeducted: boolean().notNull().default(false),
    /** Whether a credit is for cancelled items, or a correction. */
    isCancellation: boolean().notNull().default(false),
    /** What a credit takes off the price that the customer pays. */
    resaleCredit: money().default(0),
    reason: optionalText(),
    dueOn: calendarDate(),
    invoicedOn: calendarDate(),
    invoiceNumber: optionalText(),
    /** As on its invoice. */
    buyer: jsonb().$type<Buyer>(),
    paidOn: calendarDate(),
  },
  (table) => [table.orderId, table.assessmentId, table.againstId].map((column) => index().on(column)),
);

export type OrderRow = typeof orders.$inferSelect;
export type OrderItemRow = typeof orderItems.$inferSelect;
export type InstalmentRow = typeof instalments.$inferSelect;
