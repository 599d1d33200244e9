import { defineRecords } from '../resource/records';
import { SELLERS } from '../roles';
import { OwnVendorChanges, StaffVendorChanges, VendorSummary, VendorWithTerms } from '../schemas/vendors';

export const vendorRecords = defineRecords('vendors', {
  readers: [...SELLERS, 'manager'],
  views: [VendorSummary, VendorWithTerms],
  search: ['name', 'contactName', 'contactEmail', 'website'],
  filters: ['isHouse'],
  sort: ['name', 'customerCount', 'wholesaleDiscount', 'contactName'],
  writes: { sales: StaffVendorChanges, 'vendor-admin': OwnVendorChanges },
  create: { roles: ['sales'], required: ['name'] },
});

declare module '../api' {
  interface Declared {
    vendorRecords: typeof vendorRecords.calls;
  }
}
