import { stat } from 'node:fs/promises';
import { sql } from 'drizzle-orm';
import { z } from 'zod';
import { LIMITS } from '@contract/limits';
import { CUSTOMER_ROLES, ROLES, TEAM } from '@contract/roles';
import { Upload } from '@contract/schemas/files';
import { assessmentScope, loadAssessmentContent } from '../../access/assessments';
import { uploadScope } from '../../access/files';
import type { Context } from '../../platform/context';
import { referenceTo } from '../../platform/database/sql';
import { invalid } from '../../platform/errors';
import { keepWithRow } from '../../platform/files';
import { post, read } from '../../platform/http/route';
import { incomingFile, sendFile, type IncomingFile } from '../../platform/http/transfer';
import type { Module } from '../../platform/module';
import { defineResource } from '../../platform/resource/resource';
import { listRoute } from '../../platform/resource/routes';
import { uploads, type UploadRow } from '../../schema/files';
import { users } from '../../schema/users';
import { inspectUpload } from './content';

const READERS = ROLES.filter((role) => role !== 'sales');

export const uploadResource = defineResource({
  name: 'upload',
  plural: 'uploads',
  scope: uploadScope,
  readers: READERS,
  computed: () => ({
    url: sql<string>`'/api/uploads/' || ${uploads.id} || '/file'`,
    createdBy: referenceTo(users, uploads.createdById),
  }),
  views: [Upload],
  search: ['name'],
  sort: ['-createdAt', 'name', 'size'],
});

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
        roles: [...TEAM, 'proofreader', ...CUSTOMER_ROLES],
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
    read(
      '/uploads/:id/file',
      { summary: "An upload's content", roles: READERS, subject: uploadScope, reply: 'raw' },
      async ({ context, params, response }) => {
        const upload = await uploadScope.load(context, params.id);
        await context.transact((work) => work.record('upload.downloaded', upload));
        await sendFile(context, response, upload);
      },
    ),
  ],
};
