import { z } from 'zod';
import { CUSTOMER_STATUSES } from '../lifecycles/customers';
import { type AnyView, Id, Name, Reference, ShortText, VersionedRecord } from './common';
import { CompanyDetails } from './company';

export const CustomerSummary = VersionedRecord.extend({
  name: z.string(),
  industry: z.string(),
  status: z.enum(CUSTOMER_STATUSES),
  vendorId: Id,
  vendor: Reference,
  /** A customer of the firm's own, with no partner. */
  isDirect: z.boolean(),
  website: z.string(),
  contactName: z.string(),
  contactEmail: z.string(),
  contactPhone: z.string(),
  projectCount: z.int(),
  assessmentCount: z.int(),
});

export const OwnCustomer = CustomerSummary.extend({
  ...CompanyDetails.shape,
  shareResults: z.boolean(),
  aiAllowed: z.boolean(),
  quoteCount: z.int(),
  subscriptionCount: z.int(),
  userCount: z.int(),
});

export const CustomerAccount = OwnCustomer.extend({ externalReference: z.string() });

export type Customer = AnyView<typeof CustomerSummary, typeof CustomerAccount>;

const CustomerDetails = CompanyDetails.extend({ name: Name, industry: ShortText });
export const SellerCustomerChanges = CustomerDetails.extend({ externalReference: ShortText });
export const StaffCustomerChanges = SellerCustomerChanges.extend({ status: z.enum(['prospect', 'live', 'archived']) });
export const OwnCustomerChanges = CustomerDetails.extend({ shareResults: z.boolean(), aiAllowed: z.boolean() });
