import { eq, ne, type SQL } from 'drizzle-orm';
import { actsAs, holdsRole } from '@contract/roles';
import { ALL_ROWS, allOf, among, anyOf, NO_ROWS } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { clauses } from '../schema/clauses';
import { vendors } from '../schema/companies';
import { instalments, orders } from '../schema/orders';
import { quotes } from '../schema/quotes';
import { requests } from '../schema/requests';
import { subscriptions } from '../schema/subscriptions';
import { isVendorOf } from './companies';
import { defineOwnedScope } from './deletions';
import { sellsTo } from './standing';

export const quoteScope = defineOwnedScope('quote', quotes, (actor) => {
  if (actsAs(actor, 'manager', 'sales')) return ALL_ROWS;
  if (actor.accountType === 'vendor')
    return allOf(eq(quotes.sellerId, actor.companyId), sellsTo(actor, quotes.customerId));
  if (!holdsRole(actor, 'customer-admin')) return NO_ROWS;
  return allOf(
    eq(quotes.customerId, actor.companyId),
    ne(quotes.status, 'draft'),
    // An unconfirmed user may be the vendor's own mailbox, which must not learn what an earlier vendor charged.
    !actor.confirmed && isVendorOf(quotes.sellerId, actor),
  );
});

export const subscriptionScope = defineOwnedScope('subscription', subscriptions, (actor) => {
  if (actsAs(actor, 'manager', 'sales')) return ALL_ROWS;
  if (holdsRole(actor, 'customer-admin') && actor.confirmed) return eq(subscriptions.customerId, actor.companyId);
  return sellsTo(actor, subscriptions.customerId);
});

/** The one thing that a vendor keeps when a customer moves: the lines of its own statement. */
export const orderScope = defineScope('order', orders, (actor) => {
  if (actsAs(actor, 'sales')) return ALL_ROWS;
  return actor.accountType === 'vendor' ? eq(orders.sellerId, actor.companyId) : NO_ROWS;
});

export const instalmentScope = defineScope('instalment', instalments, (actor) =>
  orderScope.holds(actor, instalments.orderId),
);

export const requestScope = defineOwnedScope('request', requests, (actor) => {
  if (actsAs(actor, 'manager', 'sales')) return ALL_ROWS;
  if (actor.accountType === 'vendor')
    return allOf(eq(requests.sellerId, actor.companyId), sellsTo(actor, requests.customerId));
  // One that nobody answered is only the seller's own invitation.
  const isTheirs = allOf(eq(requests.customerId, actor.companyId), ne(requests.askedBy, ''));
  return holdsRole(actor, 'customer-admin') && actor.confirmed ? isTheirs : NO_ROWS;
});

/** A seller's own text, and what the firm says that it delivers and assumes. Terms are never borrowed. */
export const clausesOf = (vendorId: string): SQL =>
  anyOf(
    eq(clauses.vendorId, vendorId),
    allOf(ne(clauses.kind, 'terms'), among(clauses.vendorId, vendors.id, eq(vendors.isHouse, true))),
  );

export const clauseScope = defineScope('text', clauses, (actor) => {
  if (actsAs(actor, 'sales')) return ALL_ROWS;
  return actor.accountType === 'vendor' ? clausesOf(actor.companyId) : NO_ROWS;
});
