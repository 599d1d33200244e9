import { deletionCalls } from '@contract/calls/deletions';
import { keptDocumentScope } from '../../access/deletions';
import type { Context } from '../../platform/context';
import { DOCUMENT_TYPES } from '../../platform/documents/render';
import { notFound } from '../../platform/errors';
import { read } from '../../platform/http/route';
import { sendFile } from '../../platform/http/transfer';
import type { Module } from '../../platform/module';
import { listRoute } from '../../platform/resource/routes';
import type { keptDocuments } from '../../schema/deletions';
import { mailDeletion } from './notice';
import { deletionResource, keptDocumentResource } from './resources';

export { deletionResource, keptDocumentResource };

async function download(context: Context, id: string): Promise<typeof keptDocuments.$inferSelect> {
  const kept = await keptDocumentScope.load(context, id);
  await context.transact((work) => work.record('keptDocument.downloaded', kept));
  return kept;
}

const onDocument = { roles: ['admin'], subject: keptDocumentScope } as const;

export default {
  routes: [
    listRoute(deletionResource),
    listRoute(keptDocumentResource),
    read(deletionCalls['GET /keptdocuments/:id/file'], onDocument, async ({ context, params, response }) => {
      const kept = await download(context, params.id);
      await sendFile(context, response, { ...kept, name: `${kept.name}.pdf`, contentType: DOCUMENT_TYPES.pdf });
    }),
    read(deletionCalls['GET /keptdocuments/:id/paper'], onDocument, async ({ context, params, response }) => {
      const { paper, paperStorageKey } = await download(context, params.id);
      if (!paper || !paperStorageKey) throw notFound('file');
      await sendFile(context, response, { ...paper, storageKey: paperStorageKey });
    }),
  ],
  jobs: [mailDeletion],
} satisfies Module;
