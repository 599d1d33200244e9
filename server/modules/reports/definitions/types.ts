import { eq, ne, sql } from 'drizzle-orm';
import { reportTypeCalls } from '@contract/calls/report-types';
import { t } from '@contract/i18n';
import { imageIdsIn } from '@contract/markdown';
import { passageRecords, typeRecords } from '@contract/records/report-types';
import { actsAs } from '@contract/roles';
import { DesignLook } from '@contract/schemas/report-designs';
import { PortableType, TypeLook, type NewReportType, type ReportTypeChanges } from '@contract/schemas/report-types';
import { listOf } from '@contract/text';
import { loadFields } from '../../../access/finding-fields';
import { fieldsOfType, passageScope, typeScope } from '../../../access/report-types';
import type { Context, Work } from '../../../platform/context';
import { allOf, jsonRows, lockName, referenceTo } from '../../../platform/database/sql';
import { conflict, invalid } from '../../../platform/errors';
import { command, read, removal, type Route } from '../../../platform/http/route';
import { dispositionOf } from '../../../platform/http/transfer';
import { defineResource } from '../../../platform/resource/resource';
import { recordCommand, resourceRoutes } from '../../../platform/resource/routes';
import { assessments } from '../../../schema/assessments';
import { services } from '../../../schema/catalog';
import { reportDesigns, reportTypes, type TypeRow } from '../../../schema/report-types';
import { loadDesign } from '../look';

export const typeResource = defineResource(typeRecords, {
  scope: typeScope,
  computed: () => ({
    design: referenceTo(reportDesigns, reportTypes.designId),
    services: jsonRows(
      services,
      { id: services.id, name: services.name },
      eq(services.reportTypeId, reportTypes.id),
      services.order,
    ),
  }),
  exported: ['name', 'design', 'services', 'isDefault'],
  can: ({ isDefault }, actor) =>
    actsAs(actor, 'admin') ? ['edit', 'duplicate', ...(isDefault ? [] : ['delete'])] : [],
});

function requireNoImage(field: string, text = ''): void {
  if (imageIdsIn(text).length > 0)
    throw invalid({ [field]: t('This text is for every customer, so it cannot hold a screenshot.') });
}

const passageResource = defineResource(passageRecords, {
  scope: passageScope,
  beforeCreate: (_work, { text }) => requireNoImage('text', text),
  beforeUpdate: (_work, _passage, { text }) => requireNoImage('text', text),
});

export const addPassages = (work: Work, all: { title: string; text: string }[]): Promise<unknown> =>
  passageResource.insertAll(work, all);

/** “Web”, or else “Web (2)”. */
export function freeName(wanted: string, taken: { name: string }[]): string {
  const names = new Set(taken.map(({ name }) => name.toLowerCase()));
  let name = wanted;
  for (let number = 2; names.has(name.toLowerCase()); number += 1) name = `${wanted.slice(0, 190)} (${number})`;
  return name;
}

async function requireSound(work: Work, { name, designId, look }: ReportTypeChanges, id?: string): Promise<void> {
  await lockName(work.db, 'report-types');
  if (
    name &&
    (await work.db.$count(
      reportTypes,
      allOf(sql`lower(${reportTypes.name}) = lower(${name})`, id !== undefined && ne(reportTypes.id, id)),
    ))
  )
    throw invalid({ name: t('Another report type is called “{name}”.', { name }) });
  const design = designId ? await loadDesign(work.db, designId) : undefined;
  if (design && design.id !== designId) throw invalid({ designId: t('There is no such design.') });
  if (design?.vendorId) throw invalid({ designId: t('This design is one partner’s own.') });
  for (const { text } of look?.sections ?? []) requireNoImage('look.sections', text);
}

export async function addType(work: Work, input: NewReportType): Promise<TypeRow> {
  await requireSound(work, input);
  const { name, look = {}, designId = (await loadDesign(work.db, null)).id } = input;
  return typeResource.insert(work, { name, designId, look: TypeLook.parse(look) });
}

export async function changeType(work: Work, id: string, { version, ...changes }: ReportTypeChanges): Promise<TypeRow> {
  await requireSound(work, changes, id);
  const type = await typeScope.lock(work, id);
  await typeResource.requireVersion(work, type, version);
  return typeResource.save(
    work,
    type,
    { ...changes, look: TypeLook.parse({ ...type.look, ...changes.look }) },
    'updated',
  );
}

async function duplicateType(work: Work, id: string, input: { name?: string }): Promise<TypeRow> {
  const { name, designId, look } = await typeScope.load(work, id);
  return addType(work, {
    designId,
    look,
    name: input.name ?? freeName(name, await work.db.select().from(reportTypes)),
  });
}

async function deleteType(work: Work, id: string): Promise<void> {
  const type = await typeScope.lock(work, id);
  if (type.isDefault) throw conflict(t('The default report type cannot be deleted.'));
  const selling = await work.db.select().from(services).where(eq(services.reportTypeId, id));
  if (selling.length > 0)
    throw conflict(
      t('Choose another report type for {selling} first.', { selling: listOf(selling.map(({ name }) => name)) }),
    );
  const using = await work.db.$count(assessments, eq(assessments.reportTypeId, id));
  if (using > 0)
    throw conflict(
      t('This type is that of {using, plural, one {# assessment} other {# assessments}}, so it stays.', { using }),
    );
  await typeResource.remove(work, type);
}

async function exportType(context: Context, id: string): Promise<PortableType> {
  const type = await typeScope.load(context, id);
  const [look, design] = [TypeLook.parse(type.look), await loadDesign(context.db, type.designId)];
  const fields = fieldsOfType(look, await loadFields(context.db)).filter(
    ({ builtIn, retired }) => !builtIn && !retired,
  );
  return PortableType.parse({
    schema: 'sallyport-report-type/1',
    name: type.name,
    look,
    fields,
    design: { name: design.name, look: DesignLook.parse(design.look) },
  });
}

const roles = ['admin'] as const;

export const typeRoutes: Route[] = [
  ...resourceRoutes(typeResource),
  ...resourceRoutes(passageResource),
  command(reportTypeCalls['POST /reporttypes'], { roles }, async ({ work, body }) => ({
    reportType: await typeResource.show(work, (await addType(work, body)).id),
  })),
  recordCommand(typeResource, reportTypeCalls['POST /reporttypes/:id'], { roles }, changeType),
  recordCommand(typeResource, reportTypeCalls['POST /reporttypes/:id/duplicate'], { roles }, duplicateType),
  removal(reportTypeCalls['DELETE /reporttypes/:id'], { roles, subject: typeScope }, ({ work, params }) =>
    deleteType(work, params.id).then(() => ({})),
  ),
  read(
    reportTypeCalls['GET /reporttypes/:id/export'],
    { roles, subject: typeScope },
    async ({ context, params, response }) => {
      const type = await exportType(context, params.id);
      await response
        .type('application/json')
        .header('content-disposition', dispositionOf('attachment', `${type.name}.report-type.json`))
        .send(JSON.stringify(type, null, 2));
    },
  ),
];
