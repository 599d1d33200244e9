import { z } from 'zod';
import { t } from '../i18n';
import { SUBSCRIPTION_STATUSES } from '../lifecycles/subscriptions';
import { Amount, type AnyView, CalendarDate, Id, Money, ShortText, SignedMoney, VersionedRecord } from './common';

export const PAYMENT_DUES = ['signing', 'delivery', 'monthly'] as const;
export const INSTALMENT_KINDS = [...PAYMENT_DUES, 'credit'] as const;
/** A credit is `deducted` from an instalment that was not invoiced yet, and one with nothing left is `void`. */
export const INSTALMENT_STATES = ['due', 'upcoming', 'invoiced', 'paid', 'deducted', 'void'] as const;

export const PaymentStep = z.object({
  due: z.enum(PAYMENT_DUES),
  percent: z.number().min(0.01).max(100).multipleOf(0.01),
});
export type PaymentStep = z.infer<typeof PaymentStep>;

export const PaymentSchedule = z
  .array(PaymentStep)
  .min(1)
  .max(PAYMENT_DUES.length)
  .refine((steps) => new Set(steps.map(({ due }) => due)).size === steps.length, {
    error: () => t('Name each time of payment only once.'),
  })
  .refine((steps) => steps.reduce((sum, { percent }) => sum + Math.round(percent * 100), 0) === 10_000, {
    error: () => t('The payments must add up to 100%.'),
  });

/** Whom the firm bills: the partner, or a direct customer. */
export const Buyer = z.object({
  billTo: z.string(),
  billingAddress: z.string(),
  billingEmail: z.string(),
  taxId: z.string(),
});
export type Buyer = z.infer<typeof Buyer>;

const Sold = z.object({
  customerName: z.string(),
  quoteName: z.string(),
  termStartsOn: CalendarDate,
  termEndsOn: CalendarDate,
  currency: z.string(),
});

/** All that a partner keeps of a sale once the customer has moved to another. Amounts are before tax. */
export const StatementLine = VersionedRecord.extend({
  ...Sold.shape,
  soldOn: CalendarDate,
  month: z.string(),
  name: z.string(),
  /** As it was sold. */
  bought: Money,
  resold: Money,
  margin: SignedMoney,
  credited: Money,
  /** After credits. */
  netBought: Money,
  netResold: Money,
  netMargin: SignedMoney,
  /** Null once the customer is erased. */
  subscriptionStatus: z.enum(SUBSCRIPTION_STATUSES).nullable(),
  /** Null until all of it is invoiced. */
  invoicedOn: CalendarDate.nullable(),
});

/** The firm bills the partner for what it bought, and a direct customer for its price and tax. */
export const InvoiceLine = StatementLine.extend({
  ...Buyer.shape,
  sellerId: Id,
  customerId: Id.nullable(),
  subscriptionId: Id.nullable(),
  invoiced: z.boolean(),
  purchaseOrder: z.string(),
  /** Both are after credits. */
  tax: Money,
  amountDue: Money,
});
export type Order = AnyView<typeof StatementLine, typeof InvoiceLine>;

/** A row of the ledger. A credit's amounts are negative. */
export const OwedInstalment = VersionedRecord.extend({
  ...Sold.shape,
  orderId: Id,
  position: z.int(),
  /** Names it in an accounting program until it has an invoice number. */
  reference: z.string(),
  name: z.string(),
  services: z.string(),
  kind: z.enum(INSTALMENT_KINDS),
  state: z.enum(INSTALMENT_STATES),
  reason: z.string(),
  subscriptionStatus: z.enum(SUBSCRIPTION_STATUSES).nullable(),
  /** As it was booked. */
  amount: SignedMoney,
  tax: SignedMoney,
  /** What goes on its invoice, after the credits that were deducted from it. */
  netAmount: SignedMoney,
  netTax: SignedMoney,
  amountDue: SignedMoney,
  /** Null while it waits for a delivery. */
  dueOn: CalendarDate.nullable(),
  invoicedOn: CalendarDate.nullable(),
  invoiceNumber: z.string(),
  paidOn: CalendarDate.nullable(),
});
export const BilledInstalment = OwedInstalment.extend({ ...Buyer.shape, sellerId: Id, purchaseOrder: z.string() });
export type Instalment = AnyView<typeof OwedInstalment, typeof BilledInstalment>;

export const InstalmentMarks = z.object({
  invoicedOn: CalendarDate.nullable(),
  invoiceNumber: ShortText,
  paidOn: CalendarDate.nullable(),
});

export const Credit = z.object({
  amount: Amount.min(1, { error: () => t('Enter an amount above zero.') }).describe('In minor units, before tax'),
  reason: ShortText.min(1, { error: () => t('Give a reason.') }),
});
export type Credit = z.infer<typeof Credit>;

/** The sales of one month, after their credits. */
export const StatementMonth = StatementLine.pick({
  month: true,
  currency: true,
  bought: true,
  resold: true,
  margin: true,
  credited: true,
});
export type StatementMonth = z.infer<typeof StatementMonth>;
