import { eq, isNotNull } from 'drizzle-orm';
import { DEFAULT_BRAND_COLOR } from '@contract/constants';
import { Branding } from '@contract/schemas/company';
import { FirmSettings } from '@contract/schemas/firm';
import type { Context } from '../platform/context';
import type { Db } from '../platform/database/database';
import { allOf, among, theRow } from '../platform/database/sql';
import { siteAt } from '../platform/http/hosts';
import { customers, vendors } from '../schema/companies';
import { domains } from '../schema/domains';
import { firm } from '../schema/firm';
import { isNotDeleted } from './deletions';

// The firm's settings and brandings have no scope: any module may read them.

const LOGOS = '/api/logos/';

export type Firm = Omit<typeof firm.$inferSelect, 'settings'> & { settings: FirmSettings };

export async function loadFirm(db: Db): Promise<Firm> {
  const row = theRow(await db.select().from(firm));
  return { ...row, settings: FirmSettings.parse(row.settings) };
}

/** A row of `domains` that is proved, of a partner that stands. */
export const isServed = allOf(isNotNull(domains.provedAt), isNotDeleted('vendorId', domains.vendorId));

/** What the people of one company see: their vendor's branding, else the firm's. */
export async function brandingFor(
  db: Db,
  company: { vendorId?: string | null; customerId?: string | null },
): Promise<Branding> {
  const firms = await loadFirm(db);
  const theirVendor = company.customerId
    ? among(vendors.id, customers.vendorId, eq(customers.id, company.customerId))
    : company.vendorId && eq(vendors.id, company.vendorId);
  const [vendor] = theirVendor
    ? await db
        .select({ id: vendors.id, name: vendors.name, branding: vendors.branding, host: domains.host })
        .from(vendors)
        .leftJoin(domains, allOf(eq(domains.vendorId, vendors.id), isServed))
        .where(theirVendor)
    : [];
  // Under its own host, nothing falls back to the firm's.
  const { name, branding } = vendor?.host ? vendor : firms;
  const defaults = {
    displayName: name,
    primaryColor: DEFAULT_BRAND_COLOR,
    supportEmail: '',
    reportFooter: '',
  };
  const own = vendor?.branding ?? {};
  const logoKey = own.logoKey ?? branding.logoKey;
  return Branding.parse({
    ...defaults,
    ...branding,
    ...own,
    logoUrl: logoKey ? LOGOS + logoKey : null,
    vendorId: vendor?.host || Object.keys(own).length > 0 ? vendor?.id : undefined,
    host: vendor?.host ?? undefined,
  });
}

/** The logo's name in the file store, for a document that shows it. */
export const logoKeyOf = ({ logoUrl }: Branding): string | undefined => logoUrl?.slice(LOGOS.length);

/** The origin at which the people of one company open the portal. */
export async function siteFor({ db, runtime }: Context, company: Parameters<typeof brandingFor>[1]): Promise<string> {
  return siteAt(runtime.config, (await brandingFor(db, company)).host);
}
