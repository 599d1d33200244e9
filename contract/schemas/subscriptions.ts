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
  assessmentsUsed: z.int(),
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
  sellerId: Id,
  seller: Reference,
  quoteId: Id.nullable(),
  planId: Id,
  plan: Reference,
  startsOn: CalendarDate,
  endsOn: CalendarDate,
  projects: z.array(Reference),
  lines: z.array(UnpricedLine),
});

export const BuyerSubscription = UnpricedSubscription.extend({
  lines: z.array(BuyerLine),
  currency: z.string(),
  total: Money.nullable(),
});

export const SellerSubscription = BuyerSubscription.extend({
  lines: z.array(SellerLine),
  wholesaleTotal: Money.nullable(),
});

export type Subscription = Omit<AnyView<typeof UnpricedSubscription, typeof SellerSubscription>, 'lines'> & {
  lines: SubscriptionLine[];
};
