import { reportCalls } from '@contract/calls/reports';
import { t } from '@contract/i18n';
import { assessmentLifecycle } from '@contract/lifecycles/assessments';
import type { FileFormat } from '@contract/schemas/files';
import { eq } from 'drizzle-orm';
import { valueWord } from '@contract/words/values';
import { assessmentScope } from '../../access/assessments';
import { reportFileScope } from '../../access/files';
import { DOCUMENT_TYPES } from '../../platform/documents/render';
import { conflict } from '../../platform/errors';
import { command, erasure, read } from '../../platform/http/route';
import { sendFile } from '../../platform/http/transfer';
import type { Module } from '../../platform/module';
import { listRoute, recordCommand } from '../../platform/resource/routes';
import { SPREADSHEET_TYPES } from '../../platform/spreadsheets/send';
import { reports } from '../../schema/files';
import { designFileRoutes } from './definitions/design-files';
import { designRoutes } from './definitions/designs';
import { installDefinitions } from './definitions/install';
import { typeRoutes } from './definitions/types';
import { previewReport } from './delivery';
import { furtherDocumentRoutes } from './further-documents';
import { protectRoute } from './protect';
import { removeOldPreviews, removePreviews, renderReport, retryRender } from './render';
import { reportResource, RETRIERS } from './resource';
import { sampleRoutes } from './samples';
import { settingsRoutes } from './settings';
import { uploadedReportRoutes } from './uploaded';

export { deliverReport, fileReview, submitReport } from './delivery';
export { addDesign, changeDesign, hasFont } from './definitions/designs';
export { addType, changeType, freeName, typeResource } from './definitions/types';
export type { ReportDocument } from './document';
export { lastApproved } from './editions';
export { replaceReportImage } from './replace-image';

const CONTENT_TYPES: Record<FileFormat, string> = { ...DOCUMENT_TYPES, ...SPREADSHEET_TYPES, json: 'application/json' };

export default {
  install: installDefinitions,
  routes: [
    listRoute(reportResource, { path: 'assessments', scope: assessmentScope, link: reports.assessmentId }),
    recordCommand(
      reportResource,
      reportCalls['POST /assessments/:id/reports'],
      {
        roles: assessmentLifecycle.moves.preview.who,
        subject: assessmentScope,
      },
      previewReport,
    ),
    command(
      reportCalls['POST /reports/:id/retry'],
      { roles: RETRIERS, subject: reportFileScope },
      async ({ work, params }) => {
        await retryRender(work, params.id);
        return {};
      },
    ),
    erasure(
      reportCalls['DELETE /reports/:id'],
      { roles: assessmentLifecycle.moves.preview.who, subject: reportFileScope },
      async ({ context, params }) => {
        const { id, createdById } = await reportFileScope.load(context, params.id);
        if (createdById !== context.actor.userId || !(await removePreviews(context, eq(reports.id, id))))
          throw conflict(t('Only a finished preview that you asked for can be deleted.'));
        return {};
      },
    ),
    read(
      reportCalls['GET /reports/:id/file'],
      {
        roles: reportResource.declaration.readers,
        subject: reportFileScope,
      },
      async ({ context, params, query, response }) => {
        const report = await reportFileScope.load(context, params.id);
        const { name, format, storageKey, size, status, uploaded } = report;
        if (!storageKey || size === null)
          throw conflict(
            t('This report is in the state “{status}”, so it has no file.', { status: valueWord(status) }),
          );
        await context.transact((work) => work.record('report.downloaded', report));
        const isFramed =
          query.inline !== undefined && format === 'pdf' && !uploaded && context.actor.accountType === 'staff';
        await sendFile(context, response, { name, storageKey, size, isFramed, contentType: CONTENT_TYPES[format] });
      },
    ),
    ...uploadedReportRoutes,
    ...furtherDocumentRoutes,
    protectRoute,
    ...[...settingsRoutes, ...sampleRoutes, ...typeRoutes, ...designRoutes, ...designFileRoutes],
  ],
  jobs: [renderReport],
  routines: [removeOldPreviews],
  live: [reportResource],
} satisfies Module;
