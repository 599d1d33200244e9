import { stat } from 'node:fs/promises';
import { z } from 'zod';
import { LIMITS } from '@contract/limits';
import { CUSTOMER_ROLES, TEAM } from '@contract/roles';
import { assessmentScope, loadAssessmentContent } from '../../access/assessments';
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
import { UPLOAD_READERS, uploadResource } from './resource';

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
    if ((await stat(received)).size === 0) throw invalid({ file: 'This file is empty.' });
    const { path, contentType } = await inspectUpload(runtime.children, received, folder);
    const values = { assessmentId, customerId, projectId, contentType, name: incoming.name, createdById: actor.userId };
    const shared = isCustomer || incoming.fields.shared === 'true';
    return keepWithRow(runtime.files, path, (file) =>
      context.transact((work) => uploadResource.insert(work, { ...values, ...file, shared })),
    );
  });
}

export const uploadsModule: Module = {
  live: [uploadResource],
  routes: [
    listRoute(uploadResource, { path: 'assessments', scope: assessmentScope, link: uploads.assessmentId }),
    post(
      '/assessments/:id/uploads',
      {
        summary: 'Upload a file or a screenshot',
        roles: UPLOADERS,
        subject: assessmentScope,
        checkedByHandler: {
          multipart: true,
          body: z.object({ shared: z.enum(['true', 'false']).optional(), file: z.file() }),
        },
        reply: { upload: uploadResource.schema },
      },
      async ({ context, params, request }) => {
        const { id } = await receiveUpload(context, params.id, () => incomingFile(request, LIMITS.uploadBytes));
        return { upload: await uploadResource.show(context, id) };
      },
    ),
    command(
      '/assessments/:id/uploads/:uploadId',
      {
        summary: 'Share a file with the customer, or stop sharing it',
        roles: TEAM,
        subject: assessmentScope,
        body: z.object({ shared: z.boolean() }),
        reply: { upload: uploadResource.schema },
      },
      async ({ work, params, body }) => {
        await shareUpload(work, params.id, params.uploadId, body.shared);
        return { upload: await uploadResource.show(work, params.uploadId) };
      },
    ),
    erasure(
      '/assessments/:id/uploads/:uploadId',
      { summary: 'Delete a file that nothing shows', roles: UPLOADERS, subject: assessmentScope, reply: {} },
      async ({ context, params }) => {
        await deleteUpload(context, params.id, params.uploadId);
        return {};
      },
    ),
    read(
      '/uploads/:id/file',
      { summary: "An upload's content", roles: UPLOAD_READERS, subject: uploadScope, reply: 'raw' },
      async ({ context, params, response }) => {
        const upload = await uploadScope.load(context, params.id);
        await context.transact((work) => work.record('upload.downloaded', upload));
        await sendFile(context, response, upload);
      },
    ),
  ],
};
