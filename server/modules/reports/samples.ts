import type { FastifyReply } from 'fastify';
import { reportCalls } from '@contract/calls/reports';
import { language, t } from '@contract/i18n';
import { DesignLookChanges } from '@contract/schemas/report-designs';
import { loadPublicFields } from '../../access/finding-fields';
import { brandingFor } from '../../access/firm';
import { designScope, fieldsOfType, loadType, typeScope } from '../../access/report-types';
import { fieldSaid, loadWords, lookSaid } from '../../access/words';
import type { Context } from '../../platform/context';
import { DOCUMENT_TYPES, renderBytes, RenderError } from '../../platform/documents/render';
import type { RenderFormat } from '../../platform/documents/tasks';
import { conflict, invalid } from '../../platform/errors';
import { read, type Route } from '../../platform/http/route';
import { packagePath } from '../../platform/paths';
import { parseInput } from '../../platform/validation';
import type { FullReport } from './document';
import { layOutReport } from './layouts/report';
import { layOutStarter, SAMPLE_IMAGE, sampleReport } from './layouts/sample';
import { frozen } from './look';
import { templatePathFor, withFiles } from './render';

function unsavedLook(json = '{}'): object {
  try {
    return parseInput(DesignLookChanges, JSON.parse(json));
  } catch (error) {
    throw error instanceof SyntaxError ? invalid({ look: t('Send a JSON object.') }) : error;
  }
}

export async function sampleOf(
  context: Context,
  { typeId, designId, look }: { typeId?: string; designId?: string; look?: string },
): Promise<FullReport> {
  const { db, actor } = context;
  const words = await loadWords(db, language());
  const stored = await loadType(db, typeId && (await typeScope.load(context, typeId)).id);
  const type = { ...stored, look: lookSaid(stored.look, words.of) };
  const design = await designScope.load(context, designId ?? type.designId);
  const branding = await brandingFor(db, { vendorId: design.vendorId });
  const setting = await frozen(
    db,
    type,
    { ...design, look: { ...design.look, ...unsavedLook(look) } },
    branding,
    design.vendorId !== null,
  );
  const fields = fieldsOfType(type.look, await loadPublicFields(db))
    .filter(({ retired }) => !retired)
    .map((field) => fieldSaid(field, words.of));
  return sampleReport({ ...setting, branding, fields }, actor.today);
}

export async function renderSample(
  { runtime }: Context,
  sample: FullReport,
  format: RenderFormat,
  template?: string,
): Promise<Buffer> {
  const layout = await withFiles(runtime, layOutReport(sample), sample, template);
  layout.images[SAMPLE_IMAGE] = packagePath('server/demo/screenshots/database-error.png');
  return renderBytes(runtime, layout, format).catch((error: unknown) => {
    throw error instanceof RenderError ? conflict(error.message) : error;
  });
}

async function send(response: FastifyReply, name: string, format: RenderFormat, content: Buffer): Promise<void> {
  await response
    .type(format === 'svg' ? 'image/svg+xml' : DOCUMENT_TYPES[format])
    .header('content-disposition', `attachment; filename="${name}.${format}"`)
    .send(content);
}

const roles = ['admin'] as const;

export const sampleRoutes: Route[] = [
  read(reportCalls['GET /settings/reports/sample'], { roles }, async ({ context, query, response }) => {
    const sample = await sampleOf(context, query);
    const template = query.format === 'docx' ? await templatePathFor(context, sample) : undefined;
    await send(response, 'sample-report', query.format, await renderSample(context, sample, query.format, template));
  }),
  read(reportCalls['GET /settings/reports/starter'], { roles }, async ({ context, query, response }) => {
    const sample = await sampleOf(context, query);
    const layout = await withFiles(context.runtime, layOutStarter(sample, query.findings === true), sample);
    await send(response, 'starter-template', 'docx', await renderBytes(context.runtime, layout, 'docx'));
  }),
];
