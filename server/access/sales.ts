import { eq, ne } from 'drizzle-orm';
import { actsAs, holdsRole, SELLERS } from '@contract/roles';
import { ALL_ROWS, allOf, NO_ROWS } from '../platform/database/sql';
import { defineScope } from '../platform/scope';
import { orders } from '../schema/orders';
import { quotes } from '../schema/quotes';
import { subscriptions } from '../schema/subscriptions';
import { isVendorOf } from './companies';
import { defineOwnedScope } from './deletions';
import { sellsTo } from './standing';

export const SALES_READERS = [...SELLERS, 'manager', 'customer-admin'] as const;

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
