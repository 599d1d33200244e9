import { z } from 'zod';
import { SUBSCRIPTION_STATUSES } from '../lifecycles/subscriptions';
import { type AnyView, CalendarDate, Id, Money, SignedMoney, VersionedRecord } from './common';

/** All that a partner keeps of a sale once the customer has moved to another. */
export const StatementLine = VersionedRecord.extend({
  soldOn: CalendarDate,
  month: z.string(),
  name: z.string(),
  customerName: z.string(),
  currency: z.string(),
  bought: Money,
  resold: Money,
  margin: SignedMoney,
  invoicedOn: CalendarDate.nullable(),
});

/** The firm bills the partner for what it bought, and a direct customer for its price and tax. */
export const InvoiceLine = StatementLine.extend({
  sellerId: Id,
  subscriptionId: Id,
  subscriptionStatus: z.enum(SUBSCRIPTION_STATUSES),
  invoiced: z.boolean(),
  billTo: z.string(),
  billingAddress: z.string(),
  billingEmail: z.string(),
  taxId: z.string(),
  purchaseOrder: z.string(),
  tax: Money,
  amountDue: Money,
});

export type Order = AnyView<typeof StatementLine, typeof InvoiceLine>;

export const StatementMonth = StatementLine.pick({
  month: true,
  currency: true,
  bought: true,
  resold: true,
  margin: true,
});
export type StatementMonth = z.infer<typeof StatementMonth>;
