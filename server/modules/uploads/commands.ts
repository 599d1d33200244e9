import { eq, type SQL } from 'drizzle-orm';
import { t } from '@contract/i18n';
import { uploadScope } from '../../access/files';
import type { Context, Work } from '../../platform/context';
import { allOf } from '../../platform/database/sql';
import { conflict, forbidden, notFound } from '../../platform/errors';
import { uploads, type UploadRow } from '../../schema/files';
import { isInUse, mayDelete, mayShare, uploadResource } from './resource';

async function lockUpload(work: Work, assessmentId: string, id: string): Promise<UploadRow> {
  const upload = await uploadScope.lock(work, id);
  if (upload.assessmentId !== assessmentId) throw notFound('file');
  return upload;
}

const holdsFor = async ({ db }: Work, id: string, condition: SQL): Promise<boolean> =>
  (await db.$count(uploads, allOf(eq(uploads.id, id), condition))) > 0;

export async function shareUpload(work: Work, assessmentId: string, id: string, shared: boolean): Promise<void> {
  const upload = await lockUpload(work, assessmentId, id);
  if (!(await holdsFor(work, id, mayShare(work.actor))))
    throw forbidden(t("Only the team chooses who sees a file, and only among the firm's own."));
  await uploadResource.save(work, upload, { shared }, shared ? 'shared' : 'unshared');
  if (!shared) await work.record('assessment.upload-withdrawn', { ...upload, id: assessmentId });
}

export async function deleteUpload(context: Context, assessmentId: string, id: string): Promise<void> {
  const { storageKey } = await context.transact(async (work) => {
    const upload = await lockUpload(work, assessmentId, id);
    if (!(await holdsFor(work, id, mayDelete(work.actor))))
      throw forbidden(t('Only the person who uploaded a file, or the testing team, can delete it.'));
    if (await holdsFor(work, id, isInUse))
      throw conflict(
        t('This file is part of a finding, a report, a note or an authorization, so it cannot be deleted.'),
      );
    await uploadResource.remove(work, upload);
    await work.record('assessment.upload-withdrawn', { ...upload, id: assessmentId });
    return upload;
  });
  // Only after the commit: a row must never outlive its file.
  await context.runtime.files.remove(storageKey);
}
