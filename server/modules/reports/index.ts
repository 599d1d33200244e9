import { z } from 'zod';
import { assessmentLifecycle } from '@contract/lifecycles/assessments';
import { REPORT_FORMATS, type FileFormat } from '@contract/schemas/files';
import { assessmentScope } from '../../access/assessments';
import { reportFileScope } from '../../access/files';
import { DOCUMENT_TYPES } from '../../platform/documents/render';
import { conflict } from '../../platform/errors';
import { command, read } from '../../platform/http/route';
import { sendFile } from '../../platform/http/transfer';
import type { Module } from '../../platform/module';
import { listRoute, recordCommand } from '../../platform/resource/routes';
import { SPREADSHEET_TYPES } from '../../platform/spreadsheets/send';
import { reports } from '../../schema/files';
import { previewReport } from './delivery';
import { furtherDocumentRoutes } from './further-documents';
import { removeOldPreviews, renderReport, retryRender } from './render';
import { reportResource, RETRIERS } from './resource';
import { settingsRoutes } from './settings';
import { uploadedReportRoutes } from './uploaded';

export { deliverReport, fileReview, submitReport } from './delivery';
export { replaceReportImage } from './replace-image';

const CONTENT_TYPES: Record<FileFormat, string> = { ...DOCUMENT_TYPES, ...SPREADSHEET_TYPES, json: 'application/json' };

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
      previewReport,
    ),
    command(
      '/reports/:id/retry',
      { summary: 'Render a failed report or document again', roles: RETRIERS, subject: reportFileScope, reply: {} },
      async ({ work, params }) => {
        await retryRender(work, params.id);
        return {};
      },
    ),
    read(
      '/reports/:id/file',
      {
        summary: 'The file of a report, or of a document made from one',
        roles: reportResource.declaration.readers,
        subject: reportFileScope,
        query: z.object({ inline: z.string().optional().describe('Shows a PDF to staff in a frame') }),
        reply: 'raw',
      },
      async ({ context, params, query, response }) => {
        const report = await reportFileScope.load(context, params.id);
        const { name, format, storageKey, size, status, uploaded } = report;
        if (!storageKey || size === null) throw conflict(`This report is in the state “${status}”, so it has no file.`);
        await context.transact((work) => work.record('report.downloaded', report));
        const isFramed =
          query.inline !== undefined && format === 'pdf' && !uploaded && context.actor.accountType === 'staff';
        await sendFile(context, response, { name, storageKey, size, isFramed, contentType: CONTENT_TYPES[format] });
      },
    ),
    ...uploadedReportRoutes,
    ...furtherDocumentRoutes,
    ...settingsRoutes,
  ],
  jobs: [renderReport],
  routines: [removeOldPreviews],
  live: [reportResource],
};
