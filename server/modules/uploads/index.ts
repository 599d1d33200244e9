import { stat } from 'node:fs/promises';
import { uploadCalls } from '@contract/calls/uploads';
import { t } from '@contract/i18n';
import { LIMITS } from '@contract/limits';
import { UPLOAD_READERS } from '@contract/records/uploads';
import { CUSTOMER_ROLES, TEAM } from '@contract/roles';
import { assessmentScope, loadAssessmentAsTeam, loadAssessmentContent } from '../../access/assessments';
import { uploadScope } from '../../access/files';
import type { Context } from '../../platform/context';
import { invalid } from '../../platform/errors';
import { keepWithRow } from '../../platform/files';
import { command, erasure, post, read } from '../../platform/http/route';
import { incomingFile, sendFile, type IncomingFile } from '../../platform/http/transfer';
import type { Module } from '../../platform/module';
import { listRoute } from '../../platform/resource/routes';
import { uploads, type UploadRow } from '../../schema/files';
import { deleteUpload, shareUpload } from './commands';
import { inspectUpload } from './content';
import { uploadResource } from './resource';

export { editImageTask } from './edit-task';
export { uploadResource };

const UPLOADERS = [...TEAM, 'proofreader', ...CUSTOMER_ROLES] as const;

async function receiveUpload(
  context: Context,
  assessmentId: string,
  receive: () => Promise<IncomingFile>,
): Promise<UploadRow> {
  const { actor, runtime } = context;
  const isCustomer = actor.accountType === 'customer';
  const { customerId, projectId } = isCustomer
    ? await assessmentScope.load(context, assessmentId)
    : await loadAssessmentContent(context, assessmentId);
  const incoming = await receive();
  return runtime.files.withScratch(async (folder) => {
    const received = await incoming.saveIn(folder);
    if ((await stat(received)).size === 0) throw invalid({ file: t('This file is empty.') });
    const { path, contentType, printCopy } = await inspectUpload(context, received, folder);
    const values = { assessmentId, customerId, projectId, contentType, name: incoming.name, createdById: actor.userId };
    const inNotebook = incoming.fields.notebook === 'true';
    if (inNotebook) await loadAssessmentAsTeam(context, assessmentId);
    const shared = !inNotebook && (isCustomer || incoming.fields.shared === 'true');
    const upload = await keepWithRow(runtime.files, path, (file) =>
      context.transact((work) => uploadResource.insert(work, { ...values, ...file, shared, inNotebook })),
    );
    if (printCopy) await runtime.files.keepPrintCopy(upload.storageKey, printCopy);
    return upload;
  });
}

export default {
  live: [uploadResource],
  routes: [
    listRoute(uploadResource, { path: 'assessments', scope: assessmentScope, link: uploads.assessmentId }),
    post(
      uploadCalls['POST /assessments/:id/uploads'],
      {
        roles: UPLOADERS,
        subject: assessmentScope,
      },
      async ({ context, params, request }) => {
        const { id } = await receiveUpload(context, params.id, () => incomingFile(request, LIMITS.uploadBytes));
        return { upload: await uploadResource.show(context, id) };
      },
    ),
    command(
      uploadCalls['POST /assessments/:id/uploads/:uploadId'],
      {
        roles: TEAM,
        subject: assessmentScope,
      },
      async ({ work, params, body }) => {
        await shareUpload(work, params.id, params.uploadId, body.shared);
        return { upload: await uploadResource.show(work, params.uploadId) };
      },
    ),
    erasure(
      uploadCalls['DELETE /assessments/:id/uploads/:uploadId'],
      { roles: UPLOADERS, subject: assessmentScope },
      async ({ context, params }) => {
        await deleteUpload(context, params.id, params.uploadId);
        return {};
      },
    ),
    read(
      uploadCalls['GET /uploads/:id/file'],
      { roles: UPLOAD_READERS, subject: uploadScope },
      async ({ context, params, response }) => {
        const upload = await uploadScope.load(context, params.id);
        await context.transact((work) => work.record('upload.downloaded', upload));
        await sendFile(context, response, upload);
      },
    ),
  ],
} satisfies Module;
