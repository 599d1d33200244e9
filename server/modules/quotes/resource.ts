import { eq, getTableColumns, ne, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { quoteLifecycle } from '@contract/lifecycles/quotes';
import { actsAs, SELLERS } from '@contract/roles';
import { BuyerQuote, SellerQuote, UnpricedQuote } from '@contract/schemas/quotes';
import { quoteScope, SALES_READERS } from '../../access/sales';
import { adminsOf } from '../../access/sales-contacts';
import { allOf, anyOf, jsonObject, jsonRows, lookUp, referenceTo, someRow } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { customers, vendors } from '../../schema/companies';
import { orders } from '../../schema/orders';
import { quoteLines, quoteName, quotes } from '../../schema/quotes';
import { users } from '../../schema/users';

const ofQuote = eq(quoteLines.quoteId, quotes.id);
const sumOf = (amount: SQLWrapper): SQL<number> => lookUp(sql`coalesce(sum(${amount}), 0)`, quoteLines, ofQuote);
const { name, wholesalePrice, resalePrice, listPrice } = quoteLines;

export const quoteResource = defineResource({
  name: 'quote',
  plural: 'quotes',
  scope: quoteScope,
  readers: SALES_READERS,
  computed: () => ({
    name: quoteName,
    customer: referenceTo(customers, quotes.customerId),
    seller: referenceTo(vendors, quotes.sellerId),
    isDirect: lookUp<boolean>(vendors.isHouse, vendors, eq(vendors.id, quotes.sellerId)),
    plan: jsonObject({ id: quotes.planId, name: quotes.planName }),
    services: lookUp<string>(
      sql`coalesce(string_agg(${name}, ', ' order by ${quoteLines.position}), '')`,
      quoteLines,
      ofQuote,
    ),
    lines: jsonRows(quoteLines, { ...getTableColumns(quoteLines), price: resalePrice }, ofQuote, quoteLines.position),
    subscriptionId: lookUp<string | null>(orders.subscriptionId, orders, eq(orders.quoteId, quotes.id)),
    canBeMailed: anyOf(
      someRow(users, adminsOf(quotes.customerId)),
      someRow(customers, allOf(eq(customers.id, quotes.customerId), ne(customers.contactEmail, ''))),
    ),
    subtotal: sumOf(resalePrice),
    total: sql<number>`(${sumOf(resalePrice)} + ${quotes.tax})`,
    listTotal: sumOf(listPrice),
    wholesaleTotal: sumOf(wholesalePrice),
    margin: sumOf(sql`${resalePrice} - ${wholesalePrice}`),
  }),
  views: [UnpricedQuote, BuyerQuote, SellerQuote],
  viewFor(actor) {
    if (actsAs(actor, ...SELLERS)) return SellerQuote;
    return actor.accountType === 'customer' ? BuyerQuote : UnpricedQuote;
  },
  search: ['name', 'customer', 'services'],
  filters: ['status', 'kind', 'customerId', 'sellerId', 'number', 'forSubscriptionId'],
  sort: ['-createdAt', 'name', 'customer', 'status', 'total', 'validUntil'],
  exported: [
    ...['name', 'customer', 'seller', 'kind', 'status', 'plan', 'services', 'currency', 'subtotal', 'tax', 'total'],
    ...['listTotal', 'wholesaleTotal', 'margin', 'createdAt', 'sentAt', 'validUntil', 'answeredAt', 'answeredByName'],
    ...['purchaseOrder', 'declineReason'],
  ],
  openToUnconfirmed: true,
  can: (quote, actor) => quoteLifecycle.open(quote.status, actor),
});
