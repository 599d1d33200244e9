import { z } from 'zod';
import { assessmentLifecycle } from '@contract/lifecycles/assessments';
import { REPORT_FORMATS } from '@contract/schemas/files';
import { assessmentScope, lockAssessmentFor } from '../../access/assessments';
import { reportScope } from '../../access/files';
import { theRow } from '../../platform/database/sql';
import { DOCUMENT_TYPES } from '../../platform/documents/render';
import { conflict } from '../../platform/errors';
import { read } from '../../platform/http/route';
import { sendFile } from '../../platform/http/transfer';
import type { Module } from '../../platform/module';
import { listRoute, recordCommand } from '../../platform/resource/routes';
import { reports } from '../../schema/files';
import { queueReports, renderReport } from './render';
import { reportResource } from './resource';

export { fileReview } from './verdict';
export { queueReports };

export const reportsModule: Module = {
  routes: [
    listRoute(reportResource, { path: 'assessments', scope: assessmentScope, link: reports.assessmentId }),
    recordCommand(
      reportResource,
      '/assessments/:id/reports',
      {
        summary: 'Render a preview of the report',
        roles: assessmentLifecycle.moves.preview.who,
        subject: assessmentScope,
        body: z.object({ format: z.enum(REPORT_FORMATS) }),
      },
      async (work, id, { format }) =>
        theRow(
          await queueReports(work, (await lockAssessmentFor(work, id, 'preview')).assessment, 'preview', [format]),
        ),
    ),
    read(
      '/reports/:id/file',
      {
        summary: "A report's file",
        roles: reportResource.declaration.readers,
        subject: reportScope,
        query: z.object({ inline: z.string().optional().describe('Shows a PDF to staff in a frame') }),
        reply: 'raw',
      },
      async ({ context, params, query, response }) => {
        const report = await reportScope.load(context, params.id);
        const { name, format, storageKey, size, status } = report;
        if (!storageKey || size === null) throw conflict(`This report is in the state “${status}”, so it has no file.`);
        await context.transact((work) => work.record('report.downloaded', report));
        await sendFile(context, response, {
          name,
          storageKey,
          size,
          contentType: DOCUMENT_TYPES[format],
          isFramed: query.inline !== undefined && format === 'pdf' && context.actor.accountType === 'staff',
        });
      },
    ),
  ],
  jobs: [renderReport],
  live: [reportResource],
};
