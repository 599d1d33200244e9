import { defineRecords } from '../resource/records';
import { ROLES, SELLERS } from '../roles';
import { Activity } from '../schemas/activity';
import {
  CustomerAccount,
  CustomerSummary,
  OwnCustomer,
  OwnCustomerChanges,
  SellerCustomerChanges,
  StaffCustomerChanges,
} from '../schemas/customers';

export const CUSTOMER_READERS = ROLES.filter((role) => role !== 'proofreader');

export const activityRecords = defineRecords('activities', {
  readers: CUSTOMER_READERS,
  views: [Activity],
  under: ['customers'],
  only: 'nested lists',
  sort: ['-createdAt'],
});

export const customerRecords = defineRecords('customers', {
  readers: CUSTOMER_READERS,
  views: [CustomerSummary, OwnCustomer, CustomerAccount],
  under: ['vendors'],
  search: ['name', 'website', 'contactName', 'contactEmail', 'externalReference'],
  filters: ['status', 'vendorId', 'industry'],
  sort: ['name', 'status', 'industry', 'vendor', 'contactName', 'projectCount'],
  writes: {
    sales: StaffCustomerChanges,
    'vendor-admin': SellerCustomerChanges,
    'vendor-member': SellerCustomerChanges,
    'customer-admin': OwnCustomerChanges,
  },
  create: { roles: SELLERS, required: ['name'], parent: { path: 'vendors', field: 'vendorId' } },
});

declare module '../api' {
  interface Declared {
    activityRecords: typeof activityRecords.calls;
    customerRecords: typeof customerRecords.calls;
  }
}
