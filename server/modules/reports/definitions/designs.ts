import { eq, isNotNull, ne, sql, type SQL } from 'drizzle-orm';
import { reportTypeCalls } from '@contract/calls/report-types';
import { DAY_MS } from '@contract/constants';
import { addMilliseconds } from '@contract/dates';
import { t } from '@contract/i18n';
import { designRecords } from '@contract/records/report-types';
import {
  BUNDLED_FAMILIES,
  DESIGN_FILES,
  DesignLook,
  type DesignChanges,
  type DesignFile,
  type NewDesign,
} from '@contract/schemas/report-designs';
import { inQuotes, listOf } from '@contract/text';
import { designScope } from '../../../access/report-types';
import type { Work } from '../../../platform/context';
import { allOf, jsonObject, lockName, onlyWhere, referenceTo } from '../../../platform/database/sql';
import { conflict, invalid } from '../../../platform/errors';
import { command, removal, type Route } from '../../../platform/http/route';
import { defineResource } from '../../../platform/resource/resource';
import { recordCommand, resourceRoutes } from '../../../platform/resource/routes';
import { vendors } from '../../../schema/companies';
import { retiredLogos } from '../../../schema/firm';
import { reportDesigns, reportFonts, reportTypes, type DesignRow } from '../../../schema/report-types';

const fileOf = (kind: DesignFile): SQL =>
  onlyWhere(
    isNotNull(reportDesigns[`${kind}StorageKey`]),
    jsonObject({ name: reportDesigns[`${kind}Name`], uploadedAt: reportDesigns[`${kind}UploadedAt`] }),
  );

export const designResource = defineResource(designRecords, {
  scope: designScope,
  computed: () => ({
    vendor: referenceTo(vendors, reportDesigns.vendorId),
    artwork: fileOf('artwork'),
    letterhead: fileOf('letterhead'),
    template: fileOf('template'),
  }),
  can: ({ isDefault }) => ['edit', ...(isDefault ? [] : ['delete'])],
});

/** As with a logo, the file stays for as long as a frozen report names it. */
export async function retireFile(work: Work, storageKey: string | null): Promise<void> {
  if (storageKey)
    await work.db
      .insert(retiredLogos)
      .values({ logoKey: storageKey, checkAt: addMilliseconds(work.now, DAY_MS) })
      .onConflictDoNothing();
}

const typesWith = async ({ db }: Work, designId: string): Promise<string[]> =>
  (await db.select().from(reportTypes).where(eq(reportTypes.designId, designId))).map(({ name }) => inQuotes(name));

export async function hasFont({ db }: Work, family: string): Promise<boolean> {
  return (
    ['', ...BUNDLED_FAMILIES].includes(family) || (await db.$count(reportFonts, eq(reportFonts.family, family))) > 0
  );
}

async function requireSound(work: Work, { name, vendorId, look }: DesignChanges, design?: DesignRow): Promise<void> {
  const isOthers = async (same: SQL): Promise<boolean> =>
    (await work.db.$count(reportDesigns, allOf(same, design !== undefined && ne(reportDesigns.id, design.id)))) > 0;
  if (name && (await isOthers(sql`lower(${reportDesigns.name}) = lower(${name})`)))
    throw invalid({ name: t('Another design is called “{name}”.', { name }) });
  for (const field of ['bodyFont', 'headingFont'] as const)
    if (!(await hasFont(work, look?.[field] ?? ''))) throw invalid({ [`look.${field}`]: t('Upload this font first.') });
  if (!vendorId) return;
  if (!(await work.db.$count(vendors, eq(vendors.id, vendorId))))
    throw invalid({ vendorId: t('There is no such partner.') });
  if (await isOthers(eq(reportDesigns.vendorId, vendorId)))
    throw invalid({ vendorId: t('This partner has a design already.') });
  if (design && (design.isDefault || (await typesWith(work, design.id)).length > 0))
    throw invalid({ vendorId: t('Other customers get this design too. Make a new one for the partner.') });
}

export async function addDesign(work: Work, input: NewDesign): Promise<DesignRow> {
  await lockName(work.db, 'report-types');
  await requireSound(work, input);
  return designResource.insert(work, { ...input, look: DesignLook.parse(input.look ?? {}) });
}

export async function changeDesign(work: Work, id: string, { version, ...changes }: DesignChanges): Promise<DesignRow> {
  await lockName(work.db, 'report-types');
  const design = await designScope.lock(work, id);
  await designResource.requireVersion(work, design, version);
  await requireSound(work, changes, design);
  return designResource.save(
    work,
    design,
    { ...changes, look: DesignLook.parse({ ...design.look, ...changes.look }) },
    'updated',
  );
}

async function deleteDesign(work: Work, id: string): Promise<void> {
  await lockName(work.db, 'report-types');
  const design = await designScope.lock(work, id);
  if (design.isDefault) throw conflict(t('The default design cannot be deleted.'));
  const using = await typesWith(work, id);
  if (using.length > 0) throw conflict(t('Choose another design for {using} first.', { using: listOf(using) }));
  await designResource.remove(work, design);
  for (const kind of DESIGN_FILES) await retireFile(work, design[`${kind}StorageKey`]);
}

const roles = ['admin'] as const;

export const designRoutes: Route[] = [
  ...resourceRoutes(designResource),
  command(reportTypeCalls['POST /reportdesigns'], { roles }, async ({ work, body }) => ({
    reportDesign: await designResource.show(work, (await addDesign(work, body)).id),
  })),
  recordCommand(designResource, reportTypeCalls['POST /reportdesigns/:id'], { roles }, changeDesign),
  removal(reportTypeCalls['DELETE /reportdesigns/:id'], { roles, subject: designScope }, ({ work, params }) =>
    deleteDesign(work, params.id).then(() => ({})),
  ),
];
