import { eq, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { quoteLifecycle } from '@contract/lifecycles/quotes';
import { actsAs, SELLERS } from '@contract/roles';
import { BuyerQuote, SellerQuote, UnpricedQuote } from '@contract/schemas/quotes';
import { quoteScope, SALES_READERS } from '../../access/sales';
import { jsonRows, lookUp, referenceTo } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { plans } from '../../schema/catalogue';
import { customers, vendors } from '../../schema/companies';
import { quoteLines, quotes } from '../../schema/quotes';
import { subscriptions } from '../../schema/subscriptions';

const ofQuote = eq(quoteLines.quoteId, quotes.id);
const sumOf = (amount: SQLWrapper): SQL<number> => lookUp(sql`coalesce(sum(${amount}), 0)`, quoteLines, ofQuote);
const { id, serviceId, name, answers, days, assessmentsPerTerm, dayRate, listPrice, wholesalePrice, resalePrice } =
  quoteLines;

export const quoteResource = defineResource({
  name: 'quote',
  plural: 'quotes',
  scope: quoteScope,
  readers: SALES_READERS,
  computed: () => ({
    name: sql<string>`'Q-' || ${quotes.number} || case when ${quotes.revision} > 1 then '.' || ${quotes.revision} else '' end`,
    customer: referenceTo(customers, quotes.customerId),
    seller: referenceTo(vendors, quotes.sellerId),
    plan: referenceTo(plans, quotes.planId),
    services: lookUp<string>(
      sql`coalesce(string_agg(${name}, ', ' order by ${quoteLines.position}), '')`,
      quoteLines,
      ofQuote,
    ),
    lines: jsonRows(
      quoteLines,
      {
        id,
        serviceId,
        name,
        answers,
        days,
        assessmentsPerTerm,
        dayRate,
        listPrice,
        wholesalePrice,
        resalePrice,
        price: resalePrice,
      },
      ofQuote,
      quoteLines.position,
    ),
    subscriptionId: lookUp<string | null>(subscriptions.id, subscriptions, eq(subscriptions.quoteId, quotes.id)),
    total: sumOf(resalePrice),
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
  filters: ['status', 'kind', 'customerId', 'sellerId'],
  sort: ['-createdAt', 'name', 'customer', 'status', 'total', 'validUntil'],
  openToUnconfirmed: true,
  can: (quote, actor) => quoteLifecycle.open(quote.status, actor),
});
