import { z } from 'zod';
import { isHexColor } from '../color';
import { t } from '../i18n';
import { titled } from '../resource/titled';
import { EmailOrEmpty, Id, Name, ShortText } from './common';

export const CompanyName = Name.meta(titled(() => t('Company name')));

/** How to reach and bill a vendor or a customer. */
export const CompanyDetails = z.object({
  contactName: ShortText,
  contactEmail: EmailOrEmpty,
  contactPhone: ShortText.meta(titled(() => t('Phone'))),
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
  /** The partner whose own look this is. */
  vendorId: Id.optional(),
  /** That partner's own host, once it has proved it. */
  host: z.string().optional(),
});
export type Branding = z.infer<typeof Branding>;

/** An empty value falls back to the firm's, then to the default. */
export const BrandingChanges = z
  .strictObject({
    displayName: ShortText.max(80),
    primaryColor: ShortText.refine((text) => text === '' || isHexColor(text), {
      error: () => t('Enter a color, such as #0F6B66.'),
    }),
    supportEmail: EmailOrEmpty,
    reportFooter: ShortText.max(200),
  })
  .partial();

export const Company = z.object({ id: Id, name: z.string() });
export type Company = z.infer<typeof Company>;
