import { eq } from 'drizzle-orm';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { reportTypeCalls } from '@contract/calls/report-types';
import { FURTHER_TEXTS, isMarkdown } from '@contract/finding-fields';
import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import { REPORT_FIELDS } from '@contract/placeholders';
import { fontRecords } from '@contract/records/report-types';
import { BUNDLED_FAMILIES, type DesignFile, type FontFace } from '@contract/schemas/report-designs';
import { SECTION_KEYS } from '@contract/schemas/report-types';
import { loadPublicFields } from '../../../access/finding-fields';
import { designScope, fontScope } from '../../../access/report-types';
import type { Context, Work } from '../../../platform/context';
import { allOf, lockName } from '../../../platform/database/sql';
import { DOCUMENT_TYPES } from '../../../platform/documents/render';
import { checkWordFileTask, examineTask } from '../../../platform/documents/tasks';
import { ApiError, conflict, invalid, notFound } from '../../../platform/errors';
import { keepWithRow } from '../../../platform/files';
import { post, read, removal, type Route } from '../../../platform/http/route';
import { dispositionOf, incomingFile } from '../../../platform/http/transfer';
import { defineResource } from '../../../platform/resource/resource';
import { listRoute } from '../../../platform/resource/routes';
import { reportDesigns, reportFonts, type DesignRow } from '../../../schema/report-types';
import { renderSample, sampleOf } from '../samples';
import { designResource, retireFile } from './designs';

const MOST_PROBLEMS = 30;

const fontResource = defineResource(fontRecords, { scope: fontScope, can: () => ['delete'] });

/** A template is taken only once a report has been made from it. */
async function requireSoundTemplate(context: Context, path: string): Promise<void> {
  const fields = await loadPublicFields(context.db);
  const keysOf = (isText: boolean): string[] =>
    fields.flatMap((field) => (isMarkdown(field) === isText ? field.key : []));
  const placeholders = {
    fields: REPORT_FIELDS,
    parts: SECTION_KEYS,
    record: { fields: [...FURTHER_TEXTS, ...keysOf(false)], parts: keysOf(true) },
  };
  const problems = await context.runtime.children.run(checkWordFileTask, { path, placeholders });
  if (problems.length === 0)
    await renderSample(context, await sampleOf(context, {}), 'docx', path).catch((error: unknown) => {
      if (!(error instanceof ApiError)) throw error;
      problems.push(error.message);
    });
  const [first] = problems;
  if (first)
    throw new ApiError(400, 'invalid', first, { fields: { file: first }, problems: problems.slice(0, MOST_PROBLEMS) });
}

async function examine(
  { runtime }: Context,
  path: string,
  kind: 'picture' | 'font',
): Promise<{ family?: string; face?: FontFace }> {
  const examined = await runtime.children.run(examineTask, { path, kind });
  if ('problem' in examined) throw invalid({ file: examined.problem });
  return examined;
}

export async function setFile(
  work: Work,
  id: string,
  kind: DesignFile,
  file?: { name: string; storageKey: string },
): Promise<void> {
  const design = await designScope.lock(work, id);
  const changes = {
    [`${kind}Name`]: file?.name ?? null,
    [`${kind}StorageKey`]: file?.storageKey ?? null,
    [`${kind}UploadedAt`]: file ? work.now : null,
  };
  await designResource.save(work, design, changes, file ? 'file-added' : 'file-removed');
  await retireFile(work, design[`${kind}StorageKey`]);
}

export async function receiveFile(
  context: Context,
  request: FastifyRequest,
  id: string,
  kind: DesignFile,
): Promise<void> {
  const { files } = context.runtime;
  const incoming = await incomingFile(request, LIMITS.templateBytes);
  await files.withScratch(async (folder) => {
    const path = await incoming.saveIn(folder);
    await (kind === 'template' ? requireSoundTemplate(context, path) : examine(context, path, 'picture'));
    await keepWithRow(files, path, ({ storageKey }) =>
      context.transact((work) => setFile(work, id, kind, { storageKey, name: incoming.name })),
    );
  });
}

export async function sendDesignFile(
  { runtime }: Context,
  response: FastifyReply,
  design: DesignRow,
  kind: DesignFile,
): Promise<void> {
  const storageKey = design[`${kind}StorageKey`];
  if (!storageKey) throw notFound(kind);
  await response
    .type(kind === 'template' ? DOCUMENT_TYPES.docx : 'application/octet-stream')
    .header('content-disposition', dispositionOf('attachment', design[`${kind}Name`] ?? kind))
    .send(await runtime.files.read(storageKey));
}

async function receiveFont(context: Context, request: FastifyRequest): Promise<{ id: string }> {
  const { files } = context.runtime;
  const incoming = await incomingFile(request, LIMITS.templateBytes);
  return files.withScratch(async (folder) => {
    const path = await incoming.saveIn(folder);
    const { family = '', face = 'Regular' } = await examine(context, path, 'font');
    if (BUNDLED_FAMILIES.includes(family))
      throw invalid({ file: t('{family} comes with the portal. Choose it in the design.', { family }) });
    return keepWithRow(files, path, ({ storageKey }) =>
      context.transact(async (work) => {
        await lockName(work.db, 'report-types');
        for (const replaced of await fontResource.removeAll(
          work,
          allOf(eq(reportFonts.family, family), eq(reportFonts.face, face)),
        ))
          await retireFile(work, replaced.storageKey);
        return fontResource.insert(work, { family, face, storageKey, name: incoming.name });
      }),
    );
  });
}

async function deleteFont(work: Work, id: string): Promise<void> {
  await lockName(work.db, 'report-types');
  const font = await fontScope.lock(work, id);
  const using = (await work.db.select().from(reportDesigns)).find(({ look }) =>
    [look.bodyFont, look.headingFont].includes(font.family),
  );
  if (using && (await work.db.$count(reportFonts, eq(reportFonts.family, font.family))) === 1)
    throw conflict(t('Choose another font for the design “{using}” first.', { using: using.name }));
  await fontResource.remove(work, font);
  await retireFile(work, font.storageKey);
}

const roles = ['admin'] as const;
const onDesign = { roles, subject: designScope };

export const designFileRoutes: Route[] = [
  read(reportTypeCalls['GET /reportdesigns/:id/file'], onDesign, async ({ context, params, query, response }) =>
    sendDesignFile(context, response, await designScope.load(context, params.id), query.kind),
  ),
  post(reportTypeCalls['POST /reportdesigns/:id/file'], onDesign, async ({ context, params, query, request }) => {
    await receiveFile(context, request, (await designScope.load(context, params.id)).id, query.kind);
    return { reportDesign: await designResource.show(context, params.id) };
  }),
  removal(reportTypeCalls['DELETE /reportdesigns/:id/file'], onDesign, async ({ work, params, query }) => {
    await setFile(work, params.id, query.kind);
    return { reportDesign: await designResource.show(work, params.id) };
  }),
  listRoute(fontResource),
  post(reportTypeCalls['POST /reportfonts'], { roles }, async ({ context, request }) => ({
    reportFont: await fontResource.show(context, (await receiveFont(context, request)).id),
  })),
  removal(reportTypeCalls['DELETE /reportfonts/:id'], { roles, subject: fontScope }, ({ work, params }) =>
    deleteFont(work, params.id).then(() => ({})),
  ),
];
