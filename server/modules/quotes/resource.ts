import { eq, getTableColumns, gte, inArray, isNotNull, ne, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { quoteLifecycle } from '@contract/lifecycles/quotes';
import { quoteRecords } from '@contract/records/quotes';
import { actsAs, SELLERS } from '@contract/roles';
import { BuyerQuote, SellerQuote, UnpricedQuote } from '@contract/schemas/quotes';
import { signersOf } from '../../access/contacts';
import { quoteScope } from '../../access/sales';
import { adminsOf } from '../../access/sales-contacts';
import { allOf, anyOf, jsonObject, jsonRows, lookUp, referenceTo, someRow } from '../../platform/database/sql';
import { defineResource } from '../../platform/resource/resource';
import { customers, vendors } from '../../schema/companies';
import { contacts } from '../../schema/contacts';
import { orders } from '../../schema/orders';
import { quoteLines, quoteName, quotes } from '../../schema/quotes';
import { subscriptionLines } from '../../schema/subscriptions';
import { users } from '../../schema/users';
import { presentTerms } from './statement';

const ofQuote = eq(quoteLines.quoteId, quotes.id);
const sumOf = (amount: SQLWrapper): SQL<number> => lookUp(sql`coalesce(sum(${amount}), 0)`, quoteLines, ofQuote);
const { name, wholesalePrice, resalePrice, listPrice } = quoteLines;

const isOmitted = allOf(
  eq(quotes.kind, 'renewal'),
  inArray(quotes.status, ['sent', 'accepted']),
  eq(subscriptionLines.subscriptionId, quotes.forSubscriptionId),
  gte(subscriptionLines.position, quotes.renewedLines),
  isNotNull(subscriptionLines.serviceId),
);
const SELLING_MOVES = ['edit', 'send', 'accept', 'mailLink', 'revise', 'convert'];

export const quoteResource = defineResource(quoteRecords, {
  scope: quoteScope,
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
      someRow(contacts, signersOf(quotes.customerId)),
      someRow(customers, allOf(eq(customers.id, quotes.customerId), ne(customers.contactEmail, ''))),
    ),
    omits: lookUp<string[]>(
      sql`coalesce(jsonb_agg(${subscriptionLines.name} order by ${subscriptionLines.position}), '[]')`,
      subscriptionLines,
      isOmitted,
    ),
    customerArchived: someRow(customers, allOf(eq(customers.id, quotes.customerId), eq(customers.status, 'archived'))),
    legalTerms: sql`(case when ${quotes.status} = 'draft' then ${presentTerms} else ${quotes.legalTerms} end)`,
    subtotal: sumOf(resalePrice),
    total: sql<number>`(${sumOf(resalePrice)} + ${quotes.tax})`,
    listTotal: sumOf(listPrice),
    wholesaleTotal: sumOf(wholesalePrice),
    margin: sumOf(sql`${resalePrice} - ${wholesalePrice}`),
  }),
  viewFor(actor) {
    if (actsAs(actor, ...SELLERS)) return SellerQuote;
    return actor.accountType === 'customer' ? BuyerQuote : UnpricedQuote;
  },
  exported: [
    'name',
    'customer',
    'seller',
    'kind',
    'status',
    'plan',
    'services',
    'currency',
    'subtotal',
    'tax',
    'total',
    'listTotal',
    'wholesaleTotal',
    'margin',
    'createdAt',
    'sentAt',
    'validUntil',
    'answeredAt',
    'answeredByName',
    'purchaseOrder',
    'declineReason',
  ],
  openToUnconfirmed: true,
  can: ({ status, customerArchived }, actor) =>
    quoteLifecycle.open(status, actor).filter((move) => !(customerArchived && SELLING_MOVES.includes(move))),
});
