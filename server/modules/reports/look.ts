import { eq, inArray } from 'drizzle-orm';
import type { Branding } from '@contract/schemas/company';
import { DesignLook } from '@contract/schemas/report-designs';
import type { ReportLook } from '@contract/schemas/reports';
import type { LoadedType } from '../../access/report-types';
import type { Db } from '../../platform/database/database';
import { among, theRow } from '../../platform/database/sql';
import { customers } from '../../schema/companies';
import { reportDesigns, reportFonts, type DesignRow } from '../../schema/report-types';
import type { FrozenDesign, ReportDocument } from './document';

/** The default design stands in for one that has been deleted. */
export async function loadDesign(db: Db, id: string | null): Promise<DesignRow> {
  const [design] = id ? await db.select().from(reportDesigns).where(eq(reportDesigns.id, id)) : [];
  return design ?? theRow(await db.select().from(reportDesigns).where(eq(reportDesigns.isDefault, true)));
}

/** The firm's artwork does not go under a partner's name unless the firm has said so. */
const showsFiles = (design: DesignRow, isPartners: boolean, { vendorId }: Branding): boolean =>
  isPartners || !vendorId || design.look.templateForPartners === true;

export async function frozen(
  db: Db,
  type: LoadedType,
  design: DesignRow,
  branding: Branding,
  isPartners = false,
): Promise<{ look: ReportLook; design: FrozenDesign }> {
  const look = { ...type.look, ...DesignLook.parse(design.look) };
  const { storageKey, family, face } = reportFonts;
  const fonts = await db
    .select({ storageKey, family, face })
    .from(reportFonts)
    .where(inArray(family, [look.bodyFont, look.headingFont]));
  const images = { cover: design.artworkStorageKey ?? undefined, letterhead: design.letterheadStorageKey ?? undefined };
  return {
    look,
    design: { id: design.id, isPartners, fonts, images: showsFiles(design, isPartners, branding) ? images : {} },
  };
}

/** A customer gets its partner's own design if there is one, and otherwise the type's. */
export async function freezeDesign(
  db: Db,
  type: LoadedType,
  customerId: string,
  branding: Branding,
): ReturnType<typeof frozen> {
  const [partners] = await db
    .select()
    .from(reportDesigns)
    .where(among(reportDesigns.vendorId, customers.vendorId, eq(customers.id, customerId)));
  return frozen(db, type, partners ?? (await loadDesign(db, type.designId)), branding, partners !== undefined);
}

export async function templateKeyFor(
  db: Db,
  { design: { id, isPartners }, branding }: Pick<ReportDocument<unknown>, 'design' | 'branding'>,
): Promise<string | null> {
  const design = await loadDesign(db, id);
  return showsFiles(design, isPartners && design.id === id, branding) ? design.templateStorageKey : null;
}
