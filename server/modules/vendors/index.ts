import { eq, ne } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { vendorRecords } from '@contract/records/vendors';
import { actsAs, SELLERS } from '@contract/roles';
import { VendorSummary, VendorWithTerms } from '@contract/schemas/vendors';
import { vendorScope } from '../../access/companies';
import { quoteScope } from '../../access/sales';
import { userScope } from '../../access/users';
import type { Work } from '../../platform/context';
import { allOf, countRows } from '../../platform/database/sql';
import { conflict } from '../../platform/errors';
import type { Module } from '../../platform/module';
import { defineResource } from '../../platform/resource/resource';
import { resourceRoutes } from '../../platform/resource/routes';
import { customers, vendors, type VendorRow } from '../../schema/companies';
import { quotes } from '../../schema/quotes';
import { users } from '../../schema/users';

export const vendorResource = defineResource(vendorRecords, {
  scope: vendorScope,
  computed: (actor) => ({
    customerCount: countRows(customers, eq(customers.vendorId, vendors.id)),
    quoteCount: countRows(quotes, allOf(eq(quotes.sellerId, vendors.id), quoteScope.where(actor))),
    userCount: countRows(
      users,
      allOf(eq(users.vendorId, vendors.id), ne(users.status, 'removed'), userScope.where(actor)),
    ),
  }),
  viewFor: (actor) => (actsAs(actor, ...SELLERS) ? VendorWithTerms : VendorSummary),
  bulk: ['wholesaleDiscount', 'defaultMarkup'],
  can: (vendor, actor) => [
    ...(actsAs(actor, ...SELLERS) ? ['addCustomer'] : []),
    ...(!vendor.isHouse && actsAs(actor, 'sales', 'vendor-admin') ? ['edit', 'invite'] : []),
  ],
  beforeUpdate: (_work, vendor) =>
    vendor.isHouse
      ? Promise.reject(conflict(t('The built-in partner of direct customers cannot be changed.')))
      : Promise.resolve(),
});

export function createHouseVendor(work: Work): Promise<VendorRow> {
  return vendorResource.insert(work, { name: 'Direct', isHouse: true });
}

export default { routes: resourceRoutes(vendorResource) } satisfies Module;
