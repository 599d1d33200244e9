import { isDeepStrictEqual } from 'node:util';
import { reportTypeCalls } from '@contract/calls/report-types';
import { t } from '@contract/i18n';
import { DesignLook } from '@contract/schemas/report-designs';
import type { PortableType } from '@contract/schemas/report-types';
import { loadFields } from '../../access/finding-fields';
import { addField } from '../../modules/finding-fields';
import { addDesign, addType, freeName, hasFont, typeResource } from '../../modules/reports';
import type { Work } from '../../platform/context';
import { badRequest } from '../../platform/errors';
import { command } from '../../platform/http/route';
import type { Module } from '../../platform/module';
import { reportDesigns, reportTypes } from '../../schema/report-types';

/** A field that the firm has stays as it is. */
async function addFields(work: Work, fields: PortableType['fields'], warnings: string[]): Promise<void> {
  const known = await loadFields(work.db);
  for (const field of fields) {
    const twin = known.find(({ key }) => key === field.key);
    if (twin && twin.type !== field.type)
      throw badRequest(
        t('Nothing was imported. The field “{key}” is of the type {type} in this file, and {type2} here.', {
          key: field.key,
          type: field.type,
          type2: twin.type,
        }),
      );
    if (twin && field.internal && !twin.internal)
      warnings.push(
        t('“{label}” is internal in this file. Here customers see it, and that stays so.', { label: twin.label }),
      );
    if (twin) continue;
    // It joins every type, and must not hold up their reports.
    await addField(work, { ...field, required: false });
    warnings.push(
      field.required
        ? t('The finding field “{label}” was added, but is not required yet.', { label: field.label })
        : t('The finding field “{label}” was added.', { label: field.label }),
    );
  }
}

async function designFor(
  work: Work,
  { name, look: given }: PortableType['design'],
  warnings: string[],
): Promise<string> {
  const look = DesignLook.parse(given);
  for (const field of ['bodyFont', 'headingFont'] as const) {
    if (await hasFont(work, look[field])) continue;
    warnings.push(t('The font {field} is not here. Upload it, and choose it in the design.', { field: look[field] }));
    look[field] = '';
  }
  const known = await work.db.select().from(reportDesigns);
  const twin = known.find(
    (each) => each.name === name && !each.vendorId && isDeepStrictEqual(DesignLook.parse(each.look), look),
  );
  return (twin ?? (await addDesign(work, { name: freeName(name, known), look }))).id;
}

export const importReportTypeFlow: Module = {
  routes: [
    command(reportTypeCalls['POST /reporttypes/import'], { roles: ['admin'] }, async ({ work, body }) => {
      const warnings: string[] = [];
      await addFields(work, body.fields, warnings);
      const designId = await designFor(work, body.design, warnings);
      const { id } = await addType(work, {
        designId,
        look: body.look,
        name: freeName(body.name, await work.db.select().from(reportTypes)),
      });
      return { reportType: await typeResource.show(work, id), warnings: [...new Set(warnings)] };
    }),
  ],
};
