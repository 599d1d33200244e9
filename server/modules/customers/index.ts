import { eq } from 'drizzle-orm';
import { actsAs, ROLES, SELLERS } from '@contract/roles';
import {
  CustomerAccount,
  CustomerSummary,
  OwnCustomer,
  OwnCustomerChanges,
  SellerCustomerChanges,
} from '@contract/schemas/customers';
import { customerScope, vendorScope } from '../../access/companies';
import { projectScope } from '../../access/projects';
import type { Work } from '../../platform/context';
import { allOf, countRows, referenceTo } from '../../platform/database/sql';
import type { Module } from '../../platform/module';
import { defineResource } from '../../platform/resource/resource';
import { resourceRoutes } from '../../platform/resource/routes';
import { customers, vendors } from '../../schema/companies';
import { projects } from '../../schema/projects';

const vendorsPath = { path: 'vendors', scope: vendorScope };

export const customerResource = defineResource({
  name: 'customer',
  plural: 'customers',
  scope: customerScope,
  readers: ROLES.filter((role) => role !== 'proofreader'),
  computed: (actor) => ({
    vendor: referenceTo(vendors, customers.vendorId),
    projectCount: countRows(projects, allOf(eq(projects.customerId, customers.id), projectScope.where(actor))),
  }),
  views: [CustomerSummary, OwnCustomer, CustomerAccount],
  viewFor(actor) {
    if (actsAs(actor, ...SELLERS, 'manager')) return CustomerAccount;
    return actsAs(actor, 'customer-admin') ? OwnCustomer : CustomerSummary;
  },
  search: ['name', 'website', 'contactName', 'contactEmail', 'externalReference'],
  filters: ['status', 'vendorId', 'industry'],
  sort: ['name', 'status', 'industry', 'vendor', 'contactName', 'projectCount'],
  writes: {
    sales: SellerCustomerChanges,
    'vendor-admin': SellerCustomerChanges,
    'vendor-member': SellerCustomerChanges,
    'customer-admin': OwnCustomerChanges,
  },
  create: { roles: SELLERS, required: ['name'], parent: { ...vendorsPath, field: 'vendorId' } },
  can: (customer, actor) => [
    ...(actsAs(actor, ...SELLERS, 'customer-admin') ? ['edit'] : []),
    ...(actsAs(actor, ...SELLERS) && customer.status !== 'archived' ? ['quote'] : []),
    ...(actsAs(actor, 'manager', 'sales', 'vendor-admin', 'customer-admin') ? ['invite'] : []),
  ],
});

export async function makeLive(work: Work, id: string): Promise<void> {
  const customer = await customerScope.lock(work, id);
  if (customer.status === 'prospect') await customerResource.save(work, customer, { status: 'live' }, 'made-live');
}

export const customersModule: Module = {
  routes: resourceRoutes(customerResource, { ...vendorsPath, link: customers.vendorId }),
};
