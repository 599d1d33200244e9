import { eq, ne, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { customerLifecycle } from '@contract/lifecycles/customers';
import { customerRecords } from '@contract/records/customers';
import { actsAs, SELLERS } from '@contract/roles';
import { CustomerAccount, CustomerSummary, OwnCustomer } from '@contract/schemas/customers';
import { assessmentScope } from '../../access/assessments';
import { customerScope, vendorScope } from '../../access/companies';
import { projectScope } from '../../access/projects';
import { quoteScope, subscriptionScope } from '../../access/sales';
import { userScope } from '../../access/users';
import type { Actor } from '../../platform/actor';
import { allOf, countRows, lookUp, referenceTo } from '../../platform/database/sql';
import { nextState } from '../../platform/moves';
import { defineResource } from '../../platform/resource/resource';
import type { RecordTable, Scope } from '../../platform/scope';
import { customers, vendors } from '../../schema/companies';
import { subscriptions } from '../../schema/subscriptions';
import { users } from '../../schema/users';
import { duplicateWarnings } from './duplicates';
export const vendorsPath = { path: 'vendors', scope: vendorScope } as const;

function countOf(scope: Scope<RecordTable & { customerId: PgColumn }>, actor: Actor, only?: SQL): SQL<number> {
  return countRows(scope.table, allOf(eq(scope.table.customerId, customers.id), scope.where(actor), only));
}

export const customerResource = defineResource(customerRecords, {
  scope: customerScope,
  computed: (actor) => ({
    vendor: referenceTo(vendors, customers.vendorId),
    isDirect: lookUp<boolean>(vendors.isHouse, vendors, eq(vendors.id, customers.vendorId)),
    projectCount: countOf(projectScope, actor),
    assessmentCount: countOf(assessmentScope, actor),
    quoteCount: countOf(quoteScope, actor),
    subscriptionCount: countOf(subscriptionScope, actor),
    userCount: countOf(userScope, actor, ne(users.status, 'removed')),
  }),
  viewFor(actor) {
    if (actsAs(actor, ...SELLERS, 'manager')) return CustomerAccount;
    return actsAs(actor, 'customer-admin') ? OwnCustomer : CustomerSummary;
  },
  isSearchIndexed: true,
  isReimported: true,
  bulk: ['industry', 'status', 'contactName', 'contactEmail', 'billingEmail'],
  async beforeUpdate({ actor, db, origin }, customer, { status = customer.status }) {
    // One that was made live by a slip can go back, until it has bought something.
    const isSlip =
      origin.through === 'undo' && !(await db.$count(subscriptions, eq(subscriptions.customerId, customer.id)));
    if (status !== customer.status && !isSlip) {
      const isMakingLive = status === 'live' && customer.status !== 'archived';
      const move = status === 'archived' ? 'archive' : isMakingLive ? 'makeLive' : 'restore';
      nextState(customerLifecycle, move, customer.status, actor);
    }
  },
  warningsFor: duplicateWarnings,
  can: (customer, actor) => [
    ...(actsAs(actor, ...SELLERS, 'customer-admin') ? ['edit'] : []),
    ...(actsAs(actor, ...SELLERS) && customer.status !== 'archived' ? ['quote'] : []),
    ...(actsAs(actor, 'sales', 'vendor-admin') && customer.status !== 'archived' ? ['subscribe'] : []),
    ...(actsAs(actor, 'manager', 'sales', 'vendor-admin', 'customer-admin') ? ['invite'] : []),
    ...(actsAs(actor, 'customer-admin') ? ['share'] : []),
    ...(actsAs(actor, 'admin') ? ['merge'] : []),
    ...customerLifecycle.open(customer.status, actor),
  ],
});
