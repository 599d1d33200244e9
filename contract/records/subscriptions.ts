import { z } from 'zod';
import { defineRecords } from '../resource/records';
import { BuyerSubscription, SellerSubscription, UnpricedSubscription } from '../schemas/subscriptions';
import { SALES_READERS } from './quotes';

export const subscriptionRecords = defineRecords('subscriptions', {
  readers: SALES_READERS,
  views: [UnpricedSubscription, BuyerSubscription, SellerSubscription],
  under: ['customers'],
  search: ['name', 'customer'],
  filters: ['status', 'customerId', 'sellerId'],
  namedFilters: { endsWithinDays: z.coerce.number().int().min(0).max(3650) },
  sort: ['endsOn', 'name', 'customer', 'status', 'startsOn', 'total'],
});

declare module '../api' {
  interface Declared {
    subscriptionRecords: typeof subscriptionRecords.calls;
  }
}
