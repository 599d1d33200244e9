import { DesignLook } from '@contract/schemas/report-designs';
import { TypeLook } from '@contract/schemas/report-types';
import type { Work } from '../../../platform/context';
import { reportDesigns, reportTypes } from '../../../schema/report-types';
import { designResource } from './designs';
import { addPassages, typeResource } from './types';

/** Once for each firm. The settings that it had in format 2 become its default type and design. */
export async function installDefinitions(work: Work): Promise<void> {
  if (await work.db.$count(reportTypes)) return;
  const { SHIPPED_DESIGNS, SHIPPED_PASSAGES, SHIPPED_TYPES } = await import('./shipped');
  const [settings] = await work.db.select().from(reportDesigns);
  const usual = { isDefault: true, look: DesignLook.parse(settings?.look ?? {}) };
  const { id: designId } = await (settings
    ? designResource.save(work, settings, usual, 'updated')
    : designResource.insert(work, usual));
  await designResource.insertAll(
    work,
    SHIPPED_DESIGNS.map(({ name, look }) => ({ name, look: DesignLook.parse(look) })),
  );
  await typeResource.insert(work, {
    name: 'General',
    isDefault: true,
    designId,
    look: TypeLook.parse(settings?.look ?? {}),
  });
  await typeResource.insertAll(
    work,
    SHIPPED_TYPES.map(({ name, look }) => ({ name, designId, look: TypeLook.parse(look) })),
  );
  await addPassages(work, SHIPPED_PASSAGES);
}
