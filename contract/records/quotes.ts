import { defineRecords } from '../resource/records';
import { SELLERS } from '../roles';
import { BuyerQuote, SellerQuote, UnpricedQuote } from '../schemas/quotes';

export const SALES_READERS = [...SELLERS, 'manager', 'customer-admin'] as const;

export const quoteRecords = defineRecords('quotes', {
  readers: SALES_READERS,
  views: [UnpricedQuote, BuyerQuote, SellerQuote],
  under: ['customers'],
  search: ['name', 'customer', 'services'],
  filters: ['status', 'kind', 'customerId', 'sellerId', 'number', 'forSubscriptionId'],
  sort: ['-createdAt', 'name', 'customer', 'status', 'total', 'validUntil'],
});

declare module '../api' {
  interface Declared {
    quoteRecords: typeof quoteRecords.calls;
  }
}
