import { z } from 'zod';
import { SUBSCRIPTION_STATUSES } from '../lifecycles/subscriptions';
import { type AnyView, CalendarDate, Id, Money, Reference, VersionedRecord } from './common';

const UnpricedLine = z.object({
  id: Id,
  name: z.string(),
  projectId: Id.nullable(),
  project: Reference.nullable(),
  days: z.number(),
  assessmentsPerTerm: z.int(),
  /** Those whose testing has begun, and those that only have dates. */
  assessmentsUsed: z.int(),
  assessmentsBooked: z.int(),
  /** Given up by the customer, or cancelled with the subscription. */
  assessmentsCancelled: z.int(),
  assessmentsLeft: z.int(),
});
// Prices are null for a vendor that took the customer over from the seller.
const BuyerLine = UnpricedLine.extend({ price: Money.nullable() });
const SellerLine = BuyerLine.extend({ wholesalePrice: Money.nullable() });
export type SubscriptionLine = AnyView<typeof UnpricedLine, typeof SellerLine>;

export const UnpricedSubscription = VersionedRecord.extend({
  name: z.string(),
  status: z.enum(SUBSCRIPTION_STATUSES),
  customerId: Id,
  customer: Reference,
  /** Both are null for a vendor that took the customer over from the seller. */
  sellerId: Id.nullable(),
  seller: Reference.nullable(),
  quoteId: Id.nullable(),
  planId: Id,
  plan: Reference,
  startsOn: CalendarDate,
  endsOn: CalendarDate,
  cancelledOn: CalendarDate.nullable(),
  /** The terms before and after this one. */
  renewsId: Id.nullable(),
  renewedById: Id.nullable(),
  projects: z.array(Reference),
  lines: z.array(UnpricedLine),
});

export const BuyerSubscription = UnpricedSubscription.extend({
  lines: z.array(BuyerLine),
  currency: z.string(),
  purchaseOrder: z.string().nullable(),
  /** Before tax. */
  total: Money.nullable(),
});

export const SellerSubscription = BuyerSubscription.extend({
  lines: z.array(SellerLine),
  wholesaleTotal: Money.nullable(),
  taxRate: z.number(),
  cancelReason: z.string().nullable(),
  /** Null until the firm has invoiced all of it. */
  invoicedOn: CalendarDate.nullable(),
});

export type Subscription = Omit<AnyView<typeof UnpricedSubscription, typeof SellerSubscription>, 'lines'> & {
  lines: SubscriptionLine[];
};
