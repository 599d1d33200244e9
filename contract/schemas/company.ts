import { z } from 'zod';
import { EmailOrEmpty, Id, ShortText } from './common';

/** How to reach and bill a vendor or a customer. */
export const CompanyDetails = z.object({
  contactName: ShortText,
  contactEmail: EmailOrEmpty,
  contactPhone: ShortText,
  address: ShortText,
  website: ShortText,
  legalName: ShortText,
  taxId: ShortText,
  billingEmail: EmailOrEmpty,
});

export const Branding = z.object({
  displayName: z.string(),
  primaryColor: z.string(),
  logoUrl: z.string().nullable(),
  supportEmail: z.string(),
  reportFooter: z.string(),
});
export type Branding = z.infer<typeof Branding>;

export const Company = z.object({ id: Id, name: z.string() });
export type Company = z.infer<typeof Company>;
