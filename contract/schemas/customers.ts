import { z } from 'zod';
import { t } from '../i18n';
import { CUSTOMER_STATUSES } from '../lifecycles/customers';
import { titled } from '../resource/titled';
import { Id, Language, Reference, ShortText, VersionedRecord, type AnyView } from './common';
import { CompanyDetails, CompanyName } from './company';

export const CustomerSummary = VersionedRecord.extend({
  name: z.string(),
  industry: z.string(),
  language: Language,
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

const CustomerDetails = z.object({
  name: CompanyName,
  industry: ShortText,
  language: Language,
  ...CompanyDetails.shape,
});
export const SellerCustomerChanges = CustomerDetails.extend({
  externalReference: ShortText.meta(titled(() => t('Your reference'))),
});
export const StaffCustomerChanges = SellerCustomerChanges.extend({ status: z.enum(['prospect', 'live', 'archived']) });
export const OwnCustomerChanges = CustomerDetails.extend({
  shareResults: z.boolean().meta(titled(() => t('Share results with our partner'))),
  aiAllowed: z.boolean(),
});
