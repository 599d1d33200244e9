import { eq } from 'drizzle-orm';
import { DEFAULT_BRAND_COLOR } from '@contract/constants';
import { Branding } from '@contract/schemas/company';
import { FirmSettings } from '@contract/schemas/firm';
import type { Db } from '../platform/database/database';
import { among, theRow } from '../platform/database/sql';
import { customers, vendors } from '../schema/companies';
import { firm } from '../schema/firm';

// The firm's settings and brandings have no scope: any module may read them.

const LOGOS = '/api/logos/';

export type Firm = Omit<typeof firm.$inferSelect, 'settings'> & { settings: FirmSettings };

export async function loadFirm(db: Db): Promise<Firm> {
  const row = theRow(await db.select().from(firm));
  return { ...row, settings: FirmSettings.parse(row.settings) };
}

/** What the people of one company see: their vendor's branding, else the firm's. */
export async function brandingFor(
  db: Db,
  company: { vendorId?: string | null; customerId?: string | null },
): Promise<Branding> {
  const { name, branding } = await loadFirm(db);
  const theirVendor = company.customerId
    ? among(vendors.id, customers.vendorId, eq(customers.id, company.customerId))
    : company.vendorId && eq(vendors.id, company.vendorId);
  const [vendor] = theirVendor
    ? await db.select({ id: vendors.id, branding: vendors.branding }).from(vendors).where(theirVendor)
    : [];
  const defaults = {
    displayName: name,
    primaryColor: DEFAULT_BRAND_COLOR,
    supportEmail: '',
    reportFooter: '',
  };
  const own = vendor?.branding ?? {};
  // The firm's logo does not go beside a partner's name.
  const logoKey = own.logoKey ?? (own.displayName ? undefined : branding.logoKey);
  return Branding.parse({
    ...defaults,
    ...branding,
    ...own,
    logoUrl: logoKey ? LOGOS + logoKey : null,
    vendorId: Object.keys(own).length > 0 ? vendor?.id : undefined,
  });
}

/** The logo's name in the file store, for a document that shows it. */
export const logoKeyOf = ({ logoUrl }: Branding): string | undefined => logoUrl?.slice(LOGOS.length);
