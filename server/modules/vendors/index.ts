import { eq } from 'drizzle-orm';
import { actsAs, SELLERS } from '@contract/roles';
import { OwnVendorChanges, StaffVendorChanges, VendorSummary, VendorWithTerms } from '@contract/schemas/vendors';
import { vendorScope } from '../../access/companies';
import type { Work } from '../../platform/context';
import { countRows } from '../../platform/database/sql';
import { conflict } from '../../platform/errors';
import type { Module } from '../../platform/module';
import { defineResource } from '../../platform/resource/resource';
import { resourceRoutes } from '../../platform/resource/routes';
import { customers, vendors, type VendorRow } from '../../schema/companies';

export const vendorResource = defineResource({
  name: 'vendor',
  plural: 'vendors',
  scope: vendorScope,
  readers: [...SELLERS, 'manager'],
  computed: () => ({ customerCount: countRows(customers, eq(customers.vendorId, vendors.id)) }),
  views: [VendorSummary, VendorWithTerms],
  viewFor: (actor) => (actsAs(actor, ...SELLERS) ? VendorWithTerms : VendorSummary),
  search: ['name', 'contactName', 'contactEmail', 'website'],
  filters: ['isHouse'],
  sort: ['name', 'customerCount', 'wholesaleDiscount', 'contactName'],
  writes: { sales: StaffVendorChanges, 'vendor-admin': OwnVendorChanges },
  create: { roles: ['sales'], required: ['name'] },
  can: (vendor, actor) => [
    ...(actsAs(actor, ...SELLERS) ? ['addCustomer'] : []),
    ...(!vendor.isHouse && actsAs(actor, 'sales', 'vendor-admin') ? ['edit', 'invite'] : []),
  ],
  beforeUpdate: (_work, vendor) =>
    vendor.isHouse
      ? Promise.reject(conflict('The built-in partner of direct customers cannot be changed.'))
      : Promise.resolve(),
});

export function createHouseVendor(work: Work): Promise<VendorRow> {
  return vendorResource.insert(work, { name: 'Direct', isHouse: true });
}

export const vendorsModule: Module = { routes: resourceRoutes(vendorResource) };
