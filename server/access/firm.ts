import { eq } from 'drizzle-orm';
import { DEFAULT_BRAND_COLOR } from '@contract/constants';
import { Branding } from '@contract/schemas/company';
import { FirmSettings } from '@contract/schemas/firm';
import type { Db } from '../platform/database/database';
import { among, theRow } from '../platform/database/sql';
import { customers, vendors } from '../schema/companies';
import { firm } from '../schema/firm';

// The firm's settings and brandings have no scope: any module may read them.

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
  const [vendor] = theirVendor ? await db.select({ branding: vendors.branding }).from(vendors).where(theirVendor) : [];
  const defaults = {
    displayName: name,
    primaryColor: DEFAULT_BRAND_COLOR,
    logoUrl: null,
    supportEmail: '',
    reportFooter: '',
  };
  return Branding.parse({ ...defaults, ...branding, ...vendor?.branding });
}
