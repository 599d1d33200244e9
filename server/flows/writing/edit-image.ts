import { join } from 'node:path';
import { eq } from 'drizzle-orm';
import { uploadCalls } from '@contract/calls/uploads';
import { t } from '@contract/i18n';
import { WRITERS } from '@contract/records/checks';
import { ImageEdit } from '@contract/schemas/desk';
import { lockAssessmentFor } from '../../access/assessments';
import { uploadScope } from '../../access/files';
import { isOnTeam } from '../../access/standing';
import { noteTextChange } from '../../modules/assessments';
import { importResource } from '../../modules/imports';
import { replaceReportImage } from '../../modules/reports';
import { editImageTask, uploadResource } from '../../modules/uploads';
import type { Context, Work } from '../../platform/context';
import { allOf, among } from '../../platform/database/sql';
import { badRequest, conflict } from '../../platform/errors';
import { keepWithRow, type StoredFile } from '../../platform/files';
import { post } from '../../platform/http/route';
import { RASTER_TYPES } from '../../platform/http/transfer';
import type { Module } from '../../platform/module';
import { assessments, authorizations } from '../../schema/assessments';
import { uploads, type UploadRow } from '../../schema/files';
import { imports } from '../../schema/imports';
import { projects } from '../../schema/projects';

async function requireEditable(work: Work, id: string): Promise<UploadRow> {
  const upload = await uploadScope.load(work, id);
  const isTeam = await work.db.$count(uploads, allOf(eq(uploads.id, id), isOnTeam(work.actor, uploads.projectId)));
  if (!isTeam) await lockAssessmentFor(work, upload.assessmentId, 'edit');
  if (!RASTER_TYPES.includes(upload.contentType))
    throw badRequest(t('Only a PNG, JPEG, WebP or GIF image can be edited.'));
  if (await work.db.$count(authorizations, eq(authorizations.paperUploadId, id)))
    throw conflict(t('This is a signed authorization, so it cannot be changed.'));
  return upload;
}

/** The export that a project came from is kept for a while, with its screenshots. Returns its file. */
async function dropKeptExport({ db }: Work, projectId: string): Promise<string[]> {
  const isItsSource = allOf(
    among(imports.id, projects.importId, eq(projects.id, projectId)),
    eq(imports.status, 'done'),
  );
  const [source] = await db.select({ storageKey: imports.storageKey }).from(imports).where(isItsSource);
  if (!source?.storageKey) return [];
  await importResource.touch(db, isItsSource, { storageKey: null });
  return [source.storageKey];
}

/** Returns the files that held the old pixels. */
async function replaceFile(work: Work, read: UploadRow, file: StoredFile, edit: ImageEdit): Promise<string[]> {
  // Assessments first, as in an approval, which would otherwise freeze the old file's name.
  const rounds = await work.db
    .select({ id: assessments.id })
    .from(assessments)
    .where(eq(assessments.projectId, read.projectId))
    .orderBy(assessments.id)
    .for('no key update');
  const upload = await uploadScope.lock(work, read.id);
  if (upload.storageKey !== read.storageKey) throw conflict(t('Someone has just changed this image. Open it again.'));
  const withdrawn = await replaceReportImage(work, upload, file.storageKey, edit.withdrawReports);
  await uploadResource.save(work, upload, file, 'edited');
  const ids = rounds.map(({ id }) => id);
  await noteTextChange(work, ids, [
    { field: 'screenshot', before: '', after: t('{upload} was edited.', { upload: upload.name }) },
  ]);
  return [upload.storageKey, ...withdrawn, ...(await dropKeptExport(work, upload.projectId))];
}

/** The edited image takes the original's place under the same address, so no revision keeps what was hidden. */
async function editImage(context: Context, id: string, edit: ImageEdit): Promise<void> {
  const { files, children } = context.runtime;
  const upload = await context.transact((work) => requireEditable(work, id));
  if (!edit.crop && edit.marks.length === 0) throw badRequest(t('Crop or mark the image first.'));
  const outdated = await files.withScratch(async (folder) => {
    const target = join(folder, 'edited');
    const source = await files.localPath(upload.storageKey);
    const refusal = await children.run(editImageTask, { source, target, edit }, context.actor.companyId);
    if (refusal) throw badRequest(refusal.problem);
    return keepWithRow(files, target, (file) => context.transact((work) => replaceFile(work, upload, file, edit)));
  });
  for (const key of outdated) await files.remove(key);
}

export const editImageFlow: Module = {
  routes: [
    post(
      uploadCalls['POST /uploads/:id/edit'],
      {
        roles: WRITERS,
        subject: uploadScope,
      },
      async ({ context, params, body }) => {
        await editImage(context, params.id, body);
        return { upload: await uploadResource.show(context, params.id) };
      },
    ),
  ],
};
