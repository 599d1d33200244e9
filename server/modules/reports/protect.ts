import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { reportCalls } from '@contract/calls/reports';
import { t } from '@contract/i18n';
import { reportFileScope } from '../../access/files';
import { DOCUMENT_TYPES } from '../../platform/documents/render';
import { protectPdfTask } from '../../platform/documents/tasks';
import { conflict } from '../../platform/errors';
import { post } from '../../platform/http/route';
import { dispositionOf } from '../../platform/http/transfer';
import { reportResource } from './resource';

/** The copy is made for one download, so the portal holds no password and the report keeps its bytes. */
export const protectRoute = post(
  reportCalls['POST /reports/:id/protected'],
  { roles: reportResource.declaration.readers, subject: reportFileScope },
  async ({ context, params, body: { password }, response }) => {
    const report = await reportFileScope.load(context, params.id);
    const { storageKey, format, name } = report;
    if (!storageKey || format !== 'pdf') throw conflict(t('Only a finished PDF can be given a password.'));
    const { files, children } = context.runtime;
    const bytes = await files.withScratch(async (folder) => {
      const target = join(folder, 'protected');
      const { problem } = await children.run(
        protectPdfTask,
        {
          source: await files.localPath(storageKey),
          target,
          password,
        },
        context.actor.companyId,
      );
      if (problem) throw conflict(problem);
      return readFile(target);
    });
    await context.transact((work) => work.record('report.downloaded', report));
    await response
      .type(DOCUMENT_TYPES.pdf)
      .header('content-disposition', dispositionOf('attachment', name))
      .send(bytes);
  },
);
