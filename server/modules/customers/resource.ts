import { eq, ne, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { customerLifecycle } from '@contract/lifecycles/customers';
import { actsAs, ROLES, SELLERS } from '@contract/roles';
import {
  CustomerAccount,
  CustomerSummary,
  OwnCustomer,
  OwnCustomerChanges,
  SellerCustomerChanges,
  StaffCustomerChanges,
} from '@contract/schemas/customers';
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
import { users } from '../../schema/users';
import { duplicateWarnings } from './duplicates';

export const CUSTOMER_READERS = ROLES.filter((role) => role !== 'proofreader');
export const vendorsPath = { path: 'vendors', scope: vendorScope };

function countOf(scope: Scope<RecordTable & { customerId: PgColumn }>, actor: Actor, only?: SQL): SQL<number> {
  return countRows(scope.table, allOf(eq(scope.table.customerId, customers.id), scope.where(actor), only));
}

export const customerResource = defineResource({
  name: 'customer',
  plural: 'customers',
  scope: customerScope,
  readers: CUSTOMER_READERS,
  computed: (actor) => ({
    vendor: referenceTo(vendors, customers.vendorId),
    isDirect: lookUp<boolean>(vendors.isHouse, vendors, eq(vendors.id, customers.vendorId)),
    projectCount: countOf(projectScope, actor),
    assessmentCount: countOf(assessmentScope, actor),
    quoteCount: countOf(quoteScope, actor),
    subscriptionCount: countOf(subscriptionScope, actor),
    userCount: countOf(userScope, actor, ne(users.status, 'removed')),
  }),
  views: [CustomerSummary, OwnCustomer, CustomerAccount],
  viewFor(actor) {
    if (actsAs(actor, ...SELLERS, 'manager')) return CustomerAccount;
    return actsAs(actor, 'customer-admin') ? OwnCustomer : CustomerSummary;
  },
  search: ['name', 'website', 'contactName', 'contactEmail', 'externalReference'],
  searchText: ['name', 'website', 'contactName', 'contactEmail', 'externalReference'],
  filters: ['status', 'vendorId', 'industry'],
  sort: ['name', 'status', 'industry', 'vendor', 'contactName', 'projectCount'],
  writes: {
    sales: StaffCustomerChanges,
    'vendor-admin': SellerCustomerChanges,
    'vendor-member': SellerCustomerChanges,
    'customer-admin': OwnCustomerChanges,
  },
  bulk: ['industry', 'status', 'contactName', 'contactEmail', 'billingEmail'],
  beforeUpdate({ actor }, customer, { status = customer.status }) {
    if (status !== customer.status) {
      const isMakingLive = status === 'live' && customer.status !== 'archived';
      const move = status === 'archived' ? 'archive' : isMakingLive ? 'makeLive' : 'restore';
      nextState(customerLifecycle, move, customer.status, actor);
    }
  },
  create: {
    roles: SELLERS,
    required: ['name'],
    parent: { ...vendorsPath, field: 'vendorId' },
    warnings: duplicateWarnings,
  },
  can: (customer, actor) => [
    ...(actsAs(actor, ...SELLERS, 'customer-admin') ? ['edit'] : []),
    ...(actsAs(actor, ...SELLERS) && customer.status !== 'archived' ? ['quote'] : []),
    ...(actsAs(actor, 'sales', 'vendor-admin') && customer.status !== 'archived' ? ['subscribe'] : []),
    ...(actsAs(actor, 'manager', 'sales', 'vendor-admin', 'customer-admin') ? ['invite'] : []),
    ...(actsAs(actor, 'customer-admin') ? ['share'] : []),
    ...customerLifecycle.open(customer.status, actor),
  ],
});
