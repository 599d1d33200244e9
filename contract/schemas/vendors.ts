import { z } from 'zod';
import { type AnyView, Name, Percentage, VersionedRecord } from './common';
import { CompanyDetails } from './company';

export const VendorSummary = VersionedRecord.extend({ name: z.string(), isHouse: z.boolean() });

export const VendorWithTerms = VendorSummary.extend({
  ...CompanyDetails.shape,
  wholesaleDiscount: z.number(),
  defaultMarkup: z.number(),
  customerCount: z.int(),
  quoteCount: z.int(),
  userCount: z.int(),
});

export type Vendor = AnyView<typeof VendorSummary, typeof VendorWithTerms>;

export const OwnVendorChanges = CompanyDetails.extend({
  name: Name,
  defaultMarkup: z.number().min(0).max(1000).multipleOf(0.01),
});
export const StaffVendorChanges = OwnVendorChanges.extend({ wholesaleDiscount: Percentage });
